#include "analyzer/frontend/commands/InputFile.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace offload::frontend {

namespace fs = llvm::sys::fs;

namespace {

llvm::Error unreadable(llvm::StringRef Path, const llvm::Twine &Cause) {
  return llvm::createStringError("cannot read '" + displayPath(Path) + "': " + Cause);
}

} // namespace

std::string absolutePath(llvm::StringRef Path, llvm::StringRef Directory) {
  llvm::SmallString<256> Result(Path);
  if (Directory.empty())
    std::ignore = fs::make_absolute(Result);
  else
    llvm::sys::path::make_absolute(Directory, Result);
  const llvm::SmallString<256> AsWritten = Result;
  llvm::sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  // After a link, ".." leads to the parent of its target.
  if (AsWritten.str().contains("/..") && fs::exists(AsWritten) &&
      !fs::equivalent(AsWritten, Result))
    std::ignore = fs::real_path(AsWritten, Result);
  return std::string(Result);
}

bool isWithin(llvm::StringRef Path, llvm::StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) && (Path.empty() || Path.front() == '/');
}

std::string displayPath(llvm::StringRef Path) {
  const std::string Here = absolutePath(".");
  if (Path.size() > Here.size() && isWithin(Path, Here))
    return Path.drop_front(Here.size()).ltrim('/').str();
  return Path.str();
}

std::optional<std::string> findIn(llvm::StringRef Directory,
                                  llvm::ArrayRef<llvm::StringRef> Names) {
  for (const llvm::StringRef Name : Names)
    if (std::string Candidate = absolutePath(Name, Directory); fs::exists(Candidate))
      return Candidate;
  return std::nullopt;
}

std::optional<std::string> findAbove(llvm::StringRef Directory,
                                     llvm::ArrayRef<llvm::StringRef> Names) {
  for (; !Directory.empty(); Directory = llvm::sys::path::parent_path(Directory))
    if (auto Found = findIn(Directory, Names))
      return Found;
  return std::nullopt;
}

llvm::Error makeFolder(llvm::StringRef Path) {
  if (const std::error_code Failure = fs::create_directories(Path))
    return llvm::createStringError("cannot make the folder '" + Path + "': " + Failure.message());
  return llvm::Error::success();
}

llvm::Error checkInputFile(llvm::StringRef Path, unsigned MaxMiB) {
  fs::file_status Status;
  if (const std::error_code Failure = fs::status(Path, Status))
    return unreadable(Path, Failure.message());
  if (!fs::is_regular_file(Status))
    return unreadable(Path, "it is not a regular file");
  if (Status.getSize() > uint64_t{MaxMiB} << 20)
    return unreadable(Path, "it is larger than the limit of " + llvm::Twine(MaxMiB) + " MiB");
  return llvm::Error::success();
}

llvm::Expected<std::string> readInputFile(llvm::StringRef Path, unsigned MaxMiB) {
  if (llvm::Error Failure = checkInputFile(Path, MaxMiB))
    return Failure;
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return unreadable(Path, Buffer.getError().message());
  llvm::StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  return Text.str();
}

} // namespace offload::frontend
