//===- Narrative.cpp - The report that is read from top to bottom ---------===//
//
// It stays short by folding. The few regions that matter get a block, the next
// ones a row, and the rest only their line and their bytes in all.
//
//===----------------------------------------------------------------------===//

#include "analyzer/report/AsWritten.h"
#include "analyzer/report/Formats.h"
#include "analyzer/report/RegionFacts.h"
#include "analyzer/report/Sections.h"
#include "analyzer/report/Tables.h"
#include "analyzer/report/Wording.h"

namespace offload::report {
namespace {

using namespace result;

/// Up to this many regions, each gets its block however small it is.
constexpr size_t FewRegions = 3;
constexpr size_t MaxBlocks = 8;
constexpr size_t MaxRows = 30;
constexpr size_t MaxListed = 12;
constexpr size_t MaxOpenSizes = 5;
constexpr size_t LineWidth = 96;
/// Remarks past this many are counted only; warnings and errors are always shown.
constexpr size_t MaxRemarks = 10;
/// A region below this share of the priced time does not matter.
constexpr double LeastShare = 0.01;

/// By its id, as FILE:LINE, or by its line alone.
bool namesRegion(llvm::StringRef Name, const Region &R) {
  if (Name == R.Id)
    return true;
  auto [File, LineText] = Name.rsplit(':');
  if (LineText.empty())
    std::swap(File, LineText);
  unsigned Line = 0;
  if (LineText.getAsInteger(10, Line))
    return false;
  File.consume_front("./");
  const std::string Given = "/" + File.str(), Own = "/" + R.Where.File.str();
  return Line == R.Where.Line && (File.empty() || Own.ends_with(Given) || Given.ends_with(Own));
}

class Narrative {
public:
  Narrative(const Result &R, const Options &How, Page &To) : R(R), How(How), To(To), Regions(R) {}

  llvm::Error explain(llvm::StringRef Name) {
    const std::vector<const Entry *> Named = regionsNamed(Name);
    if (Named.empty())
      return llvm::createStringError(noSuchRegion(Name));
    To.paragraph({setting(R, Regions), Tone::Quiet});
    for (const Entry *E : Named) {
      block(*E, Depth::Full);
      working(*E);
    }
    return llvm::Error::success();
  }

  void tell() {
    const size_t Most = How.All ? SIZE_MAX : MaxListed;
    if (How.As == Format::Markdown)
      To.heading("Offload estimate");
    To.paragraph(overallVerdict(R, Regions));
    const Plan *Whole = onlyPlan(R, Regions);
    const bool IsBrief = Whole && !How.All && R.Sweep.empty() &&
                         Regions.candidates().size() > SmallProgram &&
                         llvm::none_of(R.Regions, std::mem_fn(&Region::Offloaded));
    To.paragraph({setting(R, Regions, IsBrief ? Whole : nullptr), Tone::Quiet});
    const bool Compared = addTimeAsWritten(To, R, Most);
    if (IsBrief)
      addFirstScreen(To, *Whole, Regions);
    for (const Plan &Program : R.Plans)
      if (!IsBrief && (How.All || !Regions.device() || Program.Device == Regions.device()->Name))
        addPlan(To, Program, Regions, Most);
    const auto IsAnother = [&](const Plan &Other) { return Other.Device != Whole->Device; };
    if (Whole && Whole->TimeNow && llvm::any_of(R.Plans, IsAnother))
      addPlansByDevice(To, R, *Whole);
    else if (!IsBrief && !Compared)
      addDeviceRanking(To, R, Regions);
    if (Whole && !Whole->TimeNow)
      addMissingSizes(To, R, IsBrief ? MaxOpenSizes : Most);
    if (IsBrief)
      To.paragraph(nextStepFor(*Whole));
    findings();
    if (!IsBrief) {
      regions();
      addWholeCalls(To, R, Most);
    }
    if (How.Stats) {
      addStatistics(To, Regions);
      addUnknownReasons(To, R, SIZE_MAX);
    }
    addNotes(To, R);
  }

private:
  std::vector<const Entry *> regionsNamed(llvm::StringRef Name) const {
    if (Name.empty() && !Regions.all().empty())
      return {&Regions.all().front()};
    std::vector<const Entry *> Named;
    for (const Entry &E : Regions.all()) {
      const llvm::StringRef Function = E.Region->Function;
      const bool InFunction = Function == Name || Function.ends_with("::" + Name.str());
      if (namesRegion(Name, *E.Region) || E.Region->Kernel == Name ||
          (InFunction && E.Plays == Entry::Role::Candidate))
        Named.push_back(&E);
    }
    return Named;
  }

  std::string noSuchRegion(llvm::StringRef Name) const {
    if (Regions.all().empty())
      return "--explain: there is no loop or kernel to explain";
    const Region &Best = *Regions.all().front().Region;
    return llvm::formatv("--explain: no region is named '{0}'; give the line where one starts, its "
                         "kernel, its function or its id, such as {1}, {2} or {3}",
                         Name, place(Best.Where), Best.Function, Best.Id);
  }

  void block(const Entry &E, Depth Shown) {
    const Region &Region = *E.Region;
    To.entry(Region.Where, headline(E));
    Facts Said = dataFacts(Region, Shown);
    if (E.On)
      llvm::append_range(Said, timeFacts(R, Region, *E.On));
    llvm::append_range(Said, closingFacts(Region, Shown));
    To.facts(Said);
    if (Region.Estimates.size() > 1 && Regions.candidates().size() > 1)
      addTable(To, "One launch on each device",
               devicesTable(rankDevices(&Region, /*AllLaunches=*/false), R.Baseline));
    if (!R.Sweep.empty() && Region.MainSize == R.Sweep)
      for (const Estimate &On : Region.Estimates)
        addTable(To, "Against " + Region.MainSize + " on " + On.Device, curveTable(Region, On));
  }

  void working(const Entry &E) {
    addTable(To, "Arrays", arraysTable(*E.Region, nullptr));
    addTable(To, "Sizes", sizesTable(*E.Region));
    addTable(To, "Work", workTable(*E.Region));
    for (const Estimate &On : E.Region->Estimates)
      if (mayRunOnDevice(E.Judgement))
        addTerms(To, On);
  }

  void findings() {
    if (How.As == Format::Markdown && !R.Findings.empty())
      To.heading("Findings");
    size_t Remarks = 0;
    for (const Finding *Found : rankFindings(R))
      if (How.All || Found->Level != Severity::Remark || ++Remarks <= MaxRemarks)
        To.finding(*Found);
    if (Remarks > MaxRemarks)
      To.paragraph(
          {counted(Remarks - MaxRemarks, "more remark") + "; --all shows them.", Tone::Quiet});
  }

  /// A loop that must stay on the host matters only if we know that it takes long.
  bool matters(const Entry &E, double Movable, double Total) const {
    if (E.Plays != Entry::Role::Candidate)
      return false;
    if (Regions.candidates().size() <= FewRegions || E.Region->Offloaded)
      return true;
    if (!mayRunOnDevice(E.Judgement))
      return E.times() && E.Weight >= LeastShare * Total;
    const bool Swept = !R.Sweep.empty() && E.Region->MainSize == R.Sweep;
    return Swept || !E.times() || E.Weight >= LeastShare * Movable;
  }

  void regions() {
    double Movable = 0, Total = 0;
    for (const Entry &E : Regions.candidates()) {
      Movable += mayRunOnDevice(E.Judgement) ? E.Weight : 0;
      Total += E.Weight;
    }
    if (How.As == Format::Markdown && !R.Regions.empty())
      To.heading("Regions");
    size_t Blocks = 0, Nested = 0;
    std::vector<const Entry *> Folded;
    for (const Entry &E : Regions.all()) {
      if (How.All || (Blocks < MaxBlocks && matters(E, Movable, Total))) {
        block(E, Depth::Brief);
        ++Blocks;
      } else if (E.Plays == Entry::Role::Within) {
        ++Nested;
      } else {
        Folded.push_back(&E);
      }
    }
    fold(Folded, Blocks);
    if (!Folded.empty() || Nested > 0)
      To.paragraph({"--explain=FILE:LINE shows a region's working; --all shows every region" +
                        (Nested ? ", " + counted(Nested, "inner loop") + " included." : "."),
                    Tone::Quiet});
  }

  void fold(llvm::ArrayRef<const Entry *> Folded, size_t Blocks) {
    if (Folded.empty())
      return;
    To.heading(Blocks > 0 ? "Other regions" : "Loops");
    To.table(regionsTable(Folded.take_front(MaxRows)));
    if (Folded.size() <= MaxRows)
      return;
    std::map<llvm::StringRef, std::multimap<unsigned, std::string>> ByFile;
    for (const Entry *E : Folded.drop_front(MaxRows))
      ByFile[E->Region->Where.File].emplace(E->Region->Where.Line,
                                            bytesOf(E->Region->BytesIn + E->Region->BytesOut).Text);
    std::vector<Phrase> Lines;
    for (const auto &[File, Totals] : ByFile) {
      bool Continues = false;
      for (const auto &[Line, Total] : Totals) {
        const std::string Item = std::to_string(Line) + " (" + Total + ")";
        if (std::exchange(Continues, true) && Lines.back().Text.size() + Item.size() < LineWidth)
          Lines.back().Text += ", " + Item;
        else
          Lines.emplace_back(File.str() + ": " + Item);
      }
    }
    To.heading("The remaining " + counted(Folded.size() - MaxRows, "region") +
               ", by line, with their bytes in all");
    To.list(Lines);
  }

  const Result &R;
  const Options &How;
  Page &To;
  Outline Regions;
};

} // namespace

llvm::Error writeNarrative(const Result &R, const Options &How, Page &To) {
  Narrative Story(R, How, To);
  if (How.Explain)
    return Story.explain(*How.Explain);
  Story.tell();
  return llvm::Error::success();
}

} // namespace offload::report
