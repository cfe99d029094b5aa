//===- RegionTable.cpp - The table of regions, and their details ----------===//

#include "analyzer/report/RegionFacts.h"
#include "analyzer/report/Tables.h"
#include "analyzer/report/Wording.h"
#include "analyzer/report/html/Charts.h"
#include "analyzer/report/html/Parts.h"

namespace offload::report::html {
namespace {

using namespace result;

constexpr size_t BestRegions = 5;
/// The script shows this many rows at first, since laying out thousands takes seconds.
constexpr size_t FirstRows = 100;
/// A longer formula is left to the details, so that it pushes no column out of view.
constexpr size_t MaxCellLength = 28;

struct Cell {
  Phrase Says;
  std::optional<double> Key; ///< To sort by.
};

Cell timeCell(std::optional<double> Time) { return {Time ? seconds(*Time) : "", Time}; }

Cell figureCell(const Figure &F, Phrase Says) {
  if (Says.words().size() > MaxCellLength)
    Says = {llvm::is_contained(F.Formula, '[') ? "depends on data" : "depends on sizes",
            Tone::Quiet};
  return {std::move(Says), F.Value ? std::optional(toDouble(*F.Value)) : std::nullopt};
}

struct Column {
  const char *Name, *Title;
  Cell (*Fill)(const RegionShare &);
};

constexpr Column Columns[] = {
    {"share", "share",
     [](const RegionShare &Row) { return Cell{Row.Share ? percent(*Row.Share) : "", Row.Share}; }},
    {"runs", "runs",
     [](const RegionShare &Row) {
       return Row.Runs ? figureCell(*Row.Runs, countOf(*Row.Runs)) : Cell();
     }},
    {"now", "time now", [](const RegionShare &Row) { return timeCell(Row.Now); }},
    {"ported", "in the port",
     [](const RegionShare &Row) {
       return Row.Stays ? Cell{"stays", std::nullopt} : timeCell(Row.Offloaded);
     }},
    {"alone", "alone, against all cores",
     [](const RegionShare &Row) {
       const Entry &E = *Row.Subject;
       if (!E.times() || !mayRunOnDevice(E.Judgement) || E.Region->Offloaded)
         return Cell();
       return Cell{factor(E.times()->speedup()), E.times()->speedup()};
     }},
    {"verdict", "verdict",
     [](const RegionShare &Row) {
       const Entry &E = *Row.Subject;
       return Cell{shortVerdict(E), E.Moved ? 1 : -static_cast<double>(E.Judgement)};
     }},
    {"data", "data of a run", [](const RegionShare &Row) {
       const Figure Bytes = Row.Subject->Region->BytesIn + Row.Subject->Region->BytesOut;
       return figureCell(Bytes, bytesOf(Bytes));
     }}};

/// The columns in which any of \p Rows has something to say.
std::vector<const Column *> columnsFor(llvm::ArrayRef<RegionShare> Rows) {
  std::vector<const Column *> Used;
  for (const Column &Next : Columns)
    if (llvm::any_of(Rows,
                     [&](const RegionShare &Row) { return !Next.Fill(Row).Says.Text.empty(); }))
      Used.push_back(&Next);
  return Used;
}

void writeHead(llvm::ArrayRef<const Column *> Used, bool Sortable, llvm::raw_ostream &OS) {
  const auto Write = [&](llvm::StringRef Name, llvm::StringRef Title) {
    OS << "<th class=\"" << Name << '"'
       << (Sortable && Name == "share" ? " aria-sort=\"descending\">" : ">");
    if (Sortable)
      OS << "<button data-sort=\"" << Name << "\">" << Title << "</button></th>";
    else
      OS << Title << "</th>";
  };
  OS << "<thead><tr>";
  Write("where", "where");
  Write("name", "kernel or function");
  for (const Column *Next : Used)
    Write(Next->Name, Next->Title);
  OS << "</tr></thead>\n";
}

void writeRow(const RegionShare &Row, llvm::ArrayRef<const Column *> Used,
              const std::string &FirstCell, HtmlPage &To) {
  const Region &R = *Row.Subject->Region;
  const std::string Function = functionOf(R.Function, R.Instantiation);
  llvm::raw_ostream &OS = To.out();
  OS << R"(<tr class="region"><td class="where">)" << FirstCell << R"(</td><td class="name">)"
     << (R.Kernel.empty() || R.Kernel == Function
             ? escape(Function)
             : escape(R.Kernel) + " " + To.said({"in " + Function, Tone::Quiet}))
     << "</td>";
  for (const Column *Next : Used) {
    const auto [Says, Key] = Next->Fill(Row);
    OS << "<td class=\"" << Next->Name << '"';
    if (Key && std::isfinite(*Key))
      OS << llvm::format(" data-key=\"%.6g\"", *Key);
    OS << '>' << To.said(Says) << "</td>";
  }
  OS << "</tr>";
}

/// Details shrink down the ranking as the budget is spent, which keeps the file small: past half of
/// it the charts and the working go, and past all of it the times and tables.
class Details {
public:
  Details(const Result &Run, uint64_t Budget, HtmlPage &To)
      : Run(Run), Budget(Budget), To(To), Start(To.out().tell()) {
    for (const Function &F : Run.Functions)
      Calls.try_emplace(F.Where.File.str() + functionOf(F.QualifiedName, F.Instantiation), &F);
  }

  void write(const RegionShare &Row) {
    const Entry &E = *Row.Subject;
    const Region &R = *E.Region;
    const uint64_t Spent = To.out().tell() - Start;
    const Depth Shown = Spent < Budget / 2 ? Depth::Full : Depth::Brief;
    const bool OnDevice = E.On && mayRunOnDevice(E.Judgement);
    To.entry(R.Where, headline(E));
    if (Shown == Depth::Full && OnDevice && E.times() && !R.Offloaded)
      writeBars(To.out(), {{"all cores", E.times()->Host}, Bar::of(E.On->Device, *E.times())});
    To.facts(factsOf(Row, Shown, /*WithTimes=*/Spent < Budget));
    if (Spent >= Budget)
      return;
    const Function *Call =
        Calls.lookup(R.Where.File.str() + functionOf(R.Function, R.Instantiation));
    addTable(To, "Arrays", arraysTable(R, Call));
    addTable(To, "Sizes", sizesTable(R));
    if (Shown == Depth::Brief)
      return;
    addTable(To, "Work", workTable(R));
    if (OnDevice)
      addTerms(To, *E.On);
    if (OnDevice && E.On->Curve.size() > 1 && E.Plays == Entry::Role::Candidate &&
        Run.Regions.size() > 1)
      writeCurves(To.out(), E);
  }

private:
  Facts factsOf(const RegionShare &Row, Depth Shown, bool WithTimes) const {
    const Entry &E = *Row.Subject;
    Facts Said;
    if (Row.Stays) {
      Said.push_back({"stays", Row.Stays->Reason});
      if (!Row.Stays->WouldChange.empty())
        Said.push_back({"stays", Row.Stays->WouldChange});
    }
    if (E.On && WithTimes)
      llvm::append_range(Said, timeFacts(Run, *E.Region, *E.On));
    llvm::append_range(Said, dataFacts(*E.Region, Shown));
    llvm::append_range(Said, closingFacts(*E.Region, Shown));
    return Said;
  }

  const Result &Run;
  uint64_t Budget;
  HtmlPage &To;
  uint64_t Start;
  llvm::StringMap<const Function *> Calls;
};

} // namespace

void writeBestRegions(const State &Shown, HtmlPage &To) {
  std::vector<RegionShare> Best;
  std::vector<size_t> Ids;
  for (const auto &[Index, Row] : llvm::enumerate(Shown.Ranked.Rows))
    if (Row.Subject->Plays == Entry::Role::Candidate && Best.size() < BestRegions) {
      Best.push_back(Row);
      Ids.push_back(Index);
    }
  if (Best.empty())
    return;
  To.caption(Shown.Regions.candidates().size() > BestRegions ? "The regions that matter most"
                                                             : "Regions");
  const std::vector<const Column *> Used = columnsFor(Best);
  To.out() << R"(<table class="figures">)";
  writeHead(Used, /*Sortable=*/false, To.out());
  for (const auto &[Id, Row] : llvm::zip(Ids, Best))
    writeRow(
        Row, Used,
        llvm::formatv(R"(<a href="#r{0}">{1}</a>)", Id, escape(place(Row.Subject->Region->Where))),
        To);
  To.out() << "</table>\n";
}

void writeRegions(const State &Shown, uint64_t Budget, HtmlPage &To) {
  llvm::raw_ostream &OS = To.out();
  const std::vector<const Column *> Used = columnsFor(Shown.Ranked.Rows);
  const auto Shows = [&](llvm::StringRef Name) {
    return llvm::any_of(Used, [&](const Column *Next) { return Next->Name == Name; });
  };
  std::string Legend = "A region is a loop nest or a kernel; open its row for the working.";
  if (Shows("share"))
    Legend += " Shares, runs and times are for " + Shown.Ranked.Whole +
              "; a loop includes those inside it.";
  if (Shows("alone"))
    Legend += " \"Alone\" is one launch with its own copies, against all the cores of " +
              Shown.Run.Host.Name + "; below 1x it is a loss.";
  To.paragraph({Legend, Tone::Quiet});
  const bool HasInner = llvm::any_of(Shown.Ranked.Rows, [](const RegionShare &Row) {
    return Row.Subject->Plays == Entry::Role::Within && !Row.Share;
  });
  OS << R"(<p class="filters"><span class="scripted"><label>Filter <input id="filter" type="search" )"
        R"(placeholder="file, name or verdict"></label> <label)"
     << (HasInner ? "" : " hidden")
     << R"(><input id="inner" type="checkbox"> inner loops too</label></span> )"
        R"(<span id="shown" class="quiet" role="status"></span></p>)"
     << llvm::formatv(R"(<table id="table" class="figures" data-first="{0}">)", FirstRows);
  writeHead(Used, /*Sortable=*/true, OS);
  Details Unfolded(Shown.Run, Budget, To);
  for (const auto &[Index, Row] : llvm::enumerate(Shown.Ranked.Rows)) {
    const bool Inner = Row.Subject->Plays == Entry::Role::Within && !Row.Share;
    OS << "<tbody id=\"r" << Index << '"' << (Inner ? " class=\"inner\"" : "")
       << (Inner || Index >= FirstRows ? " hidden>" : ">");
    writeRow(Row, Used,
             "<button aria-expanded=\"false\">" + escape(place(Row.Subject->Region->Where)) +
                 "</button>",
             To);
    OS << R"(<tr class="details" hidden><td colspan=")" << Used.size() + 2
       << R"("><noscript><div>)";
    Unfolded.write(Row);
    OS << "</div></noscript></td></tr></tbody>\n";
  }
  OS << R"(</table><p class="scripted"><button id="more" hidden>Show more</button></p>)" << '\n';
}

} // namespace offload::report::html
