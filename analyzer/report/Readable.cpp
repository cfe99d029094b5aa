#include "analyzer/report/Readable.h"

#include "analyzer/report/Wording.h"

namespace offload::report {
namespace {

constexpr size_t MaxListed = 3, MaxNamesInARow = 8;
constexpr size_t MaxSubscriptLength = 32, MaxClausesLength = 100;
/// Fewer remarks than this are shown one by one.
constexpr size_t LeastFolded = 3;

/// Whether a name that began right after \p Before would not be a member or the end of another.
bool startsName(llvm::StringRef Before) {
  return Before.empty() ||
         !(llvm::isAlnum(Before.back()) || llvm::is_contained("_.>", Before.back()));
}

/// The length of the subscript that \p Text starts with, brackets included; 0 if there is none.
size_t subscriptAt(llvm::StringRef Text) {
  unsigned Depth = 0;
  for (size_t At = 0; Text.starts_with('[') && At < Text.size(); ++At) {
    Depth += Text[At] == '[';
    if (Text[At] == ']' && --Depth == 0)
      return At + 1;
  }
  return 0;
}

/// Takes a run such as "'a', 'b' and 'c'" off the front of \p Text.
std::vector<std::string> takeQuotedNames(llvm::StringRef &Text) {
  std::vector<std::string> Names;
  llvm::StringRef Rest = Text;
  do {
    const size_t Close = Rest.find('\'', 1);
    if (!Rest.starts_with('\'') || Close == llvm::StringRef::npos)
      break;
    Names.push_back(Rest.take_front(Close + 1).str());
    Text = Rest = Rest.drop_front(Close + 1);
  } while (Rest.consume_front(", ") || Rest.consume_front(" and "));
  return Names;
}

/// The first quoted name in \p Sentence, and the sentence without it.
std::pair<std::string, std::string> splitOffName(llvm::StringRef Sentence) {
  const size_t Open = (" " + Sentence).str().find(" '");
  const size_t Close = Open == std::string::npos ? Open : Sentence.find('\'', Open + 1);
  if (Close == std::string::npos || Sentence.take_front(Open).ends_with("--param "))
    return {"", Sentence.str()};
  return {Sentence.slice(Open, Close + 1).str(),
          (Sentence.take_front(Open) + Sentence.drop_front(Close + 1)).str()};
}

} // namespace

std::string withLinesOfTrips(llvm::StringRef Text) {
  constexpr llvm::StringLiteral MadeUp = "trips_";
  std::string Said;
  for (size_t At = 0; (At = Text.find(MadeUp)) != llvm::StringRef::npos;) {
    Said += Text.take_front(At);
    Text = Text.drop_front(At + MadeUp.size());
    const llvm::StringRef Line =
        Text.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; });
    const bool IsMadeUp = startsName(Said) && !Line.empty() && llvm::all_of(Line, llvm::isDigit);
    Said += IsMadeUp ? "trips(line " + Line.str() + ")" : (MadeUp + Line).str();
    Text = Text.drop_front(Line.size());
  }
  return Said + Text.str();
}

std::string readable(llvm::StringRef Whole) {
  std::string WithLines = withLinesOfTrips(Whole);
  if (Whole.contains("--param"))
    return WithLines;
  std::string Said;
  for (llvm::StringRef Text = WithLines; !Text.empty();) {
    if (Text.starts_with("memory->") && startsName(Said)) {
      Text = Text.split("->").second;
      continue;
    } else if (const size_t Length = subscriptAt(Text);
               Length > MaxSubscriptLength && !Text.take_front(Length).contains(':')) {
      Said += "[...]";
      Text = Text.drop_front(Length);
      continue;
    } else if (llvm::StringRef Rest = Text; Text.starts_with('\'') && startsName(Said)) {
      if (std::vector<std::string> Names = takeQuotedNames(Rest); Names.size() > MaxNamesInARow) {
        Said += listedInShort(std::move(Names));
        Text = Rest;
        continue;
      }
    }
    Said += Text.front();
    Text = Text.drop_front();
  }
  return Said;
}

std::string withoutSubscripts(llvm::StringRef Text) {
  std::string Said;
  while (!Text.empty()) {
    const size_t Length = subscriptAt(Text);
    Said += Length > 0 ? "[]" : Text.take_front(1);
    Text = Text.drop_front(std::max<size_t>(Length, 1));
  }
  return Said;
}

std::string listedInShort(std::vector<std::string> Items) {
  if (const size_t Count = Items.size(); Count > MaxListed + 1) {
    Items.resize(MaxListed);
    Items.push_back(std::to_string(Count - MaxListed) + " more");
  }
  return listed(Items);
}

std::string clausesInShort(llvm::ArrayRef<std::string> Clauses) {
  std::string Whole = llvm::join(Clauses, " ");
  if (Whole.size() <= MaxClausesLength)
    return Whole;
  std::vector<std::string> Short;
  for (const std::string &Clause : Clauses) {
    const std::string Bare = withoutSubscripts(Clause);
    const auto [Type, Arrays] = llvm::StringRef(Bare).rtrim(')').split(": ");
    std::vector<std::string> Names;
    for (const llvm::StringRef Array : llvm::split(Arrays, ", "))
      Names.push_back(Array.rtrim("[]").str());
    Short.push_back(Type.str() + ": " + listedInShort(std::move(Names)) + ")");
  }
  return llvm::join(Short, " ");
}

std::vector<Remark> foldRepeats(llvm::ArrayRef<Remark> Remarks) {
  llvm::StringSet<> Seen;
  std::vector<std::pair<const Remark *, std::string>> Distinct;
  llvm::StringMap<std::vector<const Remark *>> BySentence;
  for (const Remark &Said : Remarks)
    if (Seen.insert(Said.Text + place(Said.Where)).second)
      BySentence[Distinct.emplace_back(&Said, splitOffName(Said.Text).second).second].push_back(
          &Said);

  std::vector<Remark> Folded;
  for (const auto &[Said, Sentence] : Distinct) {
    const std::vector<const Remark *> &Alike = BySentence[Sentence];
    if (Alike.size() < LeastFolded) {
      Folded.push_back(*Said);
    } else if (Said == Alike.front()) {
      std::vector<std::string> Names;
      for (const Remark *Other : Alike)
        if (std::string Name = splitOffName(Other->Text).first; !llvm::is_contained(Names, Name))
          Names.push_back(std::move(Name));
      Names.erase(Names.begin());
      Folded.push_back(
          {Said->Where, Said->Text + "; likewise " +
                            (Names.empty() ? "" : "for " + listedInShort(Names) + ", ") + "in " +
                            counted(Alike.size() - 1, "more place")});
    }
  }
  return Folded;
}

} // namespace offload::report
