#include "analyzer/driver/DevicesCommand.h"

#include "analyzer/driver/Installation.h"
#include "analyzer/driver/Output.h"
#include "costmodel/Fields.h"
#include "costmodel/Pci.h"

namespace offload::driver {
namespace {

using namespace costmodel;
using Kind = DescriptionKind;
using Row = std::vector<std::string>;

void printTable(llvm::ArrayRef<Row> Rows, llvm::raw_ostream &OS) {
  std::vector<size_t> Widths(Rows.front().size());
  for (const Row &Cells : Rows)
    for (const auto &[Width, Cell] : llvm::zip(Widths, Cells))
      Width = std::max(Width, Cell.size());
  for (const Row &Cells : Rows) {
    for (const auto &[Width, Cell] : llvm::zip(Widths, llvm::drop_end(Cells)))
      OS << llvm::left_justify(Cell, Width + 2);
    OS << Cells.back() << '\n';
  }
}

llvm::json::Value asJson(const Description &About) {
  llvm::json::Object Figures;
  for (const Figure &Figure : About.Figures) {
    llvm::json::Object Shown{{"value", Figure.Value},
                             {"text", llvm::json::fixUTF8(Figure.Text)},
                             {"kind", spelling(Figure.From.Kind)},
                             {"source", llvm::json::fixUTF8(Figure.From.Text)}};
    if (Figure.Range)
      Shown["range"] = {Figure.Range->Low, Figure.Range->High};
    Figures[Figure.Key] = std::move(Shown);
  }
  return llvm::json::Object{{"name", llvm::json::fixUTF8(About.Name)},
                            {"kind", spelling(About.Kind)},
                            {"title", llvm::json::fixUTF8(About.Title)},
                            {"figures", std::move(Figures)}};
}

void printJson(llvm::StringRef Key, llvm::json::Value Content, llvm::raw_ostream &OS) {
  OS << llvm::formatv("{0:2}\n", llvm::json::Value(llvm::json::Object{{"schema", DeviceFormat},
                                                                      {Key, std::move(Content)}}));
}

/// The figure, marked if it is a guess.
std::string brief(const Description &About, llvm::StringRef Key) {
  const Figure *Given = About.find(Key);
  if (!Given)
    return "-";
  if (Given->Value == 0)
    return "none";
  return formatValue(Given->Value, findField(About.Kind, Key)->Unit) +
         (Given->From.Kind == SourceKind::Estimated ? "?" : "");
}

void printList(llvm::ArrayRef<Description> Entries, llvm::raw_ostream &OS) {
  std::vector<Row> Gpus = {{"GPU (--device)", "memory", "bandwidth", "FP32", "FP64", "is"}};
  std::vector<Row> Hosts = {{"host (--host)", "threads", "clock", "bandwidth", "is"}};
  std::vector<Row> Toolchains = {{"toolchain (--toolchain)", "default for", "is"}};
  for (const Description &Entry : Entries) {
    if (Entry.Kind == Kind::Gpu)
      Gpus.push_back({Entry.Name, brief(Entry, "memory.capacity"), brief(Entry, "memory.bandwidth"),
                      brief(Entry, "compute.fp32"), brief(Entry, "compute.fp64"), Entry.Title});
    else if (Entry.Kind == Kind::Host)
      Hosts.push_back({Entry.Name, brief(Entry, "compute.threads"), brief(Entry, "compute.clock"),
                       brief(Entry, "memory.bandwidth"), Entry.Title});
    else
      Toolchains.push_back({Entry.Name, llvm::join(Entry.DefaultFor, ", "), Entry.Title});
  }
  for (const std::vector<Row> *Table : {&Gpus, &Hosts, &Toolchains}) {
    printTable(*Table, OS);
    OS << '\n';
  }
  OS << "A '?' marks an estimate. 'offload-estimate devices NAME' shows every figure and its "
        "source.\n";
}

void printEntry(const Description &About, llvm::raw_ostream &OS) {
  OS << About.Name << " (" << spelling(About.Kind) << "): " << About.Title << '\n';
  if (!About.PciIds.empty())
    OS << "PCI ids: " << llvm::join(About.PciIds, ", ") << '\n';
  std::vector<Row> Rows = {{"figure", "value", "source"}};
  std::vector<std::string> Sources;
  for (const Field &Known : fieldsOf(About.Kind)) {
    const Figure *Given = About.find(Known.Key);
    if (!Given)
      continue;
    if (!llvm::is_contained(Sources, describe(Given->From)))
      Sources.push_back(describe(Given->From));
    const size_t Number = llvm::find(Sources, describe(Given->From)) - Sources.begin() + 1;
    std::string Value = Given->Text;
    if (Given->Range)
      Value += " (" + formatValue(Given->Range->Low, Known.Unit) + " to " +
               formatValue(Given->Range->High, Known.Unit) + ")";
    if (!Given->BySize.empty())
      Value += ", and at " + std::to_string(Given->BySize.size()) + " sizes";
    Rows.push_back(
        {Known.Key, Value, llvm::formatv("{0} [{1}]", spelling(Given->From.Kind), Number)});
  }
  OS << '\n';
  printTable(Rows, OS);
  OS << '\n';
  for (const auto &[Index, Text] : llvm::enumerate(Sources))
    OS << '[' << Index + 1 << "] " << Text << '\n';
}

llvm::Error listAll(const Database &Known, bool Json, llvm::raw_ostream &OS) {
  std::vector<Description> Entries;
  for (const Kind Kind : {Kind::Gpu, Kind::Host, Kind::Toolchain}) {
    auto OfKind = Known.list(Kind);
    if (!OfKind)
      return OfKind.takeError();
    llvm::append_range(Entries, *OfKind);
  }
  if (Json)
    printJson("devices", llvm::json::Array(llvm::map_range(Entries, asJson)), OS);
  else
    printList(Entries, OS);
  return llvm::Error::success();
}

llvm::Error showOne(const Database &Known, llvm::StringRef Choice, bool Json,
                    llvm::raw_ostream &OS) {
  llvm::Expected<std::string> Name = resolveGpu(Choice, Known, pciFolder());
  llvm::Expected<Description> About = Name ? Known.describe(*Name) : Name.takeError();
  if (!About)
    return About.takeError();
  if (Json)
    printJson("devices", llvm::json::Array{asJson(*About)}, OS);
  else
    printEntry(*About, OS);
  return llvm::Error::success();
}

llvm::Error showDetected(const Database &Known, bool Json, llvm::raw_ostream &OS) {
  auto Found = detectGpus(Known, pciFolder());
  if (!Found)
    return Found.takeError();
  llvm::json::Array Objects;
  std::vector<Row> Rows = {{"address", "PCI id", "device"}};
  for (const InstalledGpu &InstalledGpu : *Found) {
    Rows.push_back({InstalledGpu.Address, InstalledGpu.Id,
                    InstalledGpu.Name.empty() ? "not in the database" : InstalledGpu.Name});
    Objects.push_back(llvm::json::Object{
        {"address", InstalledGpu.Address},
        {"pci_id", InstalledGpu.Id},
        {"name", InstalledGpu.Name.empty() ? llvm::json::Value(nullptr) : InstalledGpu.Name}});
  }
  if (Json) {
    printJson("detected", std::move(Objects), OS);
  } else if (Found->empty()) {
    OS << "This machine has no GPU on its PCI bus. Estimates need none: pass --device NAME.\n";
  } else {
    printTable(Rows, OS);
    OS << "\nChoose with --device, by name or by address.\n";
  }
  return llvm::Error::success();
}

} // namespace

llvm::Expected<ExitStatus> runDevices(const Options &Asked) {
  if (Asked.Operands.size() + Asked.Detect + Asked.Schema > 1)
    return llvm::createStringError("'devices' takes one name, --detect or --schema, and no more");
  const llvm::StringRef Format = Asked.Format;
  const bool Json =
      Format.equals_insensitive("json") ||
      (Format.empty() && llvm::StringRef(Asked.OutputPath).ends_with_insensitive(".json"));
  if (!Json && !Format.empty() && !Format.equals_insensitive("text"))
    return llvm::createStringError("'devices' writes text or json, not " + Format);
  const Database Known(devicesDirectory());
  const auto Show = [&](llvm::raw_ostream &OS) {
    if (Asked.Detect)
      return showDetected(Known, Json, OS);
    return Asked.Operands.empty() ? listAll(Known, Json, OS)
                                  : showOne(Known, Asked.Operands.front(), Json, OS);
  };
  if (llvm::Error Problem = Asked.Schema ? writeBytes(Asked.OutputPath, deviceSchema())
                                         : writeOutput(Asked.OutputPath, Show))
    return Problem;
  return ExitStatus::Success;
}

} // namespace offload::driver
