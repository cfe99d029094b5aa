#include "analyzer/driver/Verify.h"

#include "analyzer/driver/Output.h"
#include "analyzer/driver/Transcript.h"
#include "analyzer/frontend/commands/OwnClang.h"
#include "analyzer/report/Units.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

#include <fstream>
#include <sys/stat.h>
#include <thread>

namespace offload::driver {
namespace {

namespace fs = llvm::sys::fs;
using Words = std::vector<std::string>;

/// The runtime's log of launches and of transfers.
constexpr llvm::StringLiteral LogSetting = "LIBOMPTARGET_INFO=48";

/// Adds the runtime's lines in the pipe \p Path to \p Sum, and returns the program's own. A run of
/// some minutes logs many gigabytes, so none of them is stored.
std::string readErrors(const std::string &Path, MeasuredCopies &Sum) {
  std::ifstream Pipe(Path);
  std::string Own;
  for (std::string Line; std::getline(Pipe, Line);) {
    const auto [BeforeCopy, Copy] = llvm::StringRef(Line).split("omptarget device ");
    const auto [Before, Launch] = BeforeCopy.split("\"PluginInterface\" device ");
    uint64_t Bytes = 0;
    Copy.split("Size=").second.take_while(llvm::isDigit).getAsInteger(10, Bytes);
    Sum.BytesIn += Copy.contains("from host to device") ? Bytes : 0;
    Sum.BytesOut += Copy.contains("from device to host") ? Bytes : 0;
    Sum.Launches += Launch.contains("Launching kernel");
    Own += Before.str() + (Copy.empty() && Launch.empty() ? "\n" : "");
  }
  return Own;
}

class Workbench {
public:
  Workbench(const Project &Opened, std::string Folder)
      : Opened(Opened), Folder(std::move(Folder)) {}

  /// Edited files stand in for the originals under their own names, so includes resolve as before.
  llvm::Expected<Words> flagsForPort(const SourceTexts &Edited) const {
    llvm::vfs::YAMLVFSWriter Overlay;
    Overlay.setUseExternalNames(false);
    for (const auto &[Index, File] : llvm::enumerate(Edited)) {
      const std::string Copy = inFolder("edited" + std::to_string(Index));
      if (llvm::Error Failure = writeBytes(Copy, File.second))
        return Failure;
      Overlay.addFileMapping(File.first, Copy);
    }
    std::string Text;
    llvm::raw_string_ostream Out(Text);
    Overlay.write(Out);
    if (llvm::Error Failure = writeBytes(inFolder("overlay"), Text))
      return Failure;
    return Words{"-ivfsoverlay", inFolder("overlay"), "-fopenmp",
                 "-fopenmp-targets=" + llvm::sys::getProcessTriple()};
  }

  llvm::Error build(const std::string &Name, const Words &More) {
    const std::string Libraries =
        llvm::sys::path::parent_path(llvm::sys::path::parent_path(frontend::compilerPath())).str() +
        "/lib";
    Words Link{"--driver-mode=g++", "-fopenmp",       "-o",
               inFolder(Name),      "-L" + Libraries, "-Wl,-rpath," + Libraries};
    llvm::append_range(Link, More);
    for (const auto &[Index, Command] : llvm::enumerate(Opened.Commands)) {
      // A command has lost the flags that only steer code generation, so these take the lenient
      // side.
      Words Compile{"-working-directory", Command.Directory, "-O1", "-fcommon",
                    "-fno-strict-aliasing"};
      llvm::append_range(Compile, llvm::concat<const std::string>(Command.Flags, More));
      llvm::append_values(Compile, "-w", "-c", Command.File, "-o",
                          Link.emplace_back(inFolder(Name + std::to_string(Index) + ".o")));
      if (llvm::Error Failure = runCompiler(Name, Compile))
        return Failure;
    }
    return runCompiler(Name, Link);
  }

  llvm::Expected<Transcript> run(const std::string &Name) {
    // The host has fewer threads than a kernel may ask for, and its runtime would say so.
    return execute(inFolder(Name), Opened.Config.Inputs.Argv.value_or(Words()),
                   {LogSetting, "OMP_TARGET_OFFLOAD=default", "KMP_WARNINGS=off"});
  }

  MeasuredCopies Logged; ///< Only the result logs any.

private:
  std::string inFolder(const std::string &Name) const { return Folder + "/" + Name; }

  llvm::Error runCompiler(const std::string &Name, const Words &Arguments) {
    auto Said = execute(frontend::compilerPath(), Arguments, {});
    if (!Said)
      return Said.takeError();
    return Said->Status == 0
               ? llvm::Error::success()
               : llvm::createStringError("--verify could not build the " + Name +
                                         ", so nothing was written:\n" + Said->Errors);
  }

  llvm::Expected<Transcript> execute(const std::string &Program, const Words &Arguments,
                                     std::vector<llvm::StringRef> Environment) {
    for (char **Setting = environ; *Setting; ++Setting)
      if (const llvm::StringRef Own = *Setting;
          !Own.starts_with("LIBOMPTARGET_INFO=") && !Own.starts_with("OMP_TARGET_OFFLOAD="))
        Environment.push_back(Own);
    std::vector<llvm::StringRef> Line{Program};
    llvm::append_range(Line, Arguments);
    const std::string Output = inFolder("output"), Errors = inFolder("errors");
    std::ignore = fs::remove(Output);
    if (mkfifo(Errors.c_str(), S_IRUSR | S_IWUSR) != 0)
      return llvm::createFileError(Errors, llvm::errnoAsErrorCode());
    Transcript Said;
    std::jthread Reader([&] { Said.Errors = readErrors(Errors, Logged); });
    // The reader waits for a writer, also if the program cannot start.
    std::ofstream Writer(Errors);
    std::string Why;
    bool CannotStart = false;
    Said.Status = llvm::sys::ExecuteAndWait(
        Program, Line, Environment, {llvm::StringRef(), Output, Errors}, 0, 0, &Why, &CannotStart);
    Writer.close();
    Reader.join();
    std::remove(Errors.c_str()); // LLVM's own remove() leaves a FIFO alone.
    if (CannotStart)
      return llvm::createStringError("--verify could not run '" + Program + "': " + Why);
    if (llvm::Error Failure = readSource(Output).moveInto(Said.Output))
      return Failure;
    return Said;
  }

  const Project &Opened;
  const std::string Folder;
};

} // namespace

std::string MeasuredCopies::text() const {
  auto Count = [](uint64_t Number) { return report::count(static_cast<double>(Number)); };
  return "the result prints what the original does; measured: in " + Count(BytesIn) +
         " bytes, out " + Count(BytesOut) + " bytes, launches " + Count(Launches);
}

llvm::Expected<MeasuredCopies> verifyEdits(const Project &Opened, const SourceTexts &Edited) {
  llvm::SmallString<128> Folder;
  if (const std::error_code Failure = fs::createUniqueDirectory("offload-estimate-verify", Folder))
    return llvm::createFileError(Folder, Failure);
  const llvm::scope_exit Tidy([&] { std::ignore = fs::remove_directories(Folder); });
  Workbench Bench(Opened, Folder.str().str());
  Words ForPort;
  if (llvm::Error Failure = Bench.flagsForPort(Edited).moveInto(ForPort))
    return Failure;
  for (const auto &[Name, Flags] : {std::pair("original", Words()), std::pair("result", ForPort)})
    if (llvm::Error Failure = Bench.build(Name, Flags))
      return Failure;
  // What differs between two runs of the original, such as a time, proves nothing. The result
  // runs between them, so that this also holds for a seed that is taken from the clock.
  Transcript First, Second, Ported;
  for (const auto &[Name, Into] : {std::pair("original", &First), std::pair("result", &Ported),
                                   std::pair("original", &Second)})
    if (llvm::Error Failure = Bench.run(Name).moveInto(*Into))
      return Failure;
  if (First.Status < 0)
    return llvm::createStringError(
        "--verify: the original crashes with these arguments, so nothing was written");
  if (const auto Difference = findDifference(First, Second, Ported))
    return llvm::createStringError("--verify: " + *Difference + "\nnothing was written");
  return Bench.Logged;
}

} // namespace offload::driver
