//===- Csv.cpp - One row for each region and device -----------------------===//
//
// RFC 4180, with plain numbers in bytes and seconds. An empty cell is a figure
// with no value.
//
//===----------------------------------------------------------------------===//

#include "analyzer/report/Formats.h"
#include "analyzer/result/Verdict.h"

namespace offload::report {
namespace {

using namespace result;

/// Lays a row out as names and cells, so the header cannot disagree with it.
class Row {
public:
  void text(const llvm::Twine &Name, llvm::StringRef Text) {
    std::string Cell = validText(Text);
    // A spreadsheet would run such a cell as a formula, even after blanks.
    if (Text.ltrim(' ').find_first_of("=+-@\t\r\n") == 0)
      Cell.insert(0, "'");
    if (Cell.find_first_of(",;\t\"\r\n") != std::string::npos) {
      llvm::SmallVector<llvm::StringRef> Parts;
      llvm::StringRef(Cell).split(Parts, '"');
      Cell = '"' + llvm::join(Parts, "\"\"") + '"';
    }
    add(Name, std::move(Cell));
  }

  void number(llvm::StringRef Name, std::optional<double> Value) {
    add(Name, Value ? shortestDigits(*Value) : "");
  }

  void figure(llvm::StringRef Name, const Figure &F) {
    add(Name, F.Value ? toString(*F.Value) : "");
    text(Name + "_bound", nameOf(F.Exactness));
    text(Name + "_formula", F.Formula);
  }

  void add(const llvm::Twine &Name, std::string Cell) {
    Names.push_back(Name.str());
    Cells.push_back(std::move(Cell));
  }

  std::vector<std::string> Names, Cells;
};

void addEstimate(Row &To, const Estimate &On) {
  const auto Part = [&](double Times::*Member) {
    return On.Time ? std::optional((*On.Time).*Member) : std::nullopt;
  };
  To.text("device", On.Device);
  To.number("kernel_s", Part(&Times::Kernel));
  To.number("transfer_s", Part(&Times::Transfer));
  To.number("overhead_s", Part(&Times::Overhead));
  To.number("total_s", Part(&Times::Total));
  To.number("host_s", Part(&Times::Host));
  To.number("speedup", On.Time ? std::optional(On.Time->speedup()) : std::nullopt);
  To.text("bound_by", On.Time ? nameOf(On.Time->BoundBy) : "");
  To.number("occupancy", On.Threads ? std::optional(On.Threads->Share) : std::nullopt);
  To.number("break_even_size", On.PaysFrom.FromSize);
  To.number("break_even_launches", On.PaysFrom.Launches);
  To.text("why_no_time", On.WhyNoTime);
}

Row rowFor(const Region &R, const Estimate &On) {
  Row Cells;
  Cells.text("id", R.Id);
  Cells.text("parent", R.Parent);
  Cells.text("file", R.Where.File);
  Cells.add("line", std::to_string(R.Where.Line));
  Cells.text("function", R.Function);
  Cells.text("instantiation", R.Instantiation);
  Cells.text("kind", R.Kind);
  Cells.text("parallelism", nameOf(R.Parallel));
  Cells.text("verdict", nameOf(verdictOf(R, &On)));
  Cells.figure("bytes_in", R.BytesIn);
  Cells.figure("bytes_out", R.BytesOut);
  Cells.figure("bytes_total", R.BytesIn + R.BytesOut);
  Cells.figure("declared_in", R.DeclaredIn);
  Cells.figure("declared_out", R.DeclaredOut);
  Cells.figure("flops", R.Flops);
  Cells.figure("launches", R.Launches);
  Cells.text("main_size", R.MainSize);
  addEstimate(Cells, On);
  return Cells;
}

} // namespace

void writeCsv(const Result &R, llvm::raw_ostream &OS) {
  const Estimate None;
  OS << llvm::join(rowFor({}, None).Names, ",") << "\r\n";
  for (const Region &Item : R.Regions)
    for (const Estimate &On :
         Item.Estimates.empty() ? llvm::ArrayRef(None) : llvm::ArrayRef(Item.Estimates))
      OS << llvm::join(rowFor(Item, On).Cells, ",") << "\r\n";
}

} // namespace offload::report
