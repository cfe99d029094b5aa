#include "costmodel/Calibrate.h"

#include "costmodel/Fields.h"
#include "costmodel/Microbenchmarks.h"

#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Threading.h"
#include "llvm/TargetParser/Host.h"

#include <unistd.h>

namespace offload::costmodel {
namespace {

constexpr size_t MiB = size_t{1} << 20;

class FileWriter {
public:
  explicit FileWriter(std::string &Text) : OS(Text) {}

  void header(llvm::StringRef Name, unsigned Threads) {
    OS << llvm::formatv("format: {0}\nkind: host\nname: {1}\ntitle: {2}, {3} threads\n",
                        DeviceFormat, llvm::json::Value(llvm::json::fixUTF8(Name)),
                        llvm::sys::getHostCPUName(), Threads);
  }

  void figure(const llvm::Twine &Key, double Value, llvm::StringRef From = "calibration") {
    const Field &Known = *findField(DescriptionKind::Host, Key.str());
    Value = std::clamp(Value, Known.Plausible.Low, Known.Plausible.High);
    const std::string Text = Known.Unit == Dimension::Bytes ? llvm::formatv("{0:F0} B", Value).str()
                                                            : formatValue(Value, Known.Unit);
    OS << llvm::formatv("{0}: {{value: {1}, source: {2}}\n", Key, Text, From);
  }

  /// The size of a cache as the system reports it, or \p Guess where it does not.
  size_t cache(llvm::StringRef Key, int Query, size_t Guess) {
    const long Reported = sysconf(Query);
    const size_t Bytes = Reported > 0 ? Reported : Guess;
    figure(Key, static_cast<double>(Bytes), Reported > 0 ? "system" : "guess");
    return Bytes;
  }

  void sources() {
    OS << llvm::formatv("sources:\n  calibration: {{kind: measured, date: {0:%Y-%m-%d}, method: "
                        "offload-estimate calibrate}\n",
                        std::chrono::system_clock::now())
       << "  system: {kind: datasheet, title: what the system reports}\n"
       << "  guess: {kind: estimated, reason: the system does not report it}\n";
  }

private:
  llvm::raw_string_ostream OS;
};

void measureMemory(FileWriter &Out, unsigned Threads, double Clock) {
  const size_t L1 = Out.cache("l1.capacity", _SC_LEVEL1_DCACHE_SIZE, MiB / 32);
  const size_t L2 = Out.cache("l2.capacity", _SC_LEVEL2_CACHE_SIZE, MiB);
  const size_t L3 = Out.cache("l3.capacity", _SC_LEVEL3_CACHE_SIZE, L2 * Threads);
  Out.figure("l2.bandwidth", measureStream(1, std::max(2 * L1, L2 / 4)) / Clock);
  Out.figure("l3.bandwidth", measureStream(1, std::max(L2, std::min(4 * L2, L3 / 2))) / Clock);
  Out.figure("memory.page_miss", measurePageMiss() * Clock);
  const size_t Uncached = std::clamp(4 * L3, 512 * MiB, 2048 * MiB);
  const double One = measureStream(1, Uncached);
  Out.figure("memory.core_bandwidth", One);
  Out.figure("memory.bandwidth", std::max(One, measureStream(Threads, Uncached / Threads)));
}

} // namespace

std::string calibrateHost(llvm::StringRef Name) {
  const unsigned Threads = llvm::hardware_concurrency().compute_thread_count();
  const double Clock = measureClock();
  std::string Text;
  FileWriter Out(Text);
  Out.header(Name, Threads);
  Out.figure("compute.threads", Threads, "system");
  const llvm::StringMap<bool> Features = llvm::sys::getHostCPUFeatures();
  Out.figure("compute.vector", Features.lookup("avx") ? 32 : 16, "system");
  if (Features.lookup("avx512f"))
    Out.figure("compute.library_vector", 64, "system");
  Out.figure("compute.clock", Clock);
  Out.figure("compute.scaling",
             std::clamp<double>(measureArithmetic(Threads) / measureArithmetic(1), 1, Threads));
  Out.figure("compute.start_threads", measureThreadStart(Threads));
  measureMemory(Out, Threads, Clock);
  for (const FunctionTime &MeasureFunction : measureFunctions()) {
    const std::string Key =
        (spelling(MeasureFunction.Ty) + "." + spelling(MeasureFunction.Opcode)).str();
    Out.figure("cost." + Key, MeasureFunction.Independent * Clock);
    Out.figure("latency." + Key, MeasureFunction.Dependent * Clock);
  }
  Out.sources();
  return Text;
}

} // namespace offload::costmodel
