//===- RunFolder.h - The files that the program would read ----------------===//
//
// The start-up interpreter opens input decks by the names that the program gives
// them. Only regular files are read, and only their beginnings.
//
// Which files those are is only known after the analysis, yet its answers are
// cached by what they rest on. So the cache also keeps the list of the files that
// earlier runs with the same settings asked for, and their contents are part of
// every key. A list gets a new name whenever it grows, before any answer that
// rests on the new file is stored.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Inputs.h"
#include "analyzer/program/Cache.h"

#include "llvm/Support/VirtualFileSystem.h"

#include <map>
#include <mutex>

namespace offload::driver {

struct RunLocation {
  std::string Directory; ///< Absolute.
  std::string Within;    ///< If not empty, no file outside this folder is read.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files = nullptr; ///< Null for the real ones.
};

/// For one analysis, during which each file has one content. Safe for several threads.
class RunFolder {
public:
  explicit RunFolder(RunLocation Where) : Where(std::move(Where)) {}

  /// The text lives as long as this object.
  evaluate::RunFile read(llvm::StringRef Name);
  /// Keeps the list of files in \p Disk, under \p SettingsKey.
  void rememberIn(const program::Cache &Disk, llvm::StringRef SettingsKey);
  /// A digest of the files on the list.
  std::string key();

private:
  struct Entry {
    evaluate::RunFile::Form Kind = evaluate::RunFile::Form::Unknown;
    std::string Text;
  };

  Entry load(llvm::StringRef Name) const;
  void storeList();

  RunLocation Where;
  std::mutex Lock;
  std::map<std::string, Entry> Read;
  const program::Cache *Disk = nullptr;
  std::string ListKey, ListName;
};

} // namespace offload::driver
