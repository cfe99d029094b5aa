#include "analyzer/driver/Settings.h"

#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Sizes.h"
#include "analyzer/frontend/commands/Database.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/result/FindingKinds.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"

#include <fnmatch.h>

namespace offload::driver {

namespace {

std::string withWildcardsEscaped(llvm::StringRef Path) {
  std::string Escaped;
  for (const char C : Path) {
    if (llvm::StringRef("*?[\\").contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  return Escaped;
}

bool affectsResult(llvm::StringRef Option) {
  return !llvm::is_contained(
      {"--format", "--output", "--explain", "--stats", "--color", "--quiet", "--jobs", "--fail-on"},
      Option);
}

template <typename Value> void replaceIfGiven(Value &Configured, const Value &Asked) {
  if (!Asked.empty())
    Configured = Asked;
}

} // namespace

void PathPatterns::add(llvm::StringRef Pattern, llvm::StringRef Directory) {
  Pattern = Pattern.rtrim('/');
  const std::string Start = withWildcardsEscaped(Directory);
  const size_t First = Patterns.size();
  Patterns.push_back(frontend::absolutePath(Pattern, Start));
  if (!Pattern.contains('/'))
    Patterns.push_back(frontend::absolutePath(Pattern, Start + "/*"));
  // "/**/" is "/*/", as '*' matches any depth, or else no folder at all.
  for (size_t Item = First; Item < Patterns.size(); ++Item)
    for (size_t At = 0; (At = Patterns[Item].find("/**/")) != std::string::npos;) {
      Patterns.push_back(std::string(Patterns[Item]).replace(At, 4, "/"));
      Patterns[Item].replace(At, 4, "/*/");
    }
}

bool PathPatterns::matches(llvm::StringRef File) const {
  return llvm::any_of(Patterns, [&](const std::string &Pattern) {
    return fnmatch(Pattern.c_str(), File.str().c_str(), FNM_LEADING_DIR) == 0;
  });
}

std::vector<evaluate::Param> mergeParams(std::vector<evaluate::Param> Weaker,
                                         llvm::ArrayRef<evaluate::Param> Stronger) {
  for (const evaluate::Param &Given : Stronger)
    llvm::erase_if(Weaker, [&](const evaluate::Param &Other) {
      return Other.Name == Given.Name &&
             (Given.Function.empty() || Other.Function == Given.Function);
    });
  llvm::append_range(Weaker, Stronger);
  return Weaker;
}

llvm::Expected<Settings> applyOptions(Settings Configured, const Options &Asked) {
  Settings Config = std::move(Configured);
  std::vector<evaluate::Param> Params;
  for (const std::string &Text : Asked.Params) {
    auto Param = parseParam(Text, {{}, "is given by --param"});
    if (!Param)
      return llvm::createStringError("--param '" + Text +
                                     "': " + llvm::toString(Param.takeError()));
    Params.push_back(std::move(*Param));
  }
  Config.Inputs.Params = mergeParams(std::move(Config.Inputs.Params), Params);
  if (Asked.Argv)
    Config.Inputs.Argv = frontend::splitWords(*Asked.Argv);
  if (!Asked.RunDirectory.empty() || Config.Run.Directory.empty())
    Config.Run.Directory =
        frontend::absolutePath(Asked.RunDirectory.empty() ? "." : Asked.RunDirectory);
  if (!llvm::sys::fs::is_directory(Config.Run.Directory))
    return llvm::createStringError("the program cannot run in '" +
                                   frontend::displayPath(Config.Run.Directory) +
                                   "', which is no folder");
  if (!Asked.RunDirectory.empty() && !Config.Inputs.Argv)
    Config.Inputs.Argv.emplace();
  for (const std::string &Pattern : Asked.Excludes)
    Config.Excluded.add(Pattern, frontend::absolutePath("."));

  replaceIfGiven(Config.Devices, Asked.Devices);
  replaceIfGiven(Config.Host, Asked.Host);
  replaceIfGiven(Config.Baseline, Asked.Baseline);
  replaceIfGiven(Config.Toolchain, Asked.Toolchain);
  replaceIfGiven(Config.Timings, Asked.Timings);
  replaceIfGiven(Config.Profile, Asked.Profile);
  replaceIfGiven(Config.BuildPath, Asked.BuildPath);
  llvm::append_range(Config.Thresholds, Asked.Thresholds);
  llvm::append_range(Config.Guesses, Asked.Guesses);
  Config.Sweep = Asked.Sweep;
  Config.Functions = Asked.Functions;
  Config.Jobs = Asked.Jobs ? Asked.Jobs : llvm::hardware_concurrency().compute_thread_count();
  Config.DumpResidency = Asked.Dump == "residency";
  Config.DumpSets = Asked.Dump == "sets";
  Config.DumpEffects = Config.DumpSets || Asked.Dump == "effects" || Config.DumpResidency;
  Config.Fingerprint += frontend::absolutePath(".");
  for (const auto &[Option, Value] : Asked.Given)
    if (affectsResult(Option))
      Config.Fingerprint += '\0' + Option + '=' + Value;
  return Config;
}

std::shared_ptr<RunFolder> openRunFolder(Settings &Config) {
  if (!Config.Inputs.Argv)
    return nullptr;
  auto Folder = std::make_shared<RunFolder>(Config.Run);
  Config.Inputs.ReadFile = [Folder](llvm::StringRef Name) { return Folder->read(Name); };
  return Folder;
}

llvm::Error checkFindingName(llvm::StringRef Name) {
  if (result::findingKind(Name))
    return llvm::Error::success();
  const auto Names = llvm::map_to_vector(
      result::findingKinds(), [](const auto &Kind) -> llvm::StringRef { return Kind.Name; });
  return llvm::createStringError("there is no finding '" + Name + "'" + suggestOrList(Name, Names));
}

} // namespace offload::driver
