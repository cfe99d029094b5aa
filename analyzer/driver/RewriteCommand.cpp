#include "analyzer/driver/RewriteCommand.h"

#include "analyzer/advice/rewrite/Patch.h"
#include "analyzer/driver/Analyze.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/driver/Pipeline.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/report/Units.h"

namespace offload::driver {
namespace {

struct Draft {
  std::string Original;
  std::vector<result::Edit> Edits;

  std::string text() const { return advice::rewrite::applyEdits(Original, Edits); }
};
using Drafts = std::map<std::string, Draft>;

std::string at(const Location &Where) {
  return frontend::displayPath(Where.File) + ":" + std::to_string(Where.Line) + ": ";
}

llvm::StringRef commonFolder(const Drafts &Files) {
  llvm::StringRef Folder = llvm::sys::path::parent_path(Files.begin()->first);
  for (const auto &[Path, File] : Files)
    while (!frontend::isWithin(Path, Folder))
      Folder = llvm::sys::path::parent_path(Folder);
  return Folder;
}

/// The files that were asked for or edited, and the headers among them, so that the copy builds.
llvm::Expected<Drafts> makeDrafts(const Project &Opened, llvm::ArrayRef<Summary> Summaries,
                                  const advice::Rewrite &Port) {
  Drafts Files;
  for (const frontend::Command &Each : Opened.Commands)
    Files[Each.File];
  for (const result::Edit &Each : Port.Edits)
    Files[Each.Where.File.str()].Edits.push_back(Each);
  const std::string Folder = commonFolder(Files).str();
  for (const ir::Unit &Each : readUnits(Summaries, Opened.With.Jobs).Read)
    for (const std::string &Header : Each.FilesRead)
      if (frontend::isWithin(Header, Folder) && llvm::sys::path::has_parent_path(Folder))
        Files[Header];
  for (auto &[Path, File] : Files) {
    const auto Buffer = llvm::MemoryBuffer::getFile(Path);
    if (!Buffer)
      return llvm::createFileError(frontend::displayPath(Path), Buffer.getError());
    File.Original = (*Buffer)->getBuffer();
  }
  return Files;
}

/// Analyses the result like any other offloaded program, which checks the port independently.
llvm::Error checkDrafts(Project Opened, const Drafts &Files) {
  const auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto Both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(sourceFileSystem());
  Both->pushOverlay(Memory);
  for (const auto &[Path, File] : Files)
    Memory->addFile(Path, 0, llvm::MemoryBuffer::getMemBufferCopy(File.text()));
  for (frontend::Command &Each : Opened.Commands)
    Each.Flags.emplace_back("-fopenmp");
  auto Again = analyzeSummaries(Opened, summarizeProject(Opened, Both));
  if (!Again)
    return Again.takeError();
  if (!Again->Report.FailedFiles.empty())
    return llvm::createStringError("the result would not compile, so nothing was written:\n" +
                                   Again->Report.FailedFiles.front().Message);
  for (const result::Finding &Found : Again->Report.Findings)
    if (Found.Level == result::Severity::Error)
      return llvm::createStringError("the result would be wrong, so nothing was written: in '" +
                                     Found.Function + "', " + Found.Message);
  return llvm::Error::success();
}

/// Checks every file before it writes the first.
llvm::Error saveDrafts(const Drafts &Files, llvm::StringRef Output) {
  const size_t Shared = commonFolder(Files).size();
  auto CopyOf = [&](llvm::StringRef Path) {
    return frontend::absolutePath(Path.drop_front(Shared).ltrim('/'),
                                  frontend::absolutePath(Output));
  };
  std::set<llvm::sys::fs::UniqueID> Originals;
  llvm::sys::fs::UniqueID Identity;
  for (const auto &[Path, File] : Files)
    if (!llvm::sys::fs::getUniqueID(Path, Identity))
      Originals.insert(Identity);
  for (const auto &[Path, File] : Files)
    if (!llvm::sys::fs::getUniqueID(CopyOf(Path), Identity) && Originals.contains(Identity))
      return llvm::createStringError("-o '" + Output + "' would replace the original '" +
                                     frontend::displayPath(CopyOf(Path)) +
                                     "'; name another folder");
  for (const auto &[Path, File] : Files) {
    if (llvm::Error Failure = frontend::makeFolder(llvm::sys::path::parent_path(CopyOf(Path))))
      return Failure;
    if (llvm::Error Failure = writeOutput(CopyOf(Path), [&](llvm::raw_ostream &Out) {
          Out << File.text();
          return llvm::Error::success();
        }))
      return Failure;
  }
  return llvm::Error::success();
}

std::string amountOf(const result::Figure &Count) {
  return (Count.Is == Bound::Exact ? "" : "at most ") +
         (Count.Value ? report::count(toDouble(*Count.Value)) : Count.Formula);
}

void printAccount(const advice::Rewrite &Port, const Options &Asked, llvm::raw_ostream &Out) {
  for (const Remark &Each : Port.Offloaded)
    Out << at(Each.Where) << "offloaded, in '" << Each.Text << "'\n";
  for (const Remark &Each : Port.Refused)
    Out << at(Each.Where) << "left on the host: " << Each.Text << "\n";
  for (const Remark &Each : Port.Assumptions)
    Out << at(Each.Where) << "assumes: " << Each.Text << "\n";
  for (const result::Plan &Each : Port.Plans)
    if (!Each.Moves.empty())
      Out << "'" << Each.Root << "' on " << Each.Device << ": " << report::seconds(Each.TimeNow)
          << " now, " << report::seconds(Each.TimeAfter) << " after; " << amountOf(Each.BytesIn)
          << " bytes in, " << amountOf(Each.BytesOut) << " bytes out, " << amountOf(Each.Launches)
          << " launches\n";
  if (Port.Offloaded.empty())
    Out << (Asked.All ? "No loop is proved safe to offload.\n"
                      : "No loop is worth offloading; --all takes every one that is safe.\n");
}

} // namespace

llvm::Expected<ExitStatus> runRewrite(const Options &Asked) {
  if (!Asked.Diff && Asked.OutputPath.empty())
    return llvm::createStringError("rewrite needs -o FOLDER for the copies, or --diff");
  auto Opened = openProject(Asked);
  if (!Opened)
    return Opened.takeError();
  const std::vector<Summary> Summaries = summarizeProject(*Opened);
  // The code that could not be read may use the data that a scope would keep on the device.
  if (const auto Failed = failuresIn(Summaries); !Failed.empty()) {
    printFailures(Failed);
    return llvm::createStringError("nothing was rewritten, since not every file could be analysed");
  }
  if (Opened->Commands.empty())
    return llvm::createStringError("rewrite needs source files; a summary has no text to edit");
  auto Port = rewriteProject(*Opened, Summaries,
                             {.FromReported = !Opened->With.Functions.empty(), .All = Asked.All},
                             sourceFileSystem());
  if (!Port)
    return Port.takeError();
  auto Files = makeDrafts(*Opened, Summaries, *Port);
  if (!Files)
    return Files.takeError();
  if (!Port->Edits.empty())
    if (llvm::Error Failure = checkDrafts(*Opened, *Files))
      return Failure;

  auto PrintPatch = [&](llvm::raw_ostream &Out) {
    for (const auto &[Path, File] : *Files)
      if (!File.Edits.empty())
        Out << advice::rewrite::unifiedDiff(frontend::displayPath(Path), File.Original, File.Edits);
    return llvm::Error::success();
  };
  if (llvm::Error Failure =
          Asked.Diff ? writeOutput("-", PrintPatch) : saveDrafts(*Files, Asked.OutputPath))
    return Failure;
  if (!Asked.Quiet)
    printAccount(*Port, Asked, Asked.Diff ? llvm::errs() : llvm::outs());
  return ExitStatus::Success;
}

} // namespace offload::driver
