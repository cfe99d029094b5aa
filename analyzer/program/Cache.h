//===- Cache.h - Work that is kept between runs ---------------------------===//
//
// One file an entry, renamed into place when it is whole and sealed with a
// digest. So runs need no lock, and whatever a kill, a full disk or a bad
// sector leaves behind is a miss. Nothing here fails: without a cache, a run
// is only slower.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"

#include <optional>
#include <string>

namespace offload::program {

class Cache {
public:
  struct Entry {
    std::unique_ptr<llvm::MemoryBuffer> Storage;
    llvm::StringRef Dependencies; ///< What the content rests on, beyond its key.
    llvm::StringRef Content;
  };

  Cache(std::string Directory, uint64_t MaxBytes)
      : Directory(std::move(Directory)), MaxBytes(MaxBytes) {}

  /// \p Key is a digest.
  std::optional<Entry> find(llvm::StringRef Key) const;
  void store(llvm::StringRef Key, llvm::StringRef Dependencies, llvm::StringRef Content) const;

  /// Removes the entries that were used longest ago, until the rest fit. Call it after a run that
  /// stored about \p BytesAdded.
  void prune(uint64_t BytesAdded) const;

private:
  std::string pathOf(llvm::StringRef Key) const;

  std::string Directory;
  uint64_t MaxBytes;
};

} // namespace offload::program
