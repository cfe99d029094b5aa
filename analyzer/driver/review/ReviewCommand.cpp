#include "analyzer/driver/review/ReviewCommand.h"

#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Summary.h"
#include "analyzer/driver/review/Artifacts.h"
#include "analyzer/driver/review/Policy.h"
#include "analyzer/driver/review/Sides.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/result/Finish.h"

namespace offload::driver {

namespace {

void printBaseFailures(llvm::ArrayRef<result::FailedFile> Failed, llvm::StringRef Base) {
  if (Failed.empty())
    return;
  printError("the base '" + Base + "' does not compile with today's flags, so " +
             counted(Failed.size(), "file") +
             " could not be compared; choose a base that compiles, add the flags that it needs "
             "after '--', or pass --exclude. At the base:");
  printFailures(Failed);
}

llvm::Expected<ExitStatus> compareSides(Sides &Both, llvm::ArrayRef<FileChange> Files,
                                        report::CompareOptions How, const PolicyApplied &Policy,
                                        const Options &Asked) {
  for (const auto &[Old, New] : Both.RenamedFiles)
    How.RenamedFiles[frontend::displayPath(Old)] = frontend::displayPath(New);
  result::detach(Both.Before, frontend::absolutePath("."));
  result::detach(Both.After, frontend::absolutePath("."));
  report::Comparison Changes = report::compare(Both.Before, Both.After, How);
  for (const FileChange &File : Files)
    if (File.Submodule)
      Changes.Caveats.push_back("the submodule " + frontend::displayPath(File.OldPath) +
                                " changed; both sides were read with it as it is now");
  if (Policy.IsEdited)
    Changes.Caveats.emplace_back("the configuration changed; its thresholds, ignored findings and "
                                 "exclusions are taken from the base");
  if (Both.NewSilences > 0)
    Changes.Caveats.push_back("the change adds " + counted(Both.NewSilences, "'ignore' comment") +
                              "; a comment counts once it is in the base");
  if (!Asked.Artifacts.empty())
    if (llvm::Error Failure = writeArtifacts(Changes, Asked.Artifacts))
      return Failure;
  return writeComparison(Changes, Asked, report::Format::Markdown);
}

} // namespace

llvm::Expected<ExitStatus> runReview(const Options &Asked) {
  if (Asked.Base.empty())
    return llvm::createStringError("'review' needs --base REV, such as --base origin/main");
  auto Git = Repository::open();
  if (!Git)
    return Git.takeError();
  auto Commit = Git->resolve(Asked.Base);
  if (!Commit)
    return Commit.takeError();
  auto Files = Git->changesSince(*Commit);
  if (!Files)
    return Files.takeError();
  PolicyApplied Policy;
  auto Opened = openProject(Asked, [&](Settings &Config, llvm::StringRef Home) {
    return applyPolicyOfBase(Config, Home, Asked, *Git, *Files).moveInto(Policy);
  });
  if (!Opened)
    return Opened.takeError();
  auto Both = analyzeSides(*Opened, *Git, *Files, Policy.NewFlags);
  if (!Both)
    return Both.takeError();

  printFailures(Both->After.FailedFiles);
  printBaseFailures(Both->Before.FailedFiles, Asked.Base);
  const bool Complete = Both->Before.FailedFiles.empty() && Both->After.FailedFiles.empty();
  auto Status = compareSides(*Both, *Files, Opened->Config.Review, Policy, Asked);
  if (Status && !Complete)
    return ExitStatus::BadInput;
  return Status;
}

} // namespace offload::driver
