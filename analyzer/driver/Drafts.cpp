#include "analyzer/driver/Drafts.h"

#include "analyzer/driver/Analyze.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/driver/SourceTexts.h"
#include "analyzer/frontend/Replacements.h"
#include "analyzer/frontend/commands/Compiler.h"
#include "analyzer/frontend/commands/InputFile.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace offload::driver {

static llvm::StringRef commonFolder(const Drafts &Files) {
  llvm::StringRef Folder = llvm::sys::path::parent_path(Files.begin()->first);
  for (const auto &[Path, File] : Files)
    while (!frontend::isWithin(Path, Folder))
      Folder = llvm::sys::path::parent_path(Folder);
  return Folder;
}

static llvm::Error openDraft(const std::string &Path, Drafts &Files) {
  const auto [Entry, IsNew] = Files.try_emplace(Path);
  if (!IsNew)
    return llvm::Error::success();
  if (llvm::Error Failure = readSource(Path).moveInto(Entry->second.Original))
    return Failure;
  Entry->second.Text = Entry->second.Original;
  return llvm::Error::success();
}

llvm::Error applyEdits(llvm::ArrayRef<result::Edit> Edits, Drafts &Files) {
  std::map<std::string, std::vector<result::Edit>> ByFile;
  for (const result::Edit &Edit : Edits)
    ByFile[Edit.Where.File.str()].push_back(Edit);
  for (auto &[Path, Own] : ByFile) {
    if (llvm::Error Failure = openDraft(Path, Files))
      return Failure;
    Draft &File = Files[Path];
    File.Edits = std::move(Own);
    const auto Changes = llvm::map_to_vector(File.Edits, [](const result::Edit &Edit) {
      return std::pair(Edit.Where, llvm::StringRef(Edit.Text));
    });
    if (llvm::Error Failure = frontend::applyReplacements(File.Text, Changes).moveInto(File.Text))
      return Failure;
  }
  return llvm::Error::success();
}

llvm::Expected<Drafts> makeDrafts(const Project &Opened, llvm::ArrayRef<Summary> Summaries,
                                  const advice::Rewrite &Port) {
  Drafts Files;
  if (llvm::Error Failure = applyEdits(Port.Edits, Files))
    return Failure;
  for (const frontend::Command &Command : Opened.Commands)
    if (llvm::Error Failure = openDraft(Command.File, Files))
      return Failure;
  const std::string Folder = commonFolder(Files).str();
  for (const ir::Unit &Unit : readUnits(Summaries, Opened.Config.Jobs).Read)
    for (const std::string &Header : Unit.FilesRead)
      if (frontend::isWithin(Header, Folder) && llvm::sys::path::has_parent_path(Folder))
        if (llvm::Error Failure = openDraft(Header, Files))
          return Failure;
  return Files;
}

llvm::Error saveDrafts(const Drafts &Files, llvm::StringRef Output, bool Force) {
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
  for (const auto &[Path, File] : Files)
    if (!Force && llvm::sys::fs::is_regular_file(CopyOf(Path)) &&
        llvm::expectedToStdOptional(readSource(CopyOf(Path))) != File.Text)
      return llvm::createStringError("'" + frontend::displayPath(CopyOf(Path)) +
                                     "' differs from what would be written there, so nothing was "
                                     "written; --force replaces it");
  for (const auto &[Path, File] : Files) {
    if (llvm::Error Failure = frontend::makeFolder(llvm::sys::path::parent_path(CopyOf(Path))))
      return Failure;
    if (llvm::Error Failure = writeBytes(CopyOf(Path), File.Text))
      return Failure;
  }
  return llvm::Error::success();
}

SourceTexts editedTexts(const Drafts &Files) {
  SourceTexts Ported;
  for (const auto &[Path, File] : Files)
    if (!File.Edits.empty())
      Ported[Path] = File.Text;
  return Ported;
}

llvm::Error checkCompiles(Project Opened, const Drafts &Files) {
  const SourceTexts Ported = editedTexts(Files);
  // A file that is as it was still parses, unless a header of its own has changed.
  if (llvm::none_of(Ported, [](const auto &Entry) { return frontend::isHeader(Entry.first); }))
    llvm::erase_if(Opened.Commands, [&](const frontend::Command &Command) {
      return !Ported.contains(Command.File);
    });
  for (frontend::Command &Command : Opened.Commands)
    Command.Flags.emplace_back("-fopenmp");
  const auto Failed = failuresIn(summarizeProject(Opened, overlaySources(Ported)));
  if (Failed.empty())
    return llvm::Error::success();
  return llvm::createStringError("the result would not compile, so nothing was written:\n" +
                                 Failed.front().Message);
}

} // namespace offload::driver
