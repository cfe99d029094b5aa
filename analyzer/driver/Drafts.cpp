#include "analyzer/driver/Drafts.h"

#include "analyzer/driver/Analyze.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/driver/SourceTexts.h"
#include "analyzer/frontend/commands/InputFile.h"

#include "llvm/Support/Regex.h"

namespace offload::driver {

static llvm::StringRef commonFolder(const Drafts &Files) {
  llvm::StringRef Folder = llvm::sys::path::parent_path(Files.begin()->first);
  for (const auto &[Path, File] : Files)
    while (!frontend::isWithin(Path, Folder))
      Folder = llvm::sys::path::parent_path(Folder);
  return Folder;
}

llvm::Expected<Drafts> makeDrafts(const Project &Opened, llvm::ArrayRef<Summary> Summaries,
                                  const advice::Rewrite &Port) {
  Drafts Files;
  for (const frontend::Command &Command : Opened.Commands)
    Files[Command.File];
  for (const result::Edit &Edit : Port.Edits)
    Files[Edit.Where.File.str()].Edits.push_back(Edit);
  const std::string Folder = commonFolder(Files).str();
  for (const ir::Unit &Unit : readUnits(Summaries, Opened.Config.Jobs).Read)
    for (const std::string &Header : Unit.FilesRead)
      if (frontend::isWithin(Header, Folder) && llvm::sys::path::has_parent_path(Folder))
        Files[Header];
  for (auto &[Path, File] : Files)
    if (llvm::Error Failure = readSource(Path).moveInto(File.Original))
      return Failure;
  return Files;
}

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
    if (llvm::Error Failure = writeBytes(CopyOf(Path), File.text()))
      return Failure;
  }
  return llvm::Error::success();
}

/// What an edit put in counts as the edit's place.
static Location inOriginal(Location Where, const Drafts &Files) {
  const auto File = Files.find(Where.File.str());
  if (File == Files.end())
    return {};
  for (const auto &[Replaced, New] : File->second.Edits) {
    if (Where.Begin <= Replaced.Begin)
      break;
    Where.Begin = Where.Begin < Replaced.Begin + New.size()
                      ? Replaced.Begin
                      : Where.Begin - New.size() + (Replaced.End - Replaced.Begin);
  }
  return Where;
}

/// \p Places are in the drafts.
static Location nearestLoop(llvm::ArrayRef<Location> Places, const Drafts &Files,
                            const advice::Rewrite &Port) {
  auto Distance = [&](const Remark &Loop) {
    unsigned Least = UINT_MAX;
    for (const Location &Place : Places)
      if (const Location At = inOriginal(Place, Files); At.File == Loop.Where.File)
        Least = std::min(Least,
                         std::max(At.Begin, Loop.Where.Begin) - std::min(At.Begin, Loop.Where.End));
    return Least;
  };
  return std::ranges::min_element(Port.Offloaded, {}, Distance)->Where;
}

/// Without a place if it is not in one of the drafts.
static Remark firstError(const result::FailedFile &Failed, const Drafts &Files) {
  llvm::SmallVector<llvm::StringRef> Parts;
  unsigned Line = 0;
  if (!llvm::Regex("^(.*):([0-9]+):[0-9]+: error: (.*)$", llvm::Regex::Newline)
           .match(Failed.Message, &Parts) ||
      Parts[2].getAsInteger(10, Line))
    return {};
  for (const auto &[Path, File] : Files) {
    if (llvm::sys::path::filename(Path) != llvm::sys::path::filename(Parts[1]))
      continue;
    const std::string Text = File.text();
    unsigned Begin = 0;
    for (unsigned Passed = 1; Passed < Line; ++Passed)
      Begin = Text.find('\n', Begin) + 1;
    return {{.File = intern(Path), .Line = Line, .Begin = Begin}, Parts[3].str()};
  }
  return {};
}

llvm::Expected<std::vector<Remark>> findFaultyLoops(Project Opened, const Drafts &Files,
                                                    const advice::Rewrite &Port) {
  SourceTexts Ported;
  for (const auto &[Path, File] : Files)
    Ported[Path] = File.text();
  for (frontend::Command &Command : Opened.Commands)
    Command.Flags.emplace_back("-fopenmp");
  auto Again = analyzeSummaries(Opened, summarizeProject(Opened, overlaySources(Ported)));
  if (!Again)
    return Again.takeError();
  std::vector<Remark> Faulty;
  for (const result::FailedFile &FailedFile : Again->Report.FailedFiles) {
    const Remark Error = firstError(FailedFile, Files);
    if (!Error.Where)
      return llvm::createStringError("the result would not compile, so nothing was written:\n" +
                                     FailedFile.Message);
    Faulty.push_back(
        {nearestLoop(Error.Where, Files, Port), "its port would not compile: " + Error.Text});
  }
  if (!Faulty.empty())
    return Faulty;
  for (const result::Finding &Found : Again->Report.Findings) {
    if (Found.Level != result::Severity::Error)
      continue;
    std::vector<Location> Places{Found.Where};
    for (const Remark &Note : Found.Notes)
      Places.push_back(Note.Where);
    Faulty.push_back(
        {nearestLoop(Places, Files, Port), "a check of its port failed: " + Found.Message});
  }
  return Faulty;
}

} // namespace offload::driver
