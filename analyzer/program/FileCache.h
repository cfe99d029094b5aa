//===- FileCache.h - Many small answers in one entry of the cache ---------===//
//
// A file for each would be slow on a network file system. A file cache keeps what
// the last run that changed it used, so it does not grow with every edit.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/program/Cache.h"

#include <map>
#include <mutex>

namespace offload::program {

/// Safe for several threads. Keys are digests.
class FileCache {
public:
  FileCache(const Cache &Cache, std::string Title) : Disk(Cache), Title(std::move(Title)) {}

  /// Valid until the same key is written.
  std::optional<llvm::StringRef> find(llvm::StringRef Key);
  void write(llvm::StringRef Key, std::string Answer);
  /// Stores it if anything was written, and returns the bytes that this took. Does not prune.
  size_t store() const;

private:
  struct Page {
    llvm::StringRef Answer; ///< In Stored, or in Written.
    std::string Written;
    bool Used = false;
  };

  void open();

  const Cache &Disk;
  const std::string Title;
  std::mutex Guard;
  std::optional<Cache::Entry> Stored;
  std::map<std::string, Page, std::less<>> Pages;
  bool Opened = false, Changed = false;
};

} // namespace offload::program
