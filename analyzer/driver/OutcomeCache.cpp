#include "analyzer/driver/OutcomeCache.h"

#include "analyzer/driver/Installation.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/program/Digest.h"
#include "analyzer/result/Json.h"
#include "costmodel/Database.h"

namespace offload::driver {

namespace {

/// Every shipped description, and each of the user's that has a say. Nothing for a name that is
/// not simply a file's, such as a PCI address.
std::optional<std::set<std::string>> machineFiles(const Settings &With) {
  std::set<std::string> Files{With.Timings};
  std::error_code Failure;
  for (llvm::sys::fs::recursive_directory_iterator It(devicesDirectory(), Failure), End; It != End;
       It.increment(Failure))
    Files.insert(It->path());

  std::vector<std::string> Names = With.Devices;
  llvm::append_values(Names, With.Host, With.Baseline, With.Toolchain);
  llvm::erase(Names, "");
  for (const std::string &Name : Names) {
    const auto Found =
        llvm::expectedToOptional(costmodel::Database(devicesDirectory()).describe(Name));
    if (!Found)
      return std::nullopt;
    Files.insert(Name);
    for (const costmodel::Figure &Figure : Found->Figures)
      Files.insert(Figure.File);
  }
  return Files;
}

} // namespace

std::optional<std::string> settingsKey(const Settings &With) {
  const auto Machines = With.DumpEffects ? std::nullopt : machineFiles(With);
  if (!Machines)
    return std::nullopt;
  std::string Descriptions;
  for (const std::string &File : *Machines) {
    // Reading a pipe here would leave nothing for the analysis.
    if (bool Other = false; !llvm::sys::fs::is_other(File, Other) && Other)
      return std::nullopt;
    if (const auto Text = llvm::MemoryBuffer::getFile(File))
      Descriptions += program::digest({File, (*Text)->getBuffer()});
  }
  return program::digest({buildIdentity(), With.Fingerprint, Descriptions});
}

// The content is each warning and then the result's JSON, with a zero byte between two.

std::optional<Outcome> findOutcome(const program::Cache &Cache, llvm::StringRef Key) {
  const std::optional<program::Cache::Entry> Entry = Cache.find(Key);
  if (!Entry || !program::EvidenceChecker(sourceFileSystem()).stillHolds(Entry->Evidence))
    return std::nullopt;
  llvm::SmallVector<llvm::StringRef> Pieces;
  Entry->Content.split(Pieces, '\0');
  auto Report = llvm::expectedToOptional(result::readJson(Pieces.pop_back_val()));
  if (!Report)
    return std::nullopt;
  return Outcome{std::move(*Report), {Pieces.begin(), Pieces.end()}};
}

size_t storeOutcome(const program::Cache &Cache, llvm::StringRef Key, const Outcome &Done) {
  std::string Content;
  llvm::raw_string_ostream Out(Content);
  for (const std::string &Warning : Done.Warnings)
    Out << Warning << '\0';
  result::writeJson(Done.Report, Out);
  // JSON has put this character for text that is not UTF-8, and could not give that back.
  if (llvm::StringRef(Content).contains("\uFFFD"))
    return 0;

  std::set<llvm::StringRef> Quoted;
  for (const result::Finding &Found : Done.Report.Findings) {
    Quoted.insert(Found.Where.File);
    if (Found.Repair)
      for (const result::Edit &Edit : Found.Repair->Edits)
        Quoted.insert(Edit.Where.File);
  }
  program::RecordingFileSystem Recorder(sourceFileSystem());
  for (const llvm::StringRef File : Quoted)
    std::ignore = Recorder.getBufferForFile(File);
  Cache.store(Key, Recorder.evidence(), Content);
  return Content.size();
}

} // namespace offload::driver
