//===- Finish.cpp - Making a result repeatable ----------------------------===//

#include "analyzer/result/Finish.h"

namespace offload::result {

static auto placeKey(const Location &L) { return std::tuple(L.File, L.Line, L.Column); }

template <typename T, typename KeyOf> static void sortBy(std::vector<T> &Items, KeyOf Key) {
  llvm::stable_sort(Items, [&](const T &A, const T &B) { return Key(A) < Key(B); });
}

template <typename T, typename KeyOf> static void sortUnique(std::vector<T> &Items, KeyOf Key) {
  sortBy(Items, Key);
  Items.erase(llvm::unique(Items, [&](const T &A, const T &B) { return Key(A) == Key(B); }),
              Items.end());
}

/// "'a' is a list" and "'b' is a list" are one cause.
static std::string withoutNames(llvm::StringRef Reason) {
  std::string Cause;
  while (true) {
    // An opening quote starts a word; an apostrophe does not.
    const size_t Open = Reason.starts_with("'") && Cause.empty() ? 0 : Reason.find(" '");
    const size_t Close = Open == llvm::StringRef::npos ? Open : Reason.find('\'', Open + 2);
    if (Close == llvm::StringRef::npos)
      return Cause + Reason.str();
    Cause += Reason.take_front(Open).str() + (Reason[Open] == ' ' ? " '...'" : "'...'");
    Reason = Reason.drop_front(Close + 1);
  }
}

static std::vector<UnknownReason> rankUnknownReasons(const std::vector<Region> &Regions) {
  std::map<std::string, UnknownReason> ByCause;
  for (const Region &R : Regions) {
    std::set<std::string> Counted;
    for (const Figure *F : {&R.BytesIn, &R.BytesOut}) {
      if (F->Exactness != Bound::Unknown)
        continue;
      for (const Remark &Why : F->Reasons) {
        const std::string Cause = withoutNames(Why.Text);
        const UnknownReason First{Why.Text, 0, Why.Where ? Why.Where : R.Where};
        UnknownReason &Entry = ByCause.try_emplace(Cause, First).first->second;
        if (Entry.Text != Why.Text)
          Entry.Text = Cause;
        Entry.Regions += Counted.insert(Cause).second ? 1 : 0;
      }
    }
  }
  std::vector<UnknownReason> Ranked;
  llvm::append_range(Ranked, llvm::make_second_range(ByCause));
  sortBy(Ranked, [](const UnknownReason &U) { return -int64_t{U.Regions}; });
  return Ranked;
}

void finish(Result &R) {
  using llvm::StringRef;
  sortBy(R.Regions, [](const Region &X) { return std::tuple(placeKey(X.Where), StringRef(X.Id)); });
  sortBy(R.Functions, [](const Function &F) {
    return std::tuple(placeKey(F.Where), StringRef(F.QualifiedName), StringRef(F.Instantiation));
  });
  sortBy(R.Plans, [](const Plan &P) { return std::tuple(placeKey(P.Where), StringRef(P.Root)); });
  sortUnique(R.Findings, [](const Finding &F) {
    return std::tuple(placeKey(F.Where), StringRef(F.Name), StringRef(F.Message));
  });
  sortBy(R.Operations, [](const DeviceOperation &O) {
    return std::tuple(placeKey(O.Where), StringRef(O.Kind), StringRef(O.Subject), O.Loops);
  });
  sortUnique(R.Notes,
             [](const Remark &N) { return std::tuple(placeKey(N.Where), StringRef(N.Text)); });
  sortUnique(R.FailedFiles,
             [](const FailedFile &F) { return std::tuple(F.File, StringRef(F.Message)); });
  sortUnique(R.StandInHeaders, [](const std::string &Name) { return StringRef(Name); });
  R.UnknownReasons = rankUnknownReasons(R.Regions);
}

} // namespace offload::result
