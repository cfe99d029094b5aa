//===- PlanSection.cpp - What a plan moves, keeps and gains ---------------===//

#include "analyzer/report/Readable.h"
#include "analyzer/report/Sections.h"
#include "analyzer/report/Tables.h"
#include "analyzer/report/Wording.h"

namespace offload::report {

using namespace result;

static double speedup(double Before, double After) { return After > 0 ? Before / After : 1; }

Phrase verdictOnPlan(const Plan &Best) {
  const std::string Gain = llvm::formatv(
      "Offloading {0} to {1} would take '{2}' from {3} to {4}: {5}{6}.",
      counted(Best.Moves.size(), "loop"), Best.Device, Best.Root, seconds(*Best.TimeNow),
      seconds(*Best.TimeAfter), comparedTo(speedup(*Best.TimeNow, *Best.TimeAfter)),
      Best.Unpriced.empty() ? "" : ", in the parts that could be priced");
  if (Best.TimeOnAllCores && *Best.TimeOnAllCores < Best.TimeAfter)
    return {Gain + " Threads on all the host's cores would do better: " +
                seconds(*Best.TimeOnAllCores) + ".",
            Tone::Doubt};
  if (*Best.TimeNow < *Best.TimeAfter * ClearGain)
    return {Gain + " That is within the error of the forecast." +
                (Best.TimePotential && *Best.TimePotential * ClearGain < *Best.TimeAfter
                     ? " With changes by hand it could take " + seconds(*Best.TimePotential) + "."
                     : ""),
            Tone::Doubt};
  return {Gain, Tone::Good};
}

static Facts planFacts(const Plan &P) {
  const auto Change = [](double Now, double After) {
    return seconds(Now) + " now, " + seconds(After) + " after: " + factor(speedup(Now, After));
  };
  Facts Said;
  if (!P.TimeNow) {
    Said.push_back({"program", "no time yet: its main work has no price"});
  } else if (P.Moves.empty()) {
    Said.push_back({"program", seconds(*P.TimeNow) + " now; offloading would not shorten it"});
  } else {
    Said = {{"program", Change(*P.TimeNow, *P.TimeAfter)},
            {"offloaded", Change(P.MovedTimeNow, P.MovedTimeAfter) + "; the copies take " +
                              seconds(P.TransferTime)},
            {"data", transferOf(P.BytesIn, P.BytesOut) + "; without reuse, " +
                         bytesOf(P.BytesWithoutReuse).Text},
            {"launches", countOf(P.Launches)}};
    if (P.TimeOnAllCores && *P.TimeOnAllCores < P.TimeNow)
      Said.push_back(
          {"instead", seconds(*P.TimeOnAllCores) + " with the same loops on all the host's cores"});
  }
  if (P.TimePotential && *P.TimePotential * ClearGain < *P.TimeAfter)
    Said.push_back({"potential", seconds(*P.TimePotential) +
                                     " once what keeps loops on the host is removed by hand"});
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
  return E ? std::vector<Phrase>{E->Region->Where, E->Region->Function}
           : std::vector<Phrase>{Id, ""};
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
  addCutTable(To, &Page::caption, "Offload", movesTable(Program.Moves, Regions), Most);

  Table Scopes{{{"where"}, {"until line", true}, {"copies"}}};
  for (const Plan::Scope &Scope : Program.Scopes) {
    Scopes.Rows.push_back(
        {Scope.Where, std::to_string(Scope.EndLine), {clausesInShort(Scope.Clauses), Tone::Code}});
    for (const Remark &Update : Scope.Updates)
      Scopes.Rows.push_back({Update.Where, "", Update.Text});
  }
  addCutTable(To, &Page::caption, "Keep data on the device", std::move(Scopes), Most);
  addCutTable(To, &Page::caption, "Leave on the host", staysTable(Program.Stays, Regions), Most);

  Table Unpriced{{{"where"}, {"why"}}};
  for (const Remark &Gap : foldRepeats(Program.Unpriced))
    Unpriced.Rows.push_back({Gap.Where, Gap.Text});
  addCutTable(To, &Page::caption, "Not priced", std::move(Unpriced), Most);

  Table Guessed{{{"where"}, {"guess"}}};
  for (const Remark &Guess : foldRepeats(Program.Guesses))
    Guessed.Rows.push_back({Guess.Where, Guess.Text});
  addCutTable(To, &Page::caption, "Guessed", std::move(Guessed), Most);
}

} // namespace offload::report
