//===- Fix.cpp - Applying the findings' fixes to the files ----------------===//

#include "analyzer/driver/Fix.h"

#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/driver/Pipeline.h"
#include "analyzer/driver/SourceTexts.h"
#include "analyzer/frontend/commands/InputFile.h"

#include <map>

namespace offload::driver {

namespace {

using result::Edit;
using result::Finding;

/// A round changes each clause once, so this allows a clause of as many items.
constexpr unsigned MostRounds = 200;

/// A fix was judged against the code as it is, and those of different rules could undo what makes
/// each other safe. So a round has one rule, the first of these that has a fix.
constexpr llvm::StringLiteral Order[] = {
    "unmapped-pointer",  "section-too-small", "missing-copy-in",
    "missing-copy-out",  "unneeded-copy-out", "unneeded-copy-in",
    "oversized-section", "transfer-in-loop",  "round-trip"};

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

Round chooseRound(llvm::ArrayRef<Finding> Findings) {
  Round Next;
  for (const llvm::StringRef Rule : Order) {
    for (const Finding &Found : Findings)
      if (Found.Name == Rule && Found.Repair)
        Next.add(*Found.Repair);
    if (!Next.Edits.empty())
      break;
  }
  return Next;
}

class EditedFiles {
public:
  llvm::Error apply(std::vector<Edit> Edits) {
    llvm::sort(Edits, [](const Edit &A, const Edit &B) { return A.Where.Begin > B.Where.Begin; });
    for (const auto &[Where, Text] : Edits) {
      const auto [Entry, IsNew] = Files.try_emplace(Where.File);
      Draft &File = Entry->second;
      if (IsNew) {
        if (llvm::Error Failure = readSource(Where.File).moveInto(File.Original))
          return Failure;
        File.Text = File.Original;
      }
      if (Where.End > File.Text.size())
        return changedMeanwhile(Where.File);
      File.Text.replace(Where.Begin, Where.End - Where.Begin, Text);
    }
    return llvm::Error::success();
  }

  program::FileSystemRef overDisk() const {
    SourceTexts Texts;
    for (const auto &[Path, File] : Files)
      Texts[Path.str()] = File.Text;
    return overlaySources(Texts);
  }

  /// Checks every file before it writes the first.
  llvm::Error save() const {
    for (const auto &[Path, File] : Files) {
      auto Now = readSource(Path);
      if (!Now || *Now != File.Original)
        return Now ? changedMeanwhile(Path) : Now.takeError();
      if (!llvm::sys::fs::can_write(Path))
        return llvm::createStringError("cannot fix '" + frontend::displayPath(Path) +
                                       "': it is read-only; no file was changed");
    }
    for (const auto &[Path, File] : Files)
      if (llvm::Error Failure = writeBytes(Path, File.Text))
        return Failure;
    return llvm::Error::success();
  }

  size_t size() const { return Files.size(); }

private:
  struct Draft {
    std::string Original, Text;
  };

  static llvm::Error changedMeanwhile(llvm::StringRef Path) {
    return llvm::createStringError("'" + frontend::displayPath(Path) +
                                   "' changed while it was being analysed; no file was fixed");
  }

  std::map<llvm::StringRef, Draft> Files;
};

} // namespace

llvm::Expected<result::Result> applyFixes(const Project &Opened, result::Result Report) {
  // What looks like waste may be needed by the code that could not be read.
  if (!Report.FailedFiles.empty()) {
    printWarning("no fix was applied, since not every file could be analysed");
    return Report;
  }
  EditedFiles Edited;
  unsigned Fixes = 0;
  for (unsigned Number = 0; Number < MostRounds; ++Number) {
    Round Next = chooseRound(Report.Findings);
    if (Next.Edits.empty())
      break;
    Fixes += Next.Fixes;
    if (llvm::Error Failure = Edited.apply(std::move(Next.Edits)))
      return Failure;
    auto Again = analyzeSummaries(Opened, summarizeProject(Opened, Edited.overDisk()));
    if (!Again)
      return Again.takeError();
    Report = std::move(Again->Report);
    if (!Report.FailedFiles.empty())
      return llvm::createStringError("a fix would not compile, so no file was changed:\n" +
                                     Report.FailedFiles.front().Message);
  }
  if (llvm::Error Failure = Edited.save())
    return Failure;
  printNote(Fixes == 0
                ? "nothing to fix"
                : "fixed " + counted(Fixes, "finding") + " in " + counted(Edited.size(), "file"));
  return Report;
}

} // namespace offload::driver
