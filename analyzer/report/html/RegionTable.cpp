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
/// Details shrink down the ranking as these many bytes are spent, which keeps the file small: first
/// the charts and the working go, then the times and tables.
constexpr uint64_t FullBytes = 2'000'000, TableBytes = 4'000'000;

void writeHead(llvm::raw_ostream &OS, bool Sortable) {
  constexpr std::array Titles = {"where",       "function",  "bytes in", "bytes out", "in all",
                                 "device time", "host time", "speed-up", "verdict"};
  OS << "<thead><tr>";
  for (const auto &[Column, Title] : llvm::enumerate(Titles)) {
    OS << (Column >= 2 && Column + 1 < Titles.size() ? "<th class=\"n\">" : "<th>");
    if (Sortable)
      OS << "<button data-sort=\"" << Column << "\">" << Title << "</button></th>";
    else
      OS << Title << "</th>";
  }
  OS << "</tr></thead>\n";
}

/// Without figures, the script adds them when it shows the row.
void writeRow(const Entry &E, size_t Index, const std::string &FirstCell, bool WithFigures,
              HtmlPage &To) {
  llvm::raw_ostream &OS = To.out();
  OS << "<tr data-region=\"" << Index << "\"><td>" << FirstCell << "</td><td>"
     << escape(functionOf(E.Region->Function, E.Region->Instantiation)) << "</td>";
  if (WithFigures)
    for (const Phrase &Cell : figureCells(E, E.On))
      OS << "<td>" << To.said(Cell) << "</td>";
  OS << "</tr>";
}

class Details {
public:
  Details(const Report &Whole, HtmlPage &To) : Whole(Whole), To(To), Start(To.out().tell()) {
    for (const Function &F : Whole.R.Functions)
      Calls.try_emplace(F.Where.File.str() + functionOf(F.QualifiedName, F.Instantiation), &F);
  }

  void write(const Entry &E) {
    const Region &R = *E.Region;
    const uint64_t Spent = To.out().tell() - Start;
    const Depth Shown = Spent < FullBytes ? Depth::Full : Depth::Brief;
    if (Spent < FullBytes) {
      Whole.forEachDevice(To.out(), [&](const Outline &Regions) { onDevice(Regions.of(R)); });
    } else {
      To.entry(R.Where, headline(E));
      if (E.On && Spent < TableBytes)
        To.facts(timeFacts(Whole.R, R, *E.On));
    }
    Facts Said = dataFacts(R, Shown);
    llvm::append_range(Said, closingFacts(R, Shown));
    To.facts(Said);
    if (Spent >= TableBytes)
      return;
    const Function *Call =
        Calls.lookup(R.Where.File.str() + functionOf(R.Function, R.Instantiation));
    addTable(To, "Arrays", arraysTable(R, Call));
    addTable(To, "Sizes", sizesTable(R));
    if (Spent < FullBytes)
      working(R);
  }

private:
  void onDevice(const Entry &E) {
    To.entry(E.Region->Where, headline(E));
    if (!E.On)
      return;
    if (E.times() && mayRunOnDevice(E.Judgement))
      writeBars(To.out(),
                {{Whole.R.Host.Name, E.times()->Host}, Bar::of(E.On->Device, *E.times())});
    To.facts(timeFacts(Whole.R, *E.Region, *E.On));
  }

  void working(const Region &R) {
    addTable(To, "Work", workTable(R));
    Whole.forEachDevice(To.out(), [&](const Outline &Regions) {
      const Entry &E = Regions.of(R);
      if (!E.On || !mayRunOnDevice(E.Judgement))
        return;
      addTerms(To, *E.On);
      if (!E.On->Curve.empty())
        writeCurves(To.out(), E);
    });
  }

  const Report &Whole;
  HtmlPage &To;
  uint64_t Start;
  llvm::StringMap<const Function *> Calls;
};

} // namespace

void writeBestRegions(const Report &Whole, const Outline &Regions, HtmlPage &To) {
  if (Regions.candidates().empty())
    return;
  To.heading(Regions.candidates().size() > BestRegions ? "The regions that matter most"
                                                       : "Regions, best first");
  To.out() << R"(<div class="scroll"><table class="figures">)";
  writeHead(To.out(), /*Sortable=*/false);
  for (const Entry &E : Regions.candidates().take_front(BestRegions)) {
    const size_t Index = Whole.indexOf(E);
    writeRow(E, Index,
             llvm::formatv(R"(<a href="#r{0}">{1}</a>)", Index, escape(place(E.Region->Where))),
             /*WithFigures=*/true, To);
  }
  To.out() << "</table></div>\n";
}

void writeRegions(const Report &Whole, HtmlPage &To) {
  llvm::raw_ostream &OS = To.out();
  OS << R"(<p class="scripted"><label>Filter <input id="filter" type="search" )"
        R"(placeholder="file, function or verdict"></label> )"
        R"(<label><input id="inner" type="checkbox"> inner loops too</label> )"
        R"(<span id="shown" class="quiet" role="status"></span></p>)"
     << llvm::formatv(R"(<div class="scroll"><table id="table" class="figures" data-first="{0}">)",
                      FirstRows);
  writeHead(OS, /*Sortable=*/true);
  Details Unfolded(Whole, To);
  for (const auto &[Index, E] : llvm::enumerate(Whole.regions().all())) {
    const bool Inner = E.Plays == Entry::Role::Within;
    OS << "<tbody id=\"r" << Index << '"' << (Inner ? " class=\"inner\"" : "")
       << (Inner || Index >= FirstRows ? " hidden>" : ">");
    writeRow(E, Index,
             "<button aria-expanded=\"false\">" + escape(place(E.Region->Where)) + "</button>",
             Index < FirstRows, To);
    OS << R"(<tr class="details" hidden><td colspan="9"><noscript><div>)";
    Unfolded.write(E);
    OS << "</div></noscript></td></tr></tbody>\n";
  }
  OS << R"(</table></div><p class="scripted"><button id="more" hidden>Show more</button></p>)"
     << '\n';
}

} // namespace offload::report::html
