//===- Html.cpp - The report as one file that works offline ---------------===//
//
// Everything is in the markup; report.js only sorts, filters, unfolds and swaps
// figures. The page's policy forbids every request and every other script.
//
// What starts folded away stands in <noscript>. A browser with scripts keeps
// that as text until report.js needs it, so a large page opens quickly.
//
//===----------------------------------------------------------------------===//

#include "analyzer/report/AsWritten.h"
#include "analyzer/report/Formats.h"
#include "analyzer/report/Sections.h"
#include "analyzer/report/Tables.h"
#include "analyzer/report/Wording.h"
#include "analyzer/report/html/Charts.h"
#include "analyzer/report/html/Parts.h"

#include "HtmlAssets.h"

#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"

namespace offload::report {
namespace html {

using namespace result;

Report::Report(const Result &R) : R(R), Files(R), Lines(R, Files) {
  for (size_t Device = 0; Device < std::max<size_t>(R.Devices.size(), 1); ++Device)
    ByDevice.emplace_back(R, Device);
}

void Report::forEachDevice(llvm::raw_ostream &OS,
                           llvm::function_ref<void(const Outline &)> Write) const {
  for (const auto &[Index, Regions] : llvm::enumerate(ByDevice)) {
    OS << "<div data-device=\"" << Index << (Index == 0 ? "\">" : "\" hidden>");
    Write(Regions);
    OS << "</div>";
  }
}

namespace {

constexpr size_t TopFindings = 3, TopGaps = 5, MaxCurves = 4, MaxCalls = 30;
/// Findings past this many start folded away.
constexpr size_t OpenFindings = 50;

/// The time as it is and after offloading: the plan's, else that of the regions that matter.
void writeBeforeAndAfter(const Outline &Regions, HtmlPage &To) {
  if (const Plan *P = Regions.bestPlan()) {
    To.heading("Time of '" + P->Root + "'");
    writeBars(To.out(), {{"now", *P->TimeNow},
                         {"after offloading", *P->TimeAfter - P->MovedTimeAfter, P->TransferTime, 0,
                          P->MovedTimeAfter - P->TransferTime}});
    return;
  }
  Bar Now{"on the host"}, After{"offloaded"};
  std::vector<std::string> Places;
  for (const Region *R : deviceBound(Regions))
    if (const Times *T = Regions.of(*R).times()) {
      Now.Host += launchesOf(*R) * T->Host;
      After.Copies += launchesOf(*R) * T->Transfer;
      After.Launch += launchesOf(*R) * T->Overhead;
      After.Kernel += launchesOf(*R) * T->Kernel;
      Places.push_back(place(R->Where));
    }
  if (Places.empty())
    return;
  To.heading("Time of " + (Places.size() <= 2 ? listed(Places) : counted(Places.size(), "region")) +
             ", with copies for every launch");
  writeBars(To.out(), {Now, After});
}

std::string whyUnpriced(const Entry &E) {
  const Figure Bytes = E.Region->BytesIn + E.Region->BytesOut;
  if (Bytes.Exactness == Bound::Unknown && !Bytes.Reasons.empty())
    return Bytes.Reasons.front().Text;
  if (const std::vector<std::string> Sizes = unboundSizes(*E.Region); !Sizes.empty())
    return "the source does not settle its size; run again with " + paramsFor(Sizes);
  return E.On && !E.On->WhyNoTime.empty() ? E.On->WhyNoTime : "its work is not known";
}

class Document {
public:
  Document(const Result &R, llvm::raw_ostream &OS)
      : R(R), OS(OS), Whole(R), To(Whole.Files, Whole.Lines, OS), Ranked(rankFindings(R)) {}

  void write() {
    struct Section {
      const char *Id, *Title;
      bool Present;
      void (Document::*Write)();
    };
    const Section Sections[] = {
        {"summary", "Summary", true, &Document::summary},
        {"plan", "Plan", !R.Plans.empty(), &Document::plans},
        {"findings", "Findings", !R.Findings.empty(), &Document::findings},
        {"regions", "Regions", !R.Regions.empty(), &Document::regions},
        {"charts", "Charts", !R.Regions.empty() && !R.Devices.empty(), &Document::charts},
        {"source", "Source", !R.Sources.empty(), &Document::source},
        {"about", "About", true, &Document::about}};
    head();
    OS << "<header><h1>Offload estimate</h1><nav>";
    for (const Section &Part : Sections)
      if (Part.Present)
        OS << "<a href=\"#" << Part.Id << "\">" << Part.Title << "</a> ";
    OS << "</nav>";
    controls();
    OS << "</header>\n<main>\n";
    writePatterns(OS);
    for (const Section &Part : Sections)
      if (Part.Present) {
        OS << "<section id=\"" << Part.Id << "\"><h2>" << Part.Title << "</h2>\n";
        (this->*Part.Write)();
        OS << "</section>\n";
      }
    OS << "</main>\n<script id=\"data\" type=\"application/json\">";
    writeFigureData(Whole, OS);
    OS << "</script>\n<script>" << Script << "</script>\n</body></html>\n";
  }

private:
  void head() {
    const std::string Digest =
        llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef<uint8_t>(Script)));
    OS << "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
       << R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; )"
       << "style-src 'unsafe-inline'; script-src 'sha256-" << Digest << "'\">\n"
       << R"(<meta name="viewport" content="width=device-width, initial-scale=1">)"
       << R"(<link rel="icon" href="data:,"><title>Offload estimate)"
       << (R.Sources.size() == 1 ? ": " + escape(R.Sources.front().File) : "")
       << "</title>\n<style>" << Style << "</style>\n"
       << "<noscript><style>.scripted{display:none}#table tbody{display:table-row-group}"
          "#table .details{display:table-row}</style></noscript>\n</head><body>\n";
  }

  void controls() {
    OS << R"(<div class="scripted controls"><label)" << (R.Devices.empty() ? " hidden" : "")
       << R"(>Device <select id="device" autocomplete="off">)";
    for (const Machine &Device : R.Devices)
      OS << "<option>" << escape(Device.Name) << "</option>";
    OS << R"(</select></label><span id="sizing" hidden><label>Size )"
          R"(<select id="size-name" aria-label="Size to vary" autocomplete="off"></select></label> )"
          R"(<input id="size" type="range" min="0" aria-label="Size" autocomplete="off"> )"
          R"(<output id="size-value" for="size"></output></span></div>)"
          R"(<p id="resized" class="quiet" hidden>The tables of regions follow this size, except for )"
          R"(rows in italics. Sentences and details keep the analysed sizes.</p>)";
  }

  void summary() {
    Whole.forEachDevice(OS, [&](const Outline &Regions) {
      OS << "<p class=\"verdict\">" << To.said(overallVerdict(R, Regions)) << "</p>";
      To.paragraph({setting(R, Regions), Tone::Quiet});
      writeBeforeAndAfter(Regions, To);
      writeBestRegions(Whole, Regions, To);
    });
    addTimeAsWritten(To, R, MaxCalls);
    if (!Ranked.empty()) {
      To.heading(Ranked.size() > TopFindings ? "The first of " + findingCounts(Ranked)
                                             : findingCounts(Ranked));
      OS << "<ul>";
      for (const Finding *Found : llvm::ArrayRef(Ranked).take_front(TopFindings))
        OS << "<li>" << To.said(Found->Where) << ": " << HtmlPage::claim(*Found) << " <a href=\"#f"
           << Found - R.Findings.data() << "\">details</a></li>";
      OS << "</ul>\n";
    }
    unpriced();
  }

  void unpriced() {
    std::vector<Phrase> Gaps;
    size_t Count = 0;
    for (const Entry &E : Whole.regions().candidates())
      if (!E.times() && mayRunOnDevice(E.Judgement) && ++Count <= TopGaps)
        Gaps.emplace_back(Remark{E.Region->Where, subjectOf(*E.Region) + ": " + whyUnpriced(E)});
    if (Count > TopGaps)
      Gaps.emplace_back("and " + counted(Count - TopGaps, "more region"));
    if (!R.FailedFiles.empty())
      Gaps.emplace_back(counted(R.FailedFiles.size(), "file") +
                        " could not be analysed in full; see About");
    if (Gaps.empty())
      return;
    To.heading("What could not be priced");
    To.list(Gaps);
  }

  void plans() {
    for (const Plan &Program : R.Plans)
      addPlan(To, Program, Whole.regions(), SIZE_MAX);
  }

  void findings() {
    for (const auto &[Rank, Found] : llvm::enumerate(Ranked)) {
      if (Rank == OpenFindings)
        OS << "<details><summary>" << counted(Ranked.size() - Rank, "more finding")
           << "</summary><noscript>";
      OS << "<article id=\"f" << Found - R.Findings.data() << "\">";
      To.finding(*Found);
      OS << "</article>\n";
    }
    OS << (Ranked.size() > OpenFindings ? "</noscript></details>" : "");
  }

  void regions() {
    To.paragraph(
        {"A region is a loop nest or a kernel. Figures are for one run of it, the device's time "
         "includes its copies, and a speed-up below 1x is a loss. Open a row for the working.",
         Tone::Quiet});
    writeRegions(Whole, To);
    addWholeCalls(To, R, MaxCalls);
  }

  void figure(llvm::StringRef Title, llvm::StringRef Reading, llvm::function_ref<void()> Draw) {
    OS << "<figure><h3>" << Title << "</h3>";
    Draw();
    OS << "<figcaption class=\"quiet\">" << Reading << "</figcaption></figure>\n";
  }

  void curves(const Outline &Regions) {
    std::vector<Entry> Curved;
    for (const Entry &E : Regions.candidates())
      if (E.On && !E.On->Curve.empty() && mayRunOnDevice(E.Judgement) &&
          Curved.size() < MaxCurves &&
          (Curved.empty() || Curved.front().Region->MainSize == E.Region->MainSize))
        Curved.push_back(E);
    if (!Curved.empty())
      writeCurves(OS, Curved);
  }

  void devices() {
    const std::vector<DeviceTotal> Totals =
        rankDevices(deviceBound(Whole.regions()), /*AllLaunches=*/true);
    std::vector<Bar> Bars;
    for (const DeviceTotal &Total : Totals)
      if (Total.WhyNoTime.empty())
        Bars.push_back(Bar::of(Total.Device, Total.Time));
    if (Bars.empty()) {
      To.paragraph("No region that could be offloaded has a time.");
      return;
    }
    Bars.push_back({R.Host.Name, Totals.front().Time.Host});
    writeBars(OS, Bars);
    To.table(devicesTable(Totals, R.Baseline));
  }

  void charts() {
    OS << "<div class=\"charts\">";
    const auto HasCurve = [](const Entry &E) {
      return mayRunOnDevice(E.Judgement) &&
             llvm::any_of(E.Region->Estimates,
                          [](const Estimate &On) { return !On.Curve.empty(); });
    };
    if (llvm::any_of(Whole.regions().candidates(), HasCurve))
      figure("Speed-up against size",
             "Above the break-even line, one launch with its copies beats the host.",
             [&] { Whole.forEachDevice(OS, [&](const Outline &Regions) { curves(Regions); }); });
    figure(
        "Roofline",
        "A kernel under the slope waits for memory, one under a flat roof for arithmetic, and one "
        "far below both for something else, such as its launch.",
        [&] {
          Whole.forEachDevice(OS, [&](const Outline &Regions) {
            writeRoofline(OS, *Regions.device(), Regions.candidates());
          });
        });
    figure("Devices side by side",
           "All launches of the regions that matter, each with its own copies.",
           [&] { devices(); });
    OS << "</div>";
  }

  void source() { writeSources(Whole, To); }

  void machine(const Machine &Used) {
    Table Cells{{{"figure"}, {"value"}, {"source"}}};
    for (const Machine::Fact &Fact : Used.Facts)
      Cells.Rows.push_back({{Fact.Name, Tone::Code}, Fact.Value, Fact.Source});
    if (Cells.Rows.empty())
      return;
    OS << "<details><summary>Figures used for " << escape(Used.Name) << "</summary>";
    To.table(Cells);
    OS << "</details>\n";
  }

  void about() {
    To.paragraph(
        "Estimated from the source by offload-estimate " + R.ToolVersion +
        "; nothing was run. Bytes are exact under the listed assumptions, unless they say "
        "\"at most\". Times come from a model of the device and the host. 1 MB is 1,000,000 "
        "bytes.");
    for (const Machine &Device : R.Devices)
      machine(Device);
    machine(R.Host);
    addUnknownReasons(To, R, SIZE_MAX);
    addNotes(To, R);
  }

  const Result &R;
  llvm::raw_ostream &OS;
  Report Whole;
  HtmlPage To;
  std::vector<const Finding *> Ranked;
};

} // namespace
} // namespace html

void writeHtml(const result::Result &R, llvm::raw_ostream &OS) { html::Document(R, OS).write(); }

} // namespace offload::report
