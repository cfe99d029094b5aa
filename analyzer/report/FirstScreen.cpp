//===- FirstScreen.cpp - A whole program's forecast, in 25 lines ----------===//

#include "analyzer/report/Sections.h"
#include "analyzer/report/Tables.h"
#include "analyzer/report/Wording.h"

namespace offload::report {

using namespace result;

constexpr size_t MaxHotLoops = 6, MaxObstacles = 3;
/// An obstacle is named if removing it gains this factor.
constexpr double LeastGain = 1.1;

static std::string withRange(double Time, const std::optional<Range> &Ends) {
  return seconds(Time) +
         (Ends ? " (" + seconds(Ends->Low) + " to " + seconds(Ends->High) + ")" : "");
}

static Facts timesOf(const Plan &Whole) {
  if (!Whole.TimeNow)
    return {};
  Facts Said{{"now", withRange(*Whole.TimeNow, Whole.NowRange)}};
  double Share = 0;
  for (const Plan::Move &Moved : Whole.Moves)
    Share += Moved.Share;
  if (!Whole.Moves.empty())
    Said.push_back({"ported", withRange(*Whole.TimeAfter, Whole.AfterRange) + ", with " +
                                  percent(Share) + " of the run moved and " +
                                  seconds(Whole.TransferTime) + " of copies"});
  if (Whole.TimePotential && *Whole.TimePotential * LeastGain < *Whole.TimeAfter)
    Said.push_back({"potential", seconds(*Whole.TimePotential) +
                                     " once the obstacles are removed by hand: " +
                                     comparedTo(*Whole.TimeNow / *Whole.TimePotential)});
  if (!Whole.Guesses.empty() || !Whole.Unpriced.empty())
    Said.push_back(
        {"rests on", std::to_string(Whole.Guesses.size()) +
                         (Whole.Guesses.size() == 1 ? " guess" : " guesses") +
                         (Whole.Unpriced.empty()
                              ? ""
                              : ", and leaves out " + counted(Whole.Unpriced.size(), "part") +
                                    " with no price")});
  return Said;
}

static Table hotLoopsOf(const Plan &Whole, const Outline &Regions) {
  std::vector<std::pair<double, std::vector<Phrase>>> Rows;
  auto Add = [&](const std::string &Id, double Share, std::optional<double> Now, Phrase Fate) {
    const Entry *Own = Regions.find(Id);
    Rows.push_back(
        {Share,
         {Own ? Phrase(Own->Region->Where) : Phrase(Id), Own ? Own->Region->Function : "",
          percent(Share), Now ? seconds(*Now) : "", std::move(Fate)}});
  };
  for (const Plan::Move &Moved : Whole.Moves)
    Add(Moved.Region, Moved.Share, Moved.HostTime,
        {"moves: " + seconds(Moved.DeviceTime),
         Moved.HostTime >= Moved.DeviceTime * ClearGain ? Tone::Good : Tone::Plain});
  for (const Plan::Stay &Left : Whole.Stays)
    if (!Left.HoldsLoops)
      Add(Left.Region, Left.Share, Left.HostTime, "stays: " + Left.Reason.Text);
  llvm::stable_sort(Rows, [](const auto &A, const auto &B) { return A.first > B.first; });
  Table Cells{{{"where"}, {"function"}, {"share", true}, {"now", true}, {"in the port"}}};
  for (const auto &[Share, Row] : llvm::ArrayRef(Rows).take_front(MaxHotLoops))
    Cells.Rows.push_back(Row);
  Cells.prune();
  return Cells;
}

static std::vector<Phrase> obstaclesOf(const Plan &Whole) {
  std::vector<Plan::Stay> Stays = Whole.Stays;
  llvm::stable_sort(Stays, [](const auto &A, const auto &B) { return A.Saves > B.Saves; });
  std::vector<Phrase> Listed;
  double Left = Whole.TimeAfter.value_or(0);
  for (const Plan::Stay &Blocked : llvm::ArrayRef(Stays).take_front(MaxObstacles)) {
    const double Then =
        std::max(Left - Blocked.Saves.value_or(0), Whole.TimePotential.value_or(Left));
    if (Then <= 0 || Left < Then * LeastGain)
      break;
    Listed.emplace_back(place(Blocked.Reason.Where) + ": " + Blocked.Reason.Text +
                        (Blocked.WouldChange.empty() ? "" : "; " + Blocked.WouldChange) + ": " +
                        factor(Left / Then) + " more");
    Left = Then;
  }
  return Listed;
}

void addPlansByDevice(Page &To, const Result &R, const Plan &First) {
  Table Cells{{{"device"},
               {"loops moved", true},
               {"ported", true},
               {"against the host now", true},
               {"potential", true}}};
  for (const Plan &Own : R.Plans)
    if (Own.Root == First.Root && Own.Where == First.Where && Own.TimeNow && *Own.TimeAfter > 0)
      Cells.Rows.push_back({Own.Device, std::to_string(Own.Moves.size()), seconds(*Own.TimeAfter),
                            factor(*Own.TimeNow / *Own.TimeAfter),
                            Own.TimePotential ? seconds(*Own.TimePotential) : ""});
  if (Cells.Rows.size() > 1)
    addTable(To, "'" + First.Root + "' on each device", Cells);
}

void addFirstScreen(Page &To, const Plan &Whole, const Outline &Regions) {
  if (const Facts Times = timesOf(Whole); !Times.empty())
    To.facts(Times);
  addTable(To,
           Whole.TimeNow ? "Where the time goes"
                         : "Where the time would go if the missing sizes were equal and large",
           hotLoopsOf(Whole, Regions));
  if (const auto Obstacles = obstaclesOf(Whole); !Obstacles.empty()) {
    To.caption("What stands in the way");
    To.list(Obstacles);
  }
}

void addMissingSizes(Page &To, const Result &R, size_t Most) {
  Table Cells{{{"--param"}, {"read at"}, {"prices"}}};
  for (const MissingSize &Size : R.MissingSizes)
    Cells.Rows.push_back({{Size.Name, Tone::Code},
                          Size.Where,
                          counted(Size.Loops, "loop") + ", first " + place(Size.Unlocks)});
  addCutTable(To, &Page::caption, "Sizes that are still open", std::move(Cells), Most);
}

Phrase nextStepFor(const Plan &Whole) {
  if (!Whole.TimeNow)
    return "Next: give the program's own arguments with --argv, or the open sizes with --param; "
           "'offload-estimate init' lists them.";
  return Whole.Moves.empty()
             ? "Next: --explain=FILE:LINE shows a loop's working, and --all shows every loop."
             : "Next: 'offload-estimate rewrite -o port' with the same arguments writes the port; "
               "--all shows the whole plan.";
}

} // namespace offload::report
