#include "analyzer/driver/Settings.h"

#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Sizes.h"
#include "analyzer/frontend/commands/Database.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/result/FindingKinds.h"

#include "llvm/ADT/SmallVectorExtras.h"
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
  for (size_t Each = First; Each < Patterns.size(); ++Each)
    for (size_t At = 0; (At = Patterns[Each].find("/**/")) != std::string::npos;) {
      Patterns.push_back(std::string(Patterns[Each]).replace(At, 4, "/"));
      Patterns[Each].replace(At, 4, "/*/");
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
  Settings With = std::move(Configured);
  std::vector<evaluate::Param> Params;
  for (const std::string &Text : Asked.Params) {
    auto Param = parseParam(Text, {{}, "is given by --param"});
    if (!Param)
      return llvm::createStringError("--param '" + Text +
                                     "': " + llvm::toString(Param.takeError()));
    Params.push_back(std::move(*Param));
  }
  With.Inputs.Params = mergeParams(std::move(With.Inputs.Params), Params);
  if (Asked.Argv)
    With.Inputs.Argv = frontend::splitWords(*Asked.Argv);
  for (const std::string &Pattern : Asked.Excludes)
    With.Excluded.add(Pattern, frontend::absolutePath("."));

  replaceIfGiven(With.Devices, Asked.Devices);
  replaceIfGiven(With.Host, Asked.Host);
  replaceIfGiven(With.Baseline, Asked.Baseline);
  replaceIfGiven(With.Toolchain, Asked.Toolchain);
  replaceIfGiven(With.Timings, Asked.Timings);
  replaceIfGiven(With.BuildPath, Asked.BuildPath);
  llvm::append_range(With.Thresholds, Asked.Thresholds);
  With.Sweep = Asked.Sweep;
  With.Functions = Asked.Functions;
  With.Jobs = Asked.Jobs ? Asked.Jobs : llvm::hardware_concurrency().compute_thread_count();
  With.DumpEffects = Asked.Dump == "effects";
  With.Fingerprint += frontend::absolutePath(".");
  for (const auto &[Option, Value] : Asked.Given)
    if (affectsResult(Option))
      With.Fingerprint += '\0' + Option + '=' + Value;
  return With;
}

llvm::Error checkFindingName(llvm::StringRef Name) {
  if (result::findingKind(Name))
    return llvm::Error::success();
  const auto Names = llvm::map_to_vector(
      result::findingKinds(), [](const auto &Kind) -> llvm::StringRef { return Kind.Name; });
  return llvm::createStringError("there is no finding '" + Name + "'" + suggestOrList(Name, Names));
}

} // namespace offload::driver
