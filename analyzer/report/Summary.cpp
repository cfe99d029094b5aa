//===- Summary.cpp - The opening of a report, and the plan ----------------===//

#include "analyzer/report/Sections.h"
#include "analyzer/report/Wording.h"

namespace offload::report {

using namespace result;

static size_t countVerdict(llvm::ArrayRef<Entry> Entries, Verdict Is) {
  return llvm::count_if(Entries, [&](const Entry &E) { return E.Is == Is; });
}

static double ratio(double Before, double After) { return After > 0 ? Before / After : 1; }

/// "2 need a size and 1 could not be priced".
static std::string openQuestions(llvm::ArrayRef<Entry> Entries) {
  struct Words {
    Verdict Is;
    const char *One, *Many;
  };
  constexpr Words Open[] = {
      {Verdict::WorthIfParallel, "would be if it is parallel", "would be if they are parallel"},
      {Verdict::TooClose, "is too close to call", "are too close to call"},
      {Verdict::NeedsSize, "needs a size", "need a size"},
      {Verdict::Unknown, "could not be priced", "could not be priced"}};
  std::vector<std::string> Clauses;
  for (const auto &[Is, One, Many] : Open)
    if (const size_t Count = countVerdict(Entries, Is))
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
  if (llvm::none_of(Entries, [](const Entry &E) { return mayRunOnDevice(E.Is); }))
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
  return counted(Kernels, "region") + (Kernels == 1 ? " is" : " are") +
         " already offloaded, with " + (Found.empty() ? "no findings" : Found) + ".";
}

static Phrase verdictOnPlan(const Plan &Best) {
  const std::string Gain = llvm::formatv(
      "Offloading {0} to {1} would take '{2}' from {3} to {4}: {5}{6}.",
      counted(Best.Moves.size(), "loop"), Best.Device, Best.Root, seconds(Best.TimeNow),
      seconds(Best.TimeAfter), comparedTo(ratio(Best.TimeNow, Best.TimeAfter)),
      Best.Unpriced.empty() ? "" : ", in the parts that could be priced");
  if (Best.TimeOnAllCores && *Best.TimeOnAllCores < Best.TimeAfter)
    return {Gain + " Threads on all the host's cores would do better: " +
                seconds(*Best.TimeOnAllCores) + ".",
            Tone::Doubt};
  return {Gain, Tone::Good};
}

Phrase overallVerdict(const Result &R, const Outline &Regions) {
  if (const Plan *Best = Regions.bestPlan())
    return verdictOnPlan(*Best);

  std::vector<Entry> Loops = Regions.candidates().vec();
  const size_t Kernels = std::erase_if(Loops, [](const Entry &E) { return E.Of->Offloaded; });
  if (Loops.empty() && Kernels == 0)
    return R.FilesAnalysed == 0 && !R.FailedFiles.empty() ? "No file could be analysed."
                                                          : "No loops or kernels were found.";
  const std::string To = Regions.device() ? " to " + Regions.device()->Name : "";
  if (Kernels == 0)
    return verdictOnLoops(Loops, To);
  const size_t More = countVerdict(Loops, Verdict::Worth);
  const bool Defect = llvm::any_of(R.Findings, [](auto &F) { return F.Level == Severity::Error; });
  return {verdictOnKernels(R, Kernels) +
              (More ? " " + counted(More, "more loop") + " would be worth offloading." : ""),
          Defect ? Tone::Bad : Tone::Plain};
}

std::string setting(const Result &R, const Outline &Regions) {
  const auto Named = [](const Machine &M) {
    return M.Title.empty() || M.Title == M.Name ? M.Name : M.Name + " (" + M.Title + ")";
  };
  std::string Text = counted(R.FilesAnalysed, "file") + " analysed";
  if (!R.FailedFiles.empty())
    Text += ", " + std::to_string(R.FailedFiles.size()) + " failed";
  if (Regions.device())
    Text += ". Device: " + Named(*Regions.device()) + ". Host: " + Named(R.Host);
  std::set<std::pair<std::string, std::string>> Toolchains;
  for (const Entry &E : Regions.candidates())
    if (E.On && !E.On->Toolchain.empty())
      Toolchains.emplace(E.On->Toolchain, E.Of->Model.empty() ? "plain loops" : E.Of->Model);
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

void addRemainder(Page &To, size_t Count, size_t Most) {
  if (Count > Most)
    To.list({{"and " + std::to_string(Count - Most) + " more", Tone::Quiet}});
}

void addCut(Page &To, void (Page::*Open)(const std::string &), const std::string &Title,
            Table Cells, size_t Most) {
  const size_t Count = Cells.Rows.size();
  if (Count == 0)
    return;
  Cells.Rows.resize(std::min(Count, Most));
  Cells.prune();
  (To.*Open)(Title);
  To.table(Cells);
  addRemainder(To, Count, Most);
}

static Facts planFacts(const Plan &P) {
  const auto Change = [](double Now, double After) {
    return seconds(Now) + " now, " + seconds(After) + " after: " + factor(ratio(Now, After));
  };
  Facts Said;
  if (P.Moves.empty()) {
    Said.push_back({"program", seconds(P.TimeNow) + " now; offloading would not shorten it"});
  } else {
    Said = {{"program", Change(P.TimeNow, P.TimeAfter)},
            {"offloaded", Change(P.MovedTimeNow, P.MovedTimeAfter) + "; the copies take " +
                              seconds(P.TransferTime)},
            {"data", transferOf(P.BytesIn, P.BytesOut) + "; without reuse, " +
                         bytesOf(P.BytesWithoutReuse).Text},
            {"launches", countOf(P.Launches)}};
    if (P.TimeOnAllCores && *P.TimeOnAllCores < P.TimeNow)
      Said.push_back(
          {"instead", seconds(*P.TimeOnAllCores) + " with the same loops on all the host's cores"});
  }
  Said.push_back({"priced", P.Unpriced.empty()
                                ? (P.PricedLoops > 1 ? "all " : "") + counted(P.PricedLoops, "loop")
                                : llvm::formatv("{0}; the times leave out {1} that could not be",
                                                counted(P.PricedLoops, "loop"),
                                                counted(P.Unpriced.size(), "part"))
                                      .str()});
  return Said;
}

static std::vector<Phrase> whereAndFunction(const Outline &Regions, const std::string &Id) {
  const Entry *E = Regions.find(Id);
  return E ? std::vector<Phrase>{E->Of->Where, E->Of->Function} : std::vector<Phrase>{Id, ""};
}

static Table movesTable(std::vector<Plan::Move> Moves, const Outline &Regions) {
  llvm::stable_sort(Moves, [](auto &A, auto &B) { return A.HostTime > B.HostTime; });
  Table Cells{
      {{"where"}, {"function"}, {"launches", true}, {"host", true}, {"device", true}, {"why"}}};
  for (const Plan::Move &Move : Moves)
    llvm::append_values(Cells.Rows.emplace_back(whereAndFunction(Regions, Move.Region)),
                        countOf(Move.Launches), seconds(Move.HostTime), seconds(Move.DeviceTime),
                        Move.Why);
  return Cells;
}

static Table staysTable(std::vector<Plan::Stay> Stays, const Outline &Regions) {
  llvm::stable_sort(Stays, [](auto &A, auto &B) { return A.HostTime > B.HostTime; });
  Table Cells{{{"where"}, {"function"}, {"host", true}, {"why"}}};
  for (const Plan::Stay &Stay : Stays)
    llvm::append_values(Cells.Rows.emplace_back(whereAndFunction(Regions, Stay.Region)),
                        Stay.HostTime ? seconds(*Stay.HostTime) : "",
                        Phrase(Stay.Reason).spelled() +
                            (Stay.WouldChange.empty() ? "" : "; " + Stay.WouldChange));
  return Cells;
}

void addPlan(Page &To, const Plan &Program, const Outline &Regions, size_t Most) {
  To.heading("Plan for '" + Program.Root + "' (" + place(Program.Where) + ") on " + Program.Device +
             (Program.Toolchain.empty() ? "" : ", built with " + Program.Toolchain));
  To.facts(planFacts(Program));
  addCut(To, &Page::caption, "Offload", movesTable(Program.Moves, Regions), Most);

  Table Scopes{{{"where"}, {"until line", true}, {"copies"}}};
  for (const Plan::Scope &Scope : Program.Scopes) {
    Scopes.Rows.push_back(
        {Scope.Where, std::to_string(Scope.EndLine), {llvm::join(Scope.Clauses, " "), Tone::Code}});
    for (const Remark &Update : Scope.Updates)
      Scopes.Rows.push_back({Update.Where, "", Update.Text});
  }
  addCut(To, &Page::caption, "Keep data on the device", std::move(Scopes), Most);
  addCut(To, &Page::caption, "Leave on the host", staysTable(Program.Stays, Regions), Most);

  Table Unpriced{{{"where"}, {"why"}}};
  for (const Remark &Gap : Program.Unpriced)
    Unpriced.Rows.push_back({Gap.Where, Gap.Text});
  addCut(To, &Page::caption, "Not priced", std::move(Unpriced), Most);
}

} // namespace offload::report
