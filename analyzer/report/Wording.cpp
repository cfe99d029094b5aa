//===- Wording.cpp - Figures and verdicts in the user's terms -------------===//

#include "analyzer/report/Wording.h"

#include "analyzer/report/Readable.h"

namespace offload::report {

using namespace result;

/// Nobody reads a longer formula in passing.
constexpr size_t MaxFormulaLength = 60;

static bool isTooLong(const Figure &F) {
  return F.Exactness != Bound::Unknown && !F.Value && !F.Unbound.empty() &&
         readable(F.Formula).size() > MaxFormulaLength;
}

static std::string openSizes(const Figure &F) {
  std::vector<std::string> Names;
  for (const std::string &Size : F.Unbound)
    if (std::string Name = withoutSubscripts(readable(Size)); !llvm::is_contained(Names, Name))
      Names.push_back(std::move(Name));
  return listedInShort(std::move(Names));
}

std::string formulaOf(const Figure &F, size_t Most) {
  const std::string Formula = readable(F.Formula);
  return F.hasSizes() && Formula.size() <= Most ? Formula : "";
}

static Phrase figure(const Figure &F, std::string (*Number)(double), const char *Unit) {
  if (F.Exactness == Bound::Unknown)
    return "unknown";
  const std::string Limit = F.Exactness == Bound::Upper ? "at most " : "";
  if (F.Value)
    return Limit + Number(toDouble(*F.Value));
  if (isTooLong(F))
    return "depends on " + openSizes(F);
  // The formula is for large sizes, where it may be a bare number that would pass for the value.
  const bool LooksSettled = !F.hasSizes() && !F.Unbound.empty();
  return {Limit + readable(F.Formula) + Unit +
              (LooksSettled ? " (for large " + listed(F.Unbound) + ")" : ""),
          Tone::Code};
}

Phrase bytesOf(const Figure &F) { return figure(F, bytes, " bytes"); }
Phrase countOf(const Figure &F) { return figure(F, count, ""); }

std::string transferOf(const Figure &Inward, const Figure &Out) {
  if (Inward.Exactness == Bound::Unknown && Out.Exactness == Bound::Unknown)
    return "unknown, in and out";
  const auto Side = [](const Figure &F, const std::string &Way) {
    if (isTooLong(F))
      return "bytes " + Way + " that depend on " + openSizes(F);
    return (F.Exactness == Bound::Unknown ? "unknown bytes" : bytesOf(F).Text) + " " + Way;
  };
  const Figure All = Inward + Out;
  if (isTooLong(Inward) && isTooLong(Out))
    return Side(All, "in and out");
  return Side(Inward, "in") + ", " + Side(Out, "out") +
         (All.Exactness == Bound::Unknown || isTooLong(All) ? "" : ", " + Side(All, "in all"));
}

std::string functionOf(llvm::StringRef Name, llvm::StringRef Instantiation) {
  if (Instantiation.empty() || Instantiation.starts_with("<"))
    return (Name + Instantiation).str();
  return (Name + "<" + Instantiation + ">").str();
}

std::string subjectOf(const Region &R) {
  const std::string Kind = R.Kind == "target" ? "target region"
                           : R.Kind == "blas" ? "call"
                                              : R.Kind;
  return Kind + (R.Kernel.empty() ? "" : " '" + R.Kernel + "'") + " in '" +
         functionOf(R.Function, R.Instantiation) + "'";
}

Phrase labelOf(Verdict Judgement) {
  switch (Judgement) {
  case Verdict::Worth:
    return {"worth offloading", Tone::Good};
  case Verdict::WorthIfParallel:
    return {"worth it if parallel", Tone::Doubt};
  case Verdict::Offloaded:
    return "already offloaded";
  case Verdict::TooClose:
    return {"too close to call", Tone::Doubt};
  case Verdict::NeedsSize:
    return {"needs a size", Tone::Doubt};
  case Verdict::NotWorth:
    return "not worth offloading";
  case Verdict::CannotRun:
    return {"the device cannot run it", Tone::Bad};
  case Verdict::Serial:
    return "serial";
  case Verdict::Blocked:
    return "cannot be offloaded";
  case Verdict::Unknown:
    break;
  }
  return "could not be priced";
}

llvm::StringRef labelOf(Limit Limit) {
  constexpr std::array Labels = {"DRAM bandwidth", "cache bandwidth", "arithmetic",     "latency",
                                 "atomics",        "dependences",     "launch overhead"};
  return Labels[static_cast<size_t>(Limit)];
}

std::string comparedTo(double Speedup) {
  if (Speedup <= 0)
    return "slower";
  return Speedup >= 1 ? factor(Speedup) + " faster" : factor(1 / Speedup) + " slower";
}

std::string paramsFor(llvm::ArrayRef<std::string> Sizes) {
  std::string Words;
  for (const std::string &Size : Sizes) {
    const std::string Name = withLinesOfTrips(Size);
    const auto IsPlain = [](char C) { return llvm::isAlnum(C) || C == '_' || C == '.'; };
    const std::string Quote = llvm::all_of(Name, IsPlain) ? "" : "'";
    Words += llvm::formatv("{0}--param {1}{2}=N{1}", Words.empty() ? "" : " ", Quote, Name);
  }
  return Words;
}

std::string costOf(const Finding &Found) {
  std::vector<std::string> Amounts;
  if (Found.CostBytes && Found.CostBytes->Exactness != Bound::Unknown) {
    const Figure &Cost = *Found.CostBytes;
    const std::string Formula = Cost.Value ? formulaOf(Cost, MaxFormulaLength) : "";
    Amounts.push_back(isTooLong(Cost)
                          ? "bytes that depend on " + openSizes(Cost)
                          : bytesOf(Cost).Text + (Formula.empty() ? "" : " (" + Formula + ")"));
  }
  // The bytes of a defect are missing, not wasted.
  const bool IsDefect = Found.Level == Severity::Error;
  if (Found.CostTime && !IsDefect)
    Amounts.push_back("about " + seconds(*Found.CostTime));
  if (Amounts.empty())
    return "";
  return (IsDefect ? "concerns " : "costs ") + listed(Amounts) +
         (Found.CostPer.empty() ? "" : " per " + Found.CostPer);
}

std::vector<Phrase> notesOf(const Finding &Found) {
  std::vector<Phrase> Notes(Found.Notes.begin(), Found.Notes.end());
  if (std::string Cost = costOf(Found); !Cost.empty())
    Notes.emplace_back(std::move(Cost));
  if (Found.Repair)
    Notes.emplace_back("fix: " + Found.Repair->Title);
  return Notes;
}

std::string listed(llvm::ArrayRef<std::string> Items) {
  if (Items.size() < 2)
    return llvm::join(Items, "");
  return llvm::join(Items.drop_back(), ", ") + " and " + Items.back();
}

} // namespace offload::report
