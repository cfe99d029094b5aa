#include "analyzer/driver/review/Policy.h"

#include "analyzer/driver/Config.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/SourceTexts.h"
#include "analyzer/driver/review/BaseTree.h"
#include "analyzer/frontend/commands/InputFile.h"

namespace offload::driver {

/// The files that could be the configuration, the first choice first.
static std::vector<std::string> candidatesFor(llvm::StringRef Home, const Options &Asked) {
  if (!Asked.ConfigPath.empty())
    return {frontend::absolutePath(Asked.ConfigPath)};
  std::vector<std::string> Paths;
  for (; !Home.empty(); Home = llvm::sys::path::parent_path(Home))
    for (const char *Name : {".offload-estimate.yaml", ".offload-estimate.yml"})
      Paths.push_back(frontend::absolutePath(Name, Home));
  return Paths;
}

llvm::Expected<PolicyApplied> applyPolicyOfBase(Settings &Config, llvm::StringRef Home,
                                                const Options &Asked, const Repository &Git,
                                                llvm::ArrayRef<FileChange> Changes) {
  PolicyApplied Done;
  Settings Base;
  const auto Take = [&](llvm::Expected<Settings> Read) {
    if (llvm::Error Failure = std::move(Read).moveInto(Base))
      printWarning("the base's configuration is not used: " + llvm::toString(std::move(Failure)));
  };
  for (const std::string &Path : candidatesFor(Home, Asked)) {
    // The file itself may have become a link.
    const std::string Resolved = frontend::absolutePath(
        llvm::sys::path::filename(Path), resolvedPath(llvm::sys::path::parent_path(Path)));
    const auto *Old = std::ranges::find(Changes, Resolved, &FileChange::OldPath);
    if (Old != Changes.end()) {
      auto Text = Git.readBlob(Old->OldBlob);
      if (!Text)
        return Text.takeError();
      Done.IsEdited |= llvm::expectedToOptional(readSource(Path)) != *Text;
      Take(parseConfig(*Text, Path));
      break;
    }
    if (std::ranges::find(Changes, Resolved, &FileChange::NewPath) != Changes.end()) {
      Done.IsEdited = true;
    } else if (llvm::sys::fs::exists(Path)) {
      Take(loadConfig(Path));
      break;
    }
  }
  auto Policy = applyOptions(std::move(Base), Asked);
  if (!Policy)
    return Policy.takeError();
  if (!Done.IsEdited)
    return Done;
  llvm::copy_if(Config.ExtraFlags, std::back_inserter(Done.NewFlags), [&](const std::string &Flag) {
    return !llvm::is_contained(Policy->ExtraFlags, Flag);
  });
  Config.Review = Policy->Review;
  Config.Thresholds = Policy->Thresholds;
  Config.IgnoredFindings = Policy->IgnoredFindings;
  Config.Excluded = Policy->Excluded;
  Config.Fingerprint += Policy->Fingerprint;
  return Done;
}

} // namespace offload::driver
