#include "analyzer/driver/RunFolder.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/program/Digest.h"
#include "analyzer/symbolic/Packing.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <random>

namespace offload::driver {

using Form = evaluate::RunFile::Form;

/// Whether \p Path lies in \p Folder once its links are followed, as far as it exists.
static bool leadsInto(llvm::StringRef Path, llvm::StringRef Folder) {
  llvm::SmallString<256> Real;
  while (!Path.empty() && llvm::sys::fs::real_path(Path, Real))
    Path = llvm::sys::path::parent_path(Path);
  return Real == Folder || Real.starts_with((Folder + "/").str());
}

RunFolder::Entry RunFolder::load(llvm::StringRef Name) const {
  llvm::SmallString<256> Path(Name);
  llvm::sys::path::make_absolute(Where.Directory, Path);
  if (!Where.Within.empty() && !leadsInto(Path, Where.Within))
    return {};
  const auto Files = Where.Files ? Where.Files : llvm::vfs::getRealFileSystem();
  const auto Status = Files->status(Path);
  if (Name.empty() || Status.getError() == std::errc::no_such_file_or_directory)
    return {Form::Absent};
  // What a device or the kernel would give on another machine is not known here. Such files are
  // not regular, or claim to be empty.
  if (!Status || !Status->isRegularFile() || Status->getSize() == 0)
    return {};
  const auto Bytes =
      static_cast<int64_t>(std::min<uint64_t>(Status->getSize(), evaluate::MaxFileBytes));
  const auto Text = Files->getBufferForFile(Path, Bytes, /*RequiresNullTerminator=*/false,
                                            /*IsVolatile=*/true, /*IsText=*/false);
  return Text ? Entry{Form::Present, (*Text)->getBuffer().take_front(Bytes).str()} : Entry();
}

evaluate::RunFile RunFolder::read(llvm::StringRef Name) {
  const std::scoped_lock Guard(Lock);
  const auto [Known, IsNew] = Read.try_emplace(Name.str());
  if (IsNew) {
    Known->second = load(Name);
    storeList();
  }
  return {Known->second.Kind, Known->second.Text};
}

void RunFolder::storeList() {
  if (!Disk)
    return;
  std::random_device Random;
  ListName = std::to_string(Random()) + " " + std::to_string(Random());
  std::vector<std::string> List{ListName};
  llvm::append_range(List, llvm::make_first_range(Read));
  Disk->store(ListKey, /*Dependencies=*/"", pack(List));
}

void RunFolder::rememberIn(const program::Cache &Cache, llvm::StringRef SettingsKey) {
  Disk = &Cache;
  ListKey = program::digest({SettingsKey, "files of the run"});
  const std::optional<program::Cache::Entry> Kept = Disk->find(ListKey);
  const auto List = Kept ? unpack<std::vector<std::string>>(Kept->Content) : std::nullopt;
  if (!List || List->empty())
    return storeList();
  ListName = List->front();
  for (const std::string &Name : llvm::drop_begin(*List))
    Read[Name] = load(Name);
}

std::string RunFolder::key() {
  const std::scoped_lock Guard(Lock);
  Packer All;
  All(ListName);
  for (const auto &[Name, File] : Read)
    All(Name, File.Kind, File.Text);
  return program::digest({All.Bytes});
}

} // namespace offload::driver
