#include "analyzer/driver/OutcomeCache.h"

#include "analyzer/driver/Installation.h"
#include "analyzer/program/Digest.h"
#include "analyzer/result/Packed.h"
#include "costmodel/Database.h"

namespace offload::driver {

namespace {

/// Every shipped description, and each of the user's that has a say. Nothing for a name that is
/// not simply a file's, such as a PCI address.
std::optional<std::set<std::string>> machineFiles(const Settings &Config) {
  std::set<std::string> Files{Config.Timings, Config.Profile};
  std::error_code Failure;
  for (llvm::sys::fs::recursive_directory_iterator It(devicesDirectory(), Failure), End; It != End;
       It.increment(Failure))
    Files.insert(It->path());

  std::vector<std::string> Names = Config.Devices;
  llvm::append_values(Names, Config.Host, Config.Baseline, Config.Toolchain);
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

std::optional<std::string> settingsKey(const Settings &Config) {
  const auto Machines = Config.DumpEffects ? std::nullopt : machineFiles(Config);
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
  return program::digest({buildIdentity(), Config.Fingerprint, Descriptions});
}

static void members(auto &Io, Outcome &It) { Io(It.Report, It.Warnings, It.OnlyForecast); }

std::optional<Outcome> findOutcome(const program::Cache &Cache, llvm::StringRef Key) {
  const std::optional<program::Cache::Entry> Entry = Cache.find(Key);
  return Entry ? unpack<Outcome>(Entry->Content) : std::nullopt;
}

size_t storeOutcome(const program::Cache &Cache, llvm::StringRef Key, const Outcome &Done) {
  const std::string Content = pack(Done);
  Cache.store(Key, /*Dependencies=*/"", Content);
  return Content.size();
}

} // namespace offload::driver
