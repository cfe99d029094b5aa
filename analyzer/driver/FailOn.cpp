#include "analyzer/driver/FailOn.h"

#include "analyzer/driver/Messages.h"
#include "analyzer/result/FindingKinds.h"

namespace offload::driver {

namespace {

std::vector<llvm::StringRef> conditionsOf(Subcommand Action) {
  if (Action != Subcommand::Analyze)
    return {"regression"};
  std::vector<llvm::StringRef> Names{"findings", "warning", "error"};
  for (const result::FindingKind &Kind : result::findingKinds())
    Names.push_back(Kind.Name);
  return Names;
}

llvm::StringRef canonical(llvm::StringRef Word) {
  return llvm::StringSwitch<llvm::StringRef>(Word)
      .Cases({"any", "all", "finding"}, "findings")
      .Cases({"warnings", "errors", "regressions"}, Word.drop_back(Word.empty() ? 0 : 1))
      .Default(Word);
}

} // namespace

llvm::Error normalizeFailOn(Options &Asked) {
  if (Asked.FailOn.empty())
    return llvm::Error::success();
  const std::vector<llvm::StringRef> Known = conditionsOf(Asked.Action);
  const std::string List = llvm::StringRef(llvm::join(Asked.FailOn, ",")).lower();
  Asked.FailOn.clear();
  for (const llvm::StringRef Word : llvm::split(List, ',')) {
    const llvm::StringRef Condition = canonical(Word.trim());
    if (!llvm::is_contained(Known, Condition))
      return llvm::createStringError("--fail-on cannot be '" + Word + "' here" +
                                     suggestOrList(Condition, Known));
    Asked.FailOn.push_back(Condition.str());
  }
  return llvm::Error::success();
}

bool failsOn(llvm::ArrayRef<std::string> Conditions, const result::Finding &Found) {
  return llvm::any_of(Conditions, [&](llvm::StringRef Condition) {
    return Condition == "findings" || Condition == Found.Name ||
           (Condition == "warning" && Found.Level >= result::Severity::Warning) ||
           (Condition == "error" && Found.Level == result::Severity::Error);
  });
}

} // namespace offload::driver
