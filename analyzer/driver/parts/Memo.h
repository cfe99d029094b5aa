//===- Memo.h - Answers about single functions, kept between runs ---------===//
//
// An answer's key is the fingerprint of its function's tree (program/Fingerprints.h) and a
// question, which must hold all else that the answer depends on. So an edit
// costs only the answers that it can change. Each source file has a file cache.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/parts/Selection.h"
#include "analyzer/program/FileCache.h"
#include "analyzer/program/Fingerprints.h"
#include "analyzer/symbolic/Packing.h"

namespace offload::driver {

/// Where answers are kept.
struct AnswerCache {
  const program::Cache &Disk;
  std::string SettingsKey;
};

/// Safe for several threads.
class Memo {
public:
  /// Keeps nothing.
  Memo() = default;
  Memo(const AnswerCache &Kept, const program::Program &Linked, const Selection &Chosen,
       const Settings &Config);

  std::string fingerprintOf(const program::Definition &Function) const {
    return Prints.lookup(&Function);
  }

  template <class T>
  std::optional<T> find(const program::Definition &About, llvm::StringRef Question) {
    const auto Bytes =
        Caches.empty() ? std::nullopt : Caches.at(About.Owner).find(key(About, Question));
    return Bytes ? unpack<T>(*Bytes) : std::nullopt;
  }
  void keep(const program::Definition &About, llvm::StringRef Question, const auto &Answer) {
    if (!Caches.empty())
      Caches.at(About.Owner).write(key(About, Question), pack(Answer));
  }
  /// The kept answer, or else that of \p Work. It gives none if it crashed.
  template <class T>
  std::optional<T> recall(const program::Definition &About, llvm::StringRef Question,
                          llvm::function_ref<std::optional<T>()> Work) {
    std::optional<T> Answer = find<T>(About, Question);
    if (!Answer && (Answer = Work()))
      keep(About, Question, *Answer);
    return Answer;
  }

  /// Stores the file caches of the files that \p Functions are in.
  void store(llvm::ArrayRef<const program::Definition *> Functions, unsigned Jobs);
  uint64_t bytesStored() const { return BytesStored; }

private:
  std::string key(const program::Definition &About, llvm::StringRef Question) const;

  std::string Settled; ///< What every answer depends on.
  program::Fingerprints Prints;
  std::map<const ir::Unit *, program::FileCache> Caches;
  std::atomic<uint64_t> BytesStored = 0;
};

} // namespace offload::driver
