#include "analyzer/program/Cache.h"

#include "analyzer/program/Digest.h"

#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

namespace offload::program {

namespace fs = llvm::sys::fs;

// An entry is: the seal, the length of the evidence, a newline, the evidence, the content.

std::string Cache::pathOf(llvm::StringRef Key) const {
  // pruneCache() removes only files with this prefix, so a user's own are safe.
  return (Directory + "/llvmcache-" + Key).str();
}

std::optional<Cache::Entry> Cache::find(llvm::StringRef Key) const {
  auto File = llvm::MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!File)
    return std::nullopt;
  const llvm::StringRef Bytes = (*File)->getBuffer();
  const auto [LengthText, Body] = Bytes.substr(DigestLength).split('\n');
  size_t Length = 0;
  if (LengthText.getAsInteger(10, Length))
    return std::nullopt;
  Entry Found{std::move(*File), Body.take_front(Length), Body.substr(Length)};
  if (Bytes.take_front(DigestLength) != digest({Key, Found.Dependencies, Found.Content}))
    return std::nullopt;
  return Found;
}

void Cache::store(llvm::StringRef Key, llvm::StringRef Dependencies,
                  llvm::StringRef Content) const {
  int Descriptor = -1;
  llvm::SmallString<256> Draft;
  if (fs::create_directories(Directory) ||
      fs::createUniqueFile(pathOf("draft-%%%%%%%%%%"), Descriptor, Draft))
    return;
  llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  Out << digest({Key, Dependencies, Content}) << Dependencies.size() << '\n'
      << Dependencies << Content;
  Out.close();
  if (Out.has_error() || fs::rename(Draft, pathOf(Key)))
    std::ignore = fs::remove(Draft);
  Out.clear_error();
}

void Cache::prune(uint64_t BytesAdded) const {
  llvm::CachePruningPolicy Policy;
  // Looking at every entry would cost a run on one small file more than its parse.
  Policy.Interval = std::chrono::seconds(BytesAdded > MaxBytes / 128 ? 0 : 60);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = MaxBytes;
  if (!fs::access(Directory, fs::AccessMode::Write))
    llvm::pruneCache(Directory, Policy);
}

} // namespace offload::program
