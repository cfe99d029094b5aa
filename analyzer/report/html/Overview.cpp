//===- Overview.cpp - The first screen of the HTML report -----------------===//

#include "analyzer/report/AsWritten.h"
#include "analyzer/report/RegionFacts.h"
#include "analyzer/report/Sections.h"
#include "analyzer/report/Tables.h"
#include "analyzer/report/Wording.h"
#include "analyzer/report/html/Charts.h"
#include "analyzer/report/html/Parts.h"

namespace offload::report::html {
namespace {

using namespace result;

constexpr size_t TopKernels = 6, TopFindings = 3, TopGaps = 5;

Bar portedBar(std::string Label, const Plan &Whole) {
  return {std::move(Label), *Whole.TimeAfter - Whole.MovedTimeAfter, Whole.TransferTime, 0,
          Whole.MovedTimeAfter - Whole.TransferTime};
}

bool hasTimes(const Plan *Whole) { return Whole && Whole->TimeNow && Whole->TimeAfter; }

const Plan *mainPlan(const State &Shown) {
  const Plan *Only = onlyPlan(Shown.Run, Shown.Regions);
  return Only ? Only : Shown.Regions.bestPlan();
}

std::string whyUnpriced(const Entry &E) {
  const Figure Bytes = E.Region->BytesIn + E.Region->BytesOut;
  if (Bytes.Exactness == Bound::Unknown && !Bytes.Reasons.empty())
    return Bytes.Reasons.front().Text;
  if (const std::vector<std::string> Sizes = unboundSizes(*E.Region); !Sizes.empty())
    return "the source does not settle " + listed(Sizes) + "; give it with --argv or --param";
  return E.On && !E.On->WhyNoTime.empty() ? E.On->WhyNoTime : "its work is not known";
}

class Overview {
public:
  Overview(const States &All, const State &Shown, HtmlPage &To)
      : All(All), Shown(Shown), R(Shown.Run), To(To), OS(To.out()), Program(wholeProgram(R)),
        Whole(mainPlan(Shown)) {}

  void write() {
    OS << "<p class=\"verdict\">" << To.said(overallVerdict(R, Shown.Regions)) << "</p>";
    To.paragraph({setting(R, Shown.Regions), Tone::Quiet});
    if (const std::string &Size = All.Sizes[Shown.Size]; Size.starts_with("--"))
      OS << R"(<p class="quiet">At the size of <span class="code">)" << escape(Size)
         << "</span>.</p>";
    OS << R"(<div class="overview"><div>)";
    times();
    OS << "</div><div>";
    bars();
    devices();
    findings();
    OS << "</div></div>\n";
    if (!Program && !hasWholeTime())
      addMissingSizes(To, R, TopGaps);
    gaps();
  }

private:
  bool hasWholeTime() const {
    return Program ? Program->Estimates.front().Total.has_value() : hasTimes(Whole);
  }

  /// A few loops are told by their own verdicts, unless a plan moves some.
  bool isToldByPlan() const {
    return Whole && !Program &&
           (!Whole->Moves.empty() || Shown.Regions.candidates().size() > SmallProgram);
  }

  void times() {
    if (Program)
      addTimeAsWritten(To, R, TopKernels, /*WithDevices=*/false);
    if (isToldByPlan())
      addFirstScreen(To, *Whole, Shown.Regions);
    else if (!Program && Shown.Regions.candidates().size() == 1)
      oneRegion(Shown.Regions.candidates().front());
    else if (!Program || !(Program->Estimates.front().KernelTime > 0))
      writeBestRegions(Shown, To);
  }

  void oneRegion(const Entry &E) {
    To.entry(E.Region->Where, headline(E));
    Facts Said = dataFacts(*E.Region, Depth::Brief);
    if (E.On)
      llvm::append_range(Said, timeFacts(R, *E.Region, *E.On));
    To.facts(Said);
  }

  void bars() {
    if (Program) {
      barsAsWritten(Program->Estimates.front());
    } else if (hasTimes(Whole) && !Whole->Moves.empty()) {
      To.caption("'" + Whole->Root + "' now, on " + R.Host.Name + ", and ported");
      writeBars(OS, {{"now", *Whole->TimeNow}, portedBar("ported", *Whole)});
    } else if (!isToldByPlan()) {
      barsOfRegions();
    }
  }

  void barsAsWritten(const CallTime &Time) {
    if (!Time.Total || !Time.Host)
      return;
    To.caption("The parts of " + seconds(*Time.Total) + ", which may overlap");
    writeBars(OS, {{"kernels", 0, 0, 0, Time.KernelTime.value_or(0)},
                   {"copies", 0, Time.Transfer.value_or(0)},
                   {"launching", 0, 0, Time.Host->Launching},
                   {"allocating", Time.Host->Allocating},
                   {"host code", Time.Host->Code}});
  }

  void barsOfRegions() {
    Bar Now{"all cores"}, After{"offloaded"};
    std::vector<std::string> Places;
    for (const Region *Item : deviceBound(Shown.Regions))
      if (const Times *T = Shown.Regions.of(*Item).times()) {
        Now.Host += launchesOf(*Item) * T->Host;
        After.Copies += launchesOf(*Item) * T->Transfer;
        After.Launch += launchesOf(*Item) * T->Overhead;
        After.Kernel += launchesOf(*Item) * T->Kernel;
        Places.push_back(place(Item->Where));
      }
    if (Places.empty())
      return;
    To.caption((Places.size() <= 2 ? listed(Places) : counted(Places.size(), "region")) +
               ", with copies for every launch");
    writeBars(OS, {Now, After});
  }

  void devices() {
    const Result &Together = Shown.Together;
    if (Together.Devices.size() < 2 && Together.Baseline.empty())
      return;
    const auto IsAnother = [&](const Plan &Other) { return Other.Device != Whole->Device; };
    if (Program) {
      addTable(To, "'" + Program->Name + "' on each device", callOnDevices(timesOnDevices()));
    } else if (hasTimes(Whole) && llvm::any_of(Together.Plans, IsAnother)) {
      addPlansByDevice(To, Together, *Whole);
    } else {
      const Outline Regions(Together);
      addDeviceRanking(To, Together, Regions);
    }
  }

  /// Each from the device's own state, so that choosing it shows the same time.
  std::vector<CallTime> timesOnDevices() const {
    const auto TimesIn = [&](const Result &Run) {
      const auto Found = llvm::find_if(Run.Functions, [&](const Function &Call) {
        return Call.Where == Program->Where && Call.Instantiation == Program->Instantiation;
      });
      return Found == Run.Functions.end() ? std::vector<CallTime>() : Found->Estimates;
    };
    std::vector<CallTime> Times = TimesIn(Shown.Together);
    for (const State &Other : All.All)
      if (Other.Size == Shown.Size && Other.Device < Times.size())
        if (const std::vector<CallTime> Own = TimesIn(Other.Run); !Own.empty())
          Times[Other.Device] = Own.front();
    if (Times.empty())
      return Program->Estimates;
    if (Program->Estimates.back().IsBaseline && Times.back().IsBaseline)
      Times.back() = Program->Estimates.back();
    return Times;
  }

  void findings() {
    const std::vector<const Finding *> Ranked = rankFindings(R);
    if (Ranked.empty())
      return;
    To.caption((Ranked.size() > TopFindings ? "The first of " : "") + findingCounts(Ranked));
    OS << "<ul>";
    for (const Finding *Found : llvm::ArrayRef(Ranked).take_front(TopFindings))
      OS << "<li>" << To.said(Found->Where) << ": " << HtmlPage::claim(*Found) << " <a href=\"#f"
         << Found - R.Findings.data() << "\">details</a></li>";
    OS << "</ul>\n";
  }

  /// A whole program's time names its own gaps, and prices loops that have no time alone.
  void gaps() {
    std::vector<Phrase> Gaps;
    size_t Count = 0;
    const auto IsGap = [&](const Entry &E) {
      return E.Plays == Entry::Role::Candidate && !E.times() && mayRunOnDevice(E.Judgement) &&
             (E.Judgement != Verdict::NeedsSize || Program || R.MissingSizes.empty());
    };
    if (!hasWholeTime())
      for (const RegionShare &Row : Shown.Ranked.Rows)
        if (const Entry &E = *Row.Subject; IsGap(E) && ++Count <= TopGaps)
          Gaps.emplace_back(Remark{E.Region->Where, subjectOf(*E.Region) + ": " + whyUnpriced(E)});
    if (Count > TopGaps)
      Gaps.emplace_back("and " + counted(Count - TopGaps, "more region"));
    if (!R.FailedFiles.empty())
      Gaps.emplace_back(counted(R.FailedFiles.size(), "file") +
                        " could not be analysed in full; see About");
    if (!Gaps.empty())
      To.caption("What could not be priced");
    To.list(Gaps);
  }

  const States &All;
  const State &Shown;
  const Result &R;
  HtmlPage &To;
  llvm::raw_ostream &OS;
  const Function *Program; ///< If it is offloaded already.
  const Plan *Whole;
};

} // namespace

void writeSummary(const States &All, const State &Shown, HtmlPage &To) {
  Overview(All, Shown, To).write();
}

} // namespace offload::report::html
