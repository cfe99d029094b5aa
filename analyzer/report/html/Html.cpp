//===- Html.cpp - The report as one file that works offline ---------------===//
//
// Everything is in the markup; report.js only sorts, filters, unfolds and swaps
// one state (States.h) for another, which waits in a <template>. The page's
// policy forbids every request and every other script.
//
// What starts folded away stands in <noscript>. A browser with scripts keeps
// that as text until report.js needs it, so a large page opens quickly.
//
//===----------------------------------------------------------------------===//

#include "analyzer/report/Formats.h"
#include "analyzer/report/Sections.h"
#include "analyzer/report/Wording.h"
#include "analyzer/report/html/Charts.h"
#include "analyzer/report/html/Parts.h"

#include "HtmlAssets.h"

#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"

namespace offload::report {
namespace html {
namespace {

using namespace result;

constexpr size_t MaxCurves = 4, MaxCalls = 30;
/// Findings past this many start folded away.
constexpr size_t OpenFindings = 50;
/// For the details of the regions, in all states together.
constexpr uint64_t DetailBytes = 4'000'000;

/// The sections that depend on the device and the size.
class StateWriter {
public:
  StateWriter(const States &All, const State &Shown, HtmlPage &To)
      : All(All), Shown(Shown), R(Shown.Run), To(To), OS(To.out()) {
    for (const RegionShare &Row : Shown.Ranked.Rows)
      if (const Entry &E = *Row.Subject;
          E.Plays == Entry::Role::Candidate && E.On && mayRunOnDevice(E.Judgement))
        OnDevice.push_back(E);
    for (const Entry &E : OnDevice)
      if (E.On->Curve.size() > 1 && Curved.size() < MaxCurves &&
          (Curved.empty() || Curved.front().Region->MainSize == E.Region->MainSize))
        Curved.push_back(E);
  }

  struct Section {
    const char *Id, *Title;
    bool Present;
    void (StateWriter::*Write)();
  };

  std::array<Section, 6> sections() const {
    return {{{"summary", "Summary", true, &StateWriter::summary},
             {"findings", "Findings", !R.Findings.empty(), &StateWriter::findings},
             {"regions", "Regions", !R.Regions.empty(), &StateWriter::regions},
             {"plan", "Plan", !R.Plans.empty(), &StateWriter::plans},
             {"charts", "Charts", !Curved.empty() || hasRoofline(), &StateWriter::charts},
             {"about", "About", true, &StateWriter::about}}};
  }

  void write() {
    for (const Section &Part : sections())
      if (Part.Present) {
        OS << "<section id=\"" << Part.Id << "\"><h2>" << Part.Title << "</h2>\n";
        (this->*Part.Write)();
        OS << "</section>\n";
      }
  }

private:
  void summary() { writeSummary(All, Shown, To); }

  void plans() {
    for (const Plan &Program : R.Plans)
      addPlan(To, Program, Shown.Regions, SIZE_MAX);
  }

  void findings() {
    const std::vector<const Finding *> Ranked = rankFindings(R);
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
    writeRegions(Shown, DetailBytes / All.All.size(), To);
    addWholeCalls(To, R, MaxCalls);
  }

  void figure(llvm::StringRef Title, llvm::StringRef Reading, llvm::function_ref<void()> Draw) {
    OS << "<figure><h3>" << Title << "</h3>";
    Draw();
    OS << "<figcaption class=\"quiet\">" << Reading << "</figcaption></figure>\n";
  }

  bool hasRoofline() const {
    return Shown.Regions.device() && llvm::any_of(OnDevice, isUnderRoofs);
  }

  void charts() {
    OS << "<div class=\"charts\">";
    if (!Curved.empty())
      figure("Speed-up against size",
             "Each curve is one region alone, at other values of its own size. Above the "
             "break-even line, one launch with its copies beats all the host's cores.",
             [&] { writeCurves(OS, Curved); });
    if (hasRoofline())
      figure("Roofline",
             "A kernel under the slope waits for memory, one under a flat roof for arithmetic, and "
             "one far below both for something else, such as its launch.",
             [&] { writeRoofline(OS, *Shown.Regions.device(), OnDevice); });
    OS << "</div>";
  }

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
        "Estimated from the source by offload-estimate " + All.Asked.ToolVersion +
        "; nothing was run. Bytes are exact under the listed assumptions, unless they say "
        "\"at most\". Times come from a model of the device and the host. 1 MB is 1,000,000 "
        "bytes.");
    if (All.Devices.size() < All.Asked.Devices.size())
      To.paragraph("This result was saved with the whole analysis of its first device only. "
                   "Analyse the program again to choose among its devices here.");
    for (const Machine &Device : R.Devices)
      machine(Device);
    machine(R.Host);
    addUnknownReasons(To, R, SIZE_MAX);
    addNotes(To, R);
  }

  const States &All;
  const State &Shown;
  const Result &R;
  HtmlPage &To;
  llvm::raw_ostream &OS;
  std::vector<Entry> OnDevice, Curved; ///< Candidates, the largest share first.
};

void writeHead(const Result &R, llvm::raw_ostream &OS) {
  const std::string Digest =
      llvm::encodeBase64(llvm::SHA256::hash(llvm::arrayRefFromStringRef<uint8_t>(Script)));
  OS << "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
     << R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; )"
     << "style-src 'unsafe-inline'; script-src 'sha256-" << Digest << "'\">\n"
     << R"(<meta name="viewport" content="width=device-width, initial-scale=1">)"
     << R"(<link rel="icon" href="data:,"><title>Offload estimate)"
     << (R.Sources.size() == 1 ? ": " + escape(R.Sources.front().File) : "") << "</title>\n<style>"
     << Style << "</style>\n"
     << "<noscript><style>.scripted{display:none}#table tbody,tbody.rest{display:table-row-group}"
        "#table .details{display:table-row}</style></noscript>\n</head><body>\n";
}

/// A control is written only if it offers a choice.
void writeControls(const States &All, llvm::raw_ostream &OS) {
  OS << R"(<div class="scripted controls">)";
  if (All.Devices.size() > 1) {
    OS << R"(<label>Device <select id="device" autocomplete="off">)";
    for (const size_t Device : All.Devices)
      OS << "<option value=\"" << Device << "\">" << escape(All.Asked.Devices[Device].Name)
         << "</option>";
    OS << "</select></label>";
  }
  if (All.Sizes.size() > 1) {
    OS << R"(<label>Size <select id="size" autocomplete="off">)";
    for (const auto &[Index, Size] : llvm::enumerate(All.Sizes))
      OS << "<option value=\"" << Index << (Index == All.All.front().Size ? "\" selected>" : "\">")
         << escape(Size) << "</option>";
    OS << "</select></label>";
  }
  OS << "</div>";
}

void writePage(const States &All, llvm::raw_ostream &OS) {
  const Sources Files(All.Asked);
  ShownLines Lines(All.Asked, Files);
  for (const State &Shown : All.All)
    Lines.showPlacesOf(Shown.Run);
  HtmlPage To(Files, Lines, OS);

  writeHead(All.Asked, OS);
  OS << "<header><h1>Offload estimate</h1><nav>";
  for (const StateWriter::Section &Part : StateWriter(All, All.All.front(), To).sections())
    OS << "<a href=\"#" << Part.Id << (Part.Present ? "\">" : "\" hidden>") << Part.Title
       << "</a> ";
  OS << (All.Asked.Sources.empty() ? "" : R"(<a href="#source">Source</a>)") << "</nav>";
  writeControls(All, OS);
  OS << "</header>\n<main>\n";
  writePatterns(OS);
  for (const auto &[Index, Shown] : llvm::enumerate(All.All)) {
    OS << (Index == 0 ? "<div id=\"state\"" : "<template") << " data-state=\"" << Shown.key()
       << "\">";
    StateWriter(All, Shown, To).write();
    OS << (Index == 0 ? "</div>\n" : "</template>\n");
  }
  if (!All.Asked.Sources.empty()) {
    OS << "<section id=\"source\"><h2>Source</h2>\n";
    writeSources(All, Files, Lines, To);
    OS << "</section>\n";
  }
  OS << "</main>\n<script>" << Script << "</script>\n</body></html>\n";
}

} // namespace
} // namespace html

void writeHtml(const result::Result &R, const result::Variants &Others, llvm::raw_ostream &OS) {
  html::writePage(html::States(R, Others), OS);
}

} // namespace offload::report
