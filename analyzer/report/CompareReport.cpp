//===- CompareReport.cpp - Saying what changed ----------------------------===//

#include "analyzer/report/Compare.h"
#include "analyzer/report/Formats.h"
#include "analyzer/report/Tables.h"
#include "analyzer/report/Wording.h"
#include "analyzer/result/Json.h"

namespace offload::report {
namespace {

using namespace result;
using llvm::json::Array;
using llvm::json::Object;

/// These keep a review's comment to what a reviewer will read. --all lifts them.
constexpr size_t MaxFindings = 10, MaxRows = 12, MaxFormula = 40;

std::string shortened(const std::string &Formula, bool All) {
  if (All || Formula.size() <= MaxFormula)
    return Formula;
  const size_t Cut = llvm::StringRef(Formula).take_front(MaxFormula).find_last_of(" *+(");
  return Formula.substr(0, Cut == std::string::npos ? 0 : Cut) + " ...";
}

std::string coverageOf(const Comparison &C) {
  const auto Share = [](const Coverage &Seen, llvm::StringRef One, llvm::StringRef Several) {
    return llvm::formatv("{0} of {1} changed {2}", Seen.Judged, Seen.Changed,
                         Seen.Changed == 1 ? One : Several)
        .str();
  };
  if (llvm::none_of(C.After->Regions, std::mem_fn(&Region::Offloaded)) &&
      C.After->Operations.empty() && C.Kernels.Changed + C.Copies.Changed == 0)
    return "No kernel or copy was found, so none was judged.";
  return "Judged " + Share(C.Kernels, "kernel", "kernels") + " and " +
         Share(C.Copies, "copy", "copies") + ".";
}

Phrase labelOf(Trend Trend) {
  constexpr std::array Labels = {"better", "changed", "worse", "regression"};
  constexpr std::array Tones = {Tone::Good, Tone::Plain, Tone::Doubt, Tone::Bad};
  return {Labels[static_cast<size_t>(Trend)], Tones[static_cast<size_t>(Trend)]};
}

Phrase summary(const Comparison &C) {
  std::vector<std::string> Parts;
  const auto Add = [&](size_t Count, llvm::StringRef Noun) {
    if (Count > 0)
      Parts.push_back(counted(Count, Noun));
  };
  Add(C.NewFindings.size(), "new finding");
  Add(C.FixedFindings.size(), "fixed finding");
  Add(C.Changes.size(), "changed figure");
  Add(C.AddedRegions.size(), "new region");
  Add(C.RemovedRegions.size(), "removed region");
  if (Parts.empty())
    return {"No regression was seen, but not all of the change could be followed. " + coverageOf(C),
            Tone::Doubt};
  if (C.regressions() == 0)
    return "No regression: " + listed(Parts) + ". " + coverageOf(C);
  return {counted(C.regressions(), "regression") + ", among " + listed(Parts) + ". " +
              coverageOf(C),
          Tone::Bad};
}

std::string changeOf(std::optional<double> Ratio) {
  if (!Ratio)
    return "";
  if (*Ratio >= 2)
    return factor(*Ratio);
  return (*Ratio < 1 ? "down " : "up ") + percent(std::abs(*Ratio - 1));
}

Table changesTable(const Comparison &C, bool All) {
  Table Cells{{{"where"},
               {"what"},
               {"figure"},
               {"before", true},
               {"after", true},
               {"by", true},
               {"verdict"}}};
  for (const Change &Item : C.Changes)
    Cells.Rows.push_back({Item.Where,
                          Item.Subject,
                          Item.What,
                          {shortened(Item.Before, All), Tone::Code},
                          {shortened(Item.After, All), Tone::Code},
                          changeOf(Item.Ratio),
                          labelOf(Item.Kind)});
  return Cells;
}

Table fixedTable(const Comparison &C) {
  Table Cells{{{"was at"}, {"finding"}, {"message"}}};
  for (const Finding *F : C.FixedFindings)
    Cells.Rows.push_back({F->Where, {F->Name, Tone::Code}, F->Message});
  return Cells;
}

Table regionsTable(llvm::ArrayRef<const Region *> Regions, bool All) {
  const auto Bytes = [&](const Figure &Amount) {
    Phrase Said = bytesOf(Amount);
    Said.Text = shortened(Said.Text, All);
    return Said;
  };
  Table Cells{{{"where"}, {"what"}, {"in", true}, {"out", true}, {"verdict"}}};
  for (const Region *R : Regions)
    Cells.Rows.push_back({R->Where, subjectOf(*R), Bytes(R->BytesIn), Bytes(R->BytesOut),
                          report::labelOf(verdictOf(*R, firstEstimate(*R)))});
  return Cells;
}

void tell(const Comparison &C, bool All, Page &To) {
  if (C.empty()) {
    To.paragraph("No change in offloading: the same findings, bytes, launches and parallelism" +
                 (C.Caveats.empty() ? "." : " (" + llvm::join(C.Caveats, "; ") + ").") + " " +
                 coverageOf(C));
    return;
  }
  To.paragraph(summary(C));
  if (!C.NewFindings.empty())
    To.heading("New findings");
  const size_t Findings = All ? SIZE_MAX : MaxFindings;
  for (const Finding *F : llvm::ArrayRef(C.NewFindings).take_front(Findings))
    To.finding(*F);
  addRemainder(To, C.NewFindings.size(), Findings);

  const size_t Rows = All ? SIZE_MAX : MaxRows;
  addCutTable(To, &Page::heading, "Changes", changesTable(C, All), Rows);
  addCutTable(To, &Page::heading, "Fixed findings", fixedTable(C), Rows);
  addCutTable(To, &Page::heading, "New regions", regionsTable(C.AddedRegions, All), Rows);
  addCutTable(To, &Page::heading, "Removed regions", regionsTable(C.RemovedRegions, All), Rows);
  if (!C.Caveats.empty()) {
    To.heading("Notes");
    To.list(std::vector<Phrase>(C.Caveats.begin(), C.Caveats.end()));
  }
}

Object placed(const Location &Where, Object Fields) {
  Fields["file"] = validText(Where.File);
  Fields["line"] = Where.Line;
  return Fields;
}

Array toJson(llvm::ArrayRef<const Finding *> Findings) {
  Array List;
  for (const Finding *F : Findings)
    List.push_back(placed(F->Where, Object{{"name", validText(F->Name)},
                                           {"severity", nameOf(F->Level)},
                                           {"message", validText(F->Message)},
                                           {"cost", validText(costOf(*F))}}));
  return List;
}

Array toJson(llvm::ArrayRef<const Region *> Regions) {
  Array List;
  for (const Region *R : Regions)
    List.push_back(placed(R->Where, Object{{"id", validText(R->Id)}}));
  return List;
}

Object toJson(const Comparison &C) {
  Array Changes, Caveats;
  for (const Change &Item : C.Changes)
    Changes.push_back(placed(Item.Where, Object{{"subject", validText(Item.Subject)},
                                                {"figure", Item.What},
                                                {"before", validText(Item.Before)},
                                                {"after", validText(Item.After)},
                                                {"ratio", Item.Ratio},
                                                {"verdict", labelOf(Item.Kind).Text}}));
  for (const std::string &Caveat : C.Caveats)
    Caveats.push_back(validText(Caveat));
  return Object{{"schema", SchemaVersion},
                {"regressions", C.regressions()},
                {"kernels", Object{{"changed", C.Kernels.Changed}, {"judged", C.Kernels.Judged}}},
                {"copies", Object{{"changed", C.Copies.Changed}, {"judged", C.Copies.Judged}}},
                {"new_findings", toJson(C.NewFindings)},
                {"fixed_findings", toJson(C.FixedFindings)},
                {"changes", std::move(Changes)},
                {"added_regions", toJson(C.AddedRegions)},
                {"removed_regions", toJson(C.RemovedRegions)},
                {"notes", std::move(Caveats)}};
}

} // namespace

llvm::Error render(const Comparison &C, const Options &How, llvm::raw_ostream &OS) {
  switch (How.As) {
  case Format::Text:
  case Format::Markdown: {
    const Sources Files(*C.After);
    tell(C, How.All, *pageFor(How, Files, OS));
    break;
  }
  case Format::Json:
    OS << llvm::formatv("{0:1}\n", llvm::json::Value(toJson(C)));
    break;
  case Format::Sarif:
    writeSarif(*C.After, C.NewFindings, OS);
    break;
  case Format::CodeQuality:
    writeCodeQuality(*C.After, C.NewFindings, OS);
    break;
  case Format::Html:
  case Format::Csv:
    return llvm::createStringError(
        "a comparison is written as text, markdown, json, sarif or codequality");
  }
  return llvm::Error::success();
}

} // namespace offload::report
