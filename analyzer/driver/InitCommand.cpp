#include "analyzer/driver/InitCommand.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Pipeline.h"
#include "analyzer/frontend/commands/InputFile.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <charconv>
#include <filesystem>
#include <set>

#include <yaml-cpp/yaml.h>

namespace offload::driver {
namespace {

constexpr llvm::StringLiteral DefaultName = ".offload-estimate.yaml";

/// \p Value on one line, quoted as YAML needs it.
std::string asYaml(const auto &Value) {
  YAML::Emitter Out;
  Out << YAML::Flow << Value;
  return Out.c_str();
}

/// With an exponent, since 1.125 could be read as a group of thousands.
std::string shortest(double Number) {
  std::array<char, 32> Digits{};
  return {Digits.data(), std::to_chars(Digits.data(), Digits.data() + Digits.size(), Number,
                                       std::chars_format::scientific)
                             .ptr};
}

class ConfigWriter {
public:
  ConfigWriter(llvm::StringRef Directory, llvm::raw_ostream &Out)
      : Directory(Directory.str()), Out(Out) {}

  void writeSettings(const Options &Asked, const Settings &Config) {
    Out << "version: 1\n";
    if (!Config.BuildPath.empty())
      Out << "build: " << asYaml(relative(Config.BuildPath)) << '\n';
    if (Config.Inputs.Argv)
      Out << "argv: " << asYaml(*Config.Inputs.Argv)
          << "\nrun_dir: " << asYaml(relative(Config.Run.Directory)) << '\n';
    std::vector<std::string> Flags = Config.ExtraFlags;
    llvm::append_range(Flags, Asked.CompilerFlags.value_or(std::vector<std::string>()));
    if (!Flags.empty())
      Out << "flags: " << asYaml(Flags) << '\n';
    std::vector<std::string> Devices;
    for (const std::string &Device : Config.Devices)
      Devices.push_back(machine(Device));
    if (!Devices.empty())
      Out << "devices: " << asYaml(Devices) << '\n';
    if (!Config.Host.empty())
      Out << "host: " << asYaml(machine(Config.Host)) << '\n';
  }

  void writeSizes(llvm::ArrayRef<evaluate::Param> Given,
                  llvm::ArrayRef<result::MissingSize> Missing) {
    if (!Missing.empty())
      Out << "\n# Give the blank sizes their values. The first matters most.\n";
    if (!Missing.empty() || !Given.empty())
      Out << "sizes:\n";
    std::set<std::string> Written;
    for (const evaluate::Param &Size : Given) {
      const std::string Name = (Size.Function.empty() ? "" : Size.Function + ":") + Size.Name;
      Written.insert(Name);
      Out << "  " << asYaml(Name) << ": ";
      if (Size.Real)
        Out << shortest(*Size.Real) << '\n';
      else
        Out << toString(Size.Value) << '\n';
    }
    for (const result::MissingSize &Size : Missing)
      if (Written.insert(Size.Name).second)
        Out << "  " << asYaml(Size.Name) << ":  # from " << place(Size.Where) << ", for "
            << counted(Size.Loops, "loop") << (Size.Loops > 1 ? " such as " : " at ")
            << place(Size.Unlocks) << '\n';
  }

private:
  std::string relative(llvm::StringRef Path) const {
    return std::filesystem::path(frontend::absolutePath(Path)).lexically_proximate(Directory);
  }
  std::string machine(const std::string &Name) const {
    return llvm::sys::fs::is_regular_file(Name) ? "./" + relative(Name) : Name;
  }
  std::string place(const Location &Where) const {
    return asYaml(relative(Where.File) + ":" + std::to_string(Where.Line));
  }

  std::string Directory;
  llvm::raw_ostream &Out;
};

} // namespace

llvm::Expected<ExitStatus> runInit(const Options &Asked) {
  const std::string Path = Asked.OutputPath.empty() ? DefaultName.str() : Asked.OutputPath;
  const bool IsFile = !isStandardOutput(Path);
  if (IsFile && llvm::sys::fs::exists(Path))
    return llvm::createStringError("'" + Path +
                                   "' exists; use '-o -' to print what would be written");
  auto Opened = openProject(Asked);
  if (!Opened)
    return Opened.takeError();
  auto Report = analyzeProject(*Opened);
  if (!Report)
    return Report.takeError();
  if (Report->FilesAnalysed == 0)
    return ExitStatus::BadInput;

  std::string Text;
  llvm::raw_string_ostream Out(Text);
  ConfigWriter Writer(
      llvm::sys::path::parent_path(frontend::absolutePath(IsFile ? Path : DefaultName.str())), Out);
  Writer.writeSettings(Asked, Opened->Config);
  Writer.writeSizes(Opened->Config.Inputs.Params, Report->MissingSizes);
  if (llvm::Error Failure = writeBytes(Path, Text))
    return Failure;
  if (IsFile)
    printNote("wrote " + Path + ", with " + counted(Report->MissingSizes.size(), "size") +
              " to fill in");
  return Report->FailedFiles.empty() ? ExitStatus::Success : ExitStatus::BadInput;
}

} // namespace offload::driver
