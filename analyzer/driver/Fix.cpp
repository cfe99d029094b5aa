//===- Fix.cpp - Applying the findings' fixes to the files ----------------===//

#include "analyzer/driver/Fix.h"

#include "analyzer/driver/Drafts.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/OtherRuns.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/driver/Pipeline.h"
#include "analyzer/driver/SourceTexts.h"
#include "analyzer/driver/Verify.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/result/FindingKinds.h"

#include <unistd.h>

namespace offload::driver {

namespace {

namespace fs = llvm::sys::fs;
using result::Edit;
using result::Finding;

/// A round changes each clause once, so this allows a clause of as many items.
constexpr unsigned MostRounds = 200;

bool collides(const Edit &Left, const Edit &Right) {
  return Left != Right && Left.Where.File == Right.Where.File &&
         Left.Where.Begin <= Right.Where.End && Right.Where.Begin <= Left.Where.End;
}

struct Round {
  std::vector<Edit> Edits;
  unsigned Fixes = 0;

  void add(const result::Fix &Repair) {
    for (const Edit &New : Repair.Edits)
      if (llvm::any_of(Edits, [&](const Edit &Old) { return collides(Old, New); }))
        return;
    ++Fixes;
    for (const Edit &New : Repair.Edits)
      if (!llvm::is_contained(Edits, New))
        Edits.push_back(New);
  }
};

/// A fix was judged against the code as it is, and those of different kinds could undo what makes
/// each other safe. So a round has one kind of finding, the first of the table that has a fix.
Round chooseRound(llvm::ArrayRef<Finding> Findings) {
  Round Next;
  for (const result::FindingKind &Kind : result::findingKinds()) {
    for (const Finding &Found : Findings)
      if (Found.Name == Kind.Name && Found.Repair)
        Next.add(*Found.Repair);
    if (!Next.Edits.empty())
      break;
  }
  return Next;
}

/// Writes \p Text over the file's own bytes.
std::error_code overwrite(llvm::StringRef Path, llvm::StringRef Text) {
  int Descriptor = -1;
  if (const std::error_code Code = fs::openFileForWrite(Path, Descriptor, fs::CD_OpenExisting))
    return Code;
  llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  Out << Text;
  std::error_code Code = Out.has_error() ? Out.error() : fs::resize_file(Descriptor, Text.size());
  Out.close();
  Code = Code ? Code : Out.error();
  Out.clear_error();
  return Code;
}

/// Replacing a file is atomic, but parts it from its hard links and makes it the user's own.
llvm::Error saveOne(llvm::StringRef Path, const Draft &File) {
  fs::file_status Old;
  if (fs::status(Path, Old) ||
      (Old.getLinkCount() == 1 && Old.getUser() == geteuid() && Old.getGroup() == getegid()))
    return writeBytes(Path, File.Text);
  const std::error_code Code = overwrite(Path, File.Text);
  if (!Code)
    return llvm::Error::success();
  const bool Restored = !overwrite(Path, File.Original);
  return llvm::createStringError("cannot write '" + frontend::displayPath(Path) + "': " +
                                 Code.message() + (Restored ? "" : "; it may be partly written"));
}

llvm::Error changedMeanwhile(llvm::StringRef Path) {
  return llvm::createStringError("'" + frontend::displayPath(Path) +
                                 "' changed while it was being analysed; no file was fixed");
}

/// Checks every file before it writes the first.
llvm::Error saveInPlace(const Drafts &Files) {
  for (const auto &[Path, File] : Files) {
    auto Now = readSource(Path);
    if (!Now || *Now != File.Original)
      return Now ? changedMeanwhile(Path) : Now.takeError();
    if (!fs::can_write(Path))
      return llvm::createStringError("cannot fix '" + frontend::displayPath(Path) +
                                     "': it is read-only; no file was changed");
  }
  std::vector<std::string> Changed;
  for (const auto &[Path, File] : Files) {
    if (llvm::Error Failure = saveOne(Path, File))
      return llvm::createStringError(
          llvm::toString(std::move(Failure)) +
          (Changed.empty() ? "; no other file was changed"
                           : "; these files were fixed already: " + llvm::join(Changed, ", ")));
    Changed.push_back(frontend::displayPath(Path));
  }
  return llvm::Error::success();
}

/// Sizes say what a finding costs, but an edit stays in the source for every other run too.
Project forEveryInput(Project Opened) {
  Settings &Config = Opened.Config;
  Config.Inputs.Params.clear();
  Config.Inputs.Argv.reset();
  Config.ForEveryInput = true;
  Config.Fingerprint += "\nfor every input";
  return Opened;
}

/// The findings of \p Report that have a fix for every input, build and caller.
llvm::Expected<std::vector<Finding>> proveFixes(const result::Result &Report, const Project &Opened,
                                                llvm::ArrayRef<Summary> Summaries,
                                                llvm::vfs::FileSystem &Files) {
  if (llvm::none_of(Report.Findings, [](const Finding &Found) { return Found.Repair.has_value(); }))
    return std::vector<Finding>();
  auto General =
      analyzeSummaries(forEveryInput(Opened), widenToOtherRuns(Summaries, Opened, Files));
  if (!General)
    return General.takeError();
  std::vector<Finding> Proved = std::move(General->Report.Findings);
  if (!General->Report.FailedFiles.empty())
    Proved.clear();
  std::erase_if(Proved, [&](const Finding &Found) {
    return llvm::none_of(Report.Findings, [&](const Finding &Shown) {
      return Shown.Name == Found.Name && Shown.Where == Found.Where && Shown.Repair;
    });
  });
  return Proved;
}

} // namespace

llvm::Expected<result::Result> applyFixes(const Project &Opened, result::Result Report,
                                          bool Verify) {
  // What looks like waste may be needed by the code that could not be read.
  if (!Report.FailedFiles.empty()) {
    printWarning("no fix was applied, since not every file could be analysed");
    return Report;
  }
  Drafts Edited;
  unsigned Fixes = 0;
  std::vector<Summary> Summaries = summarizeProject(Opened);
  for (unsigned Number = 0; Number < MostRounds; ++Number) {
    auto Proved = proveFixes(Report, Opened, Summaries, *overlaySources(editedTexts(Edited)));
    if (!Proved)
      return Proved.takeError();
    Round Next = chooseRound(*Proved);
    if (Next.Edits.empty())
      break;
    Fixes += Next.Fixes;
    if (llvm::Error Failure = applyEdits(Next.Edits, Edited))
      return Failure;
    Summaries = summarizeProject(Opened, overlaySources(editedTexts(Edited)));
    auto Again = analyzeSummaries(Opened, Summaries);
    if (!Again)
      return Again.takeError();
    Report = std::move(Again->Report);
    if (!Report.FailedFiles.empty())
      return llvm::createStringError("a fix would not compile, so no file was changed:\n" +
                                     Report.FailedFiles.front().Message);
  }
  if (Verify && Fixes > 0) {
    auto Measured = verifyEdits(Opened, editedTexts(Edited));
    if (!Measured)
      return Measured.takeError();
    printNote("verified: " + Measured->text());
  }
  if (llvm::Error Failure = saveInPlace(Edited))
    return Failure;
  const size_t Left = llvm::count_if(Report.Findings,
                                     [](const Finding &Found) { return Found.Repair.has_value(); });
  if (Fixes > 0 || Left == 0)
    printNote(Fixes == 0
                  ? "nothing to fix"
                  : "fixed " + counted(Fixes, "finding") + " in " + counted(Edited.size(), "file"));
  if (Left > 0)
    printNote("left " + counted(Left, "finding") +
              " whose fix may not hold for other inputs, other builds or overlapping arguments; "
              "'static' and 'restrict' rule out unseen callers and overlaps");
  return Report;
}

} // namespace offload::driver
