//===- Summary.cpp - The opening of a report ------------------------------===//

#include "analyzer/report/AsWritten.h"
#include "analyzer/report/Sections.h"
#include "analyzer/report/Wording.h"

namespace offload::report {

using namespace result;

static size_t countVerdict(llvm::ArrayRef<Entry> Entries, Verdict Judgement) {
  return llvm::count_if(Entries, [&](const Entry &E) { return E.Judgement == Judgement; });
}

/// "2 need a size and 1 could not be priced".
static std::string openQuestions(llvm::ArrayRef<Entry> Entries) {
  struct Words {
    Verdict Judgement;
    const char *One, *Many;
  };
  constexpr Words Open[] = {
      {Verdict::WorthIfParallel, "would be if it is parallel", "would be if they are parallel"},
      {Verdict::TooClose, "is too close to call", "are too close to call"},
      {Verdict::NeedsSize, "needs a size", "need a size"},
      {Verdict::Unknown, "could not be priced", "could not be priced"}};
  std::vector<std::string> Clauses;
  for (const auto &[Judgement, One, Many] : Open)
    if (const size_t Count = countVerdict(Entries, Judgement))
      Clauses.push_back(count(static_cast<double>(Count)) + " " + (Count == 1 ? One : Many));
  return listed(Clauses);
}

static Phrase verdictOnLoops(llvm::ArrayRef<Entry> Entries, const std::string &To) {
  const size_t Loops = Entries.size();
  const size_t Worth = countVerdict(Entries, Verdict::Worth);
  const std::string Open = openQuestions(Entries), Rest = Open.empty() ? "." : "; " + Open + ".";
  const std::string These = Loops == 1 ? "The loop" : "The " + counted(Loops, "loop");
  if (countVerdict(Entries, Verdict::NeedsSize) == Loops)
    return {These + (Loops == 1 ? " needs" : " need") + " a size for a verdict.", Tone::Doubt};
  if (countVerdict(Entries, Verdict::Unknown) == Loops)
    return These + " could not be priced.";
  if (llvm::none_of(Entries, [](const Entry &E) { return mayRunOnDevice(E.Judgement); }))
    return These + " cannot be offloaded as written.";
  if (Worth == Loops)
    return {These + (Loops == 1 ? " is" : " are") + " worth offloading" + To + ".", Tone::Good};
  if (Worth > 0)
    return {llvm::formatv("{0} of {1} {2} worth offloading{3}{4}", Worth, counted(Loops, "loop"),
                          Worth == 1 ? "is" : "are", To, Rest),
            Tone::Good};
  if (Open.empty())
    return (Loops == 1   ? "The loop is not"
            : Loops == 2 ? "Neither loop is"
                         : "None of the " + counted(Loops, "loop") + " is") +
           " worth offloading" + To + ".";
  return {"No loop is clearly worth offloading" + To + Rest, Tone::Doubt};
}

static std::string verdictOnKernels(const Result &R, size_t Kernels) {
  const std::string Found = findingCounts(rankFindings(R));
  std::string Time = timeAsWritten(R);
  if (const Function *Program = wholeProgram(R);
      Time.empty() && Program && Program->Estimates.front().KernelTime > 0)
    Time = llvm::formatv("The kernels of '{0}' take about {1} on {2} as written.", Program->Name,
                         seconds(*Program->Estimates.front().KernelTime),
                         Program->Estimates.front().Device);
  return (Time.empty() ? "" : Time + " ") + counted(Kernels, "region") +
         (Kernels == 1 ? " is" : " are") + " already offloaded, with " +
         (Found.empty() ? "no findings" : Found) + ".";
}

const Plan *onlyPlan(const Result &R, const Outline &Regions) {
  auto IsOnDevice = [&](const Plan &Own) {
    return !Regions.device() || Own.Device == Regions.device()->Name;
  };
  return llvm::count_if(R.Plans, IsOnDevice) == 1 ? &*llvm::find_if(R.Plans, IsOnDevice) : nullptr;
}

static bool gainsByHand(const Plan &Whole) {
  return Whole.TimeNow && Whole.TimePotential && *Whole.TimePotential * ClearGain < *Whole.TimeNow;
}

/// For a program of which no port gains. Its single loops would give a verdict on set-up code.
static Phrase verdictWithoutPort(const Plan &Whole) {
  if (!Whole.TimeNow)
    return {"There is no forecast for '" + Whole.Root + "' yet: its main work has no price.",
            Tone::Doubt};
  const std::string Now = "'" + Whole.Root + "' takes " + seconds(*Whole.TimeNow) + ", and ";
  if (gainsByHand(Whole))
    return {Now + "needs changes by hand to gain from " + Whole.Device + "; it could then take " +
                seconds(*Whole.TimePotential) + ".",
            Tone::Doubt};
  return Now + "offloading to " + Whole.Device + " would not shorten it.";
}

Phrase overallVerdict(const Result &R, const Outline &Regions) {
  if (const Plan *Best = Regions.bestPlan(); Best && timeAsWritten(R).empty())
    return verdictOnPlan(*Best);

  std::vector<Entry> Loops = Regions.candidates().vec();
  const size_t Kernels = std::erase_if(Loops, [](const Entry &E) { return E.Region->Offloaded; });
  if (Loops.empty() && Kernels == 0)
    return R.FilesAnalysed == 0 && !R.FailedFiles.empty() ? "No file could be analysed."
                                                          : "No loops or kernels were found.";
  // Single loops mislead where one that gains cannot be moved, or one that never runs has no size.
  if (const Plan *Whole = onlyPlan(R, Regions);
      Whole && Kernels == 0 &&
      (Loops.size() > SmallProgram || gainsByHand(*Whole) ||
       (Whole->TimeNow > 0 && countVerdict(Loops, Verdict::NeedsSize) > 0)))
    return verdictWithoutPort(*Whole);
  const std::string To = Regions.device() ? " to " + Regions.device()->Name : "";
  if (Kernels == 0)
    return verdictOnLoops(Loops, To);
  const size_t More = countVerdict(Loops, Verdict::Worth);
  const bool Defect = llvm::any_of(R.Findings, [](auto &F) { return F.Level == Severity::Error; });
  return {verdictOnKernels(R, Kernels) +
              (More ? " " + counted(More, "more loop") + " would be worth offloading." : ""),
          Defect ? Tone::Bad : Tone::Plain};
}

std::string setting(const Result &R, const Outline &Regions, const Plan *Only) {
  const auto Named = [](const Machine &M) {
    return M.Title.empty() || M.Title == M.Name ? M.Name : M.Name + " (" + M.Title + ")";
  };
  std::string Text = counted(R.FilesAnalysed, "file") + " analysed";
  size_t Damaged = 0, Unknown = 0;
  for (const FailedFile &Failed : R.FailedFiles) {
    Damaged += Failed.UnknownStatements.has_value();
    Unknown += Failed.UnknownStatements.value_or(0);
  }
  if (Damaged > 0)
    Text += ", " + std::to_string(Damaged) + " with errors that leave " +
            counted(Unknown, "statement") + " unknown";
  if (R.FailedFiles.size() > Damaged)
    Text += ", " + std::to_string(R.FailedFiles.size() - Damaged) + " failed";
  if (Regions.device())
    Text += ". Device: " + Named(*Regions.device()) + ". Host: " + Named(R.Host);
  if (Only)
    return Text + (Only->Toolchain.empty() ? "" : ". Toolchain: " + Only->Toolchain) + ".";
  std::set<std::pair<std::string, std::string>> Toolchains;
  for (const Entry &E : Regions.candidates())
    if (E.On && !E.On->Toolchain.empty())
      Toolchains.emplace(E.On->Toolchain,
                         E.Region->Model.empty() ? "plain loops" : E.Region->Model);
  std::vector<std::string> Uses;
  for (const auto &[Name, Model] : Toolchains)
    Uses.push_back(Name + (Toolchains.size() > 1 ? " for " + Model : ""));
  return Text + (Uses.empty() ? "" : ". Toolchain: " + llvm::join(Uses, ", ")) + ".";
}

std::string findingCounts(llvm::ArrayRef<const Finding *> Findings) {
  std::vector<std::string> Counts;
  for (const Severity Level : {Severity::Error, Severity::Warning, Severity::Remark})
    if (const size_t Count = llvm::count_if(Findings, [&](auto *F) { return F->Level == Level; }))
      Counts.push_back(counted(Count, nameOf(Level)));
  return listed(Counts);
}

std::vector<const Finding *> rankFindings(const Result &R) {
  std::vector<const Finding *> Ranked;
  llvm::append_range(Ranked, llvm::make_pointer_range(R.Findings));
  llvm::stable_sort(Ranked, [](const Finding *A, const Finding *B) {
    return std::pair(A->Level, A->CostTime.value_or(0)) >
           std::pair(B->Level, B->CostTime.value_or(0));
  });
  return Ranked;
}

} // namespace offload::report
