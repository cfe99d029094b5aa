//===- Summary.h - One file's code IR as bytes, or why there is none ------===//
//
// The same bytes come from a worker, lie in the cache and make up a .summary
// file, so a result cannot depend on the way that they took.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Code.h"
#include "analyzer/result/Result.h"

#include "llvm/Support/MemoryBuffer.h"

namespace offload::driver {

constexpr llvm::StringLiteral SummaryExtension = ".summary";

inline bool isSummaryFile(llvm::StringRef Path) { return Path.ends_with(SummaryExtension); }

class Summary {
public:
  /// \p Bytes lie in \p Storage. \p Origin is the file to blame if they are damaged.
  Summary(llvm::StringRef Origin, std::shared_ptr<llvm::MemoryBuffer> Storage,
          llvm::StringRef Bytes)
      : Origin(intern(Origin)), Storage(std::move(Storage)), Bytes(Bytes) {}
  Summary(llvm::StringRef Origin, llvm::StringRef Copied);

  static Summary failed(const result::FailedFile &Failure);
  /// Of a file that has errors, and whose other code is in \p Rest.
  static Summary failedInPart(const result::FailedFile &Failure, ir::Unit Rest);
  static Summary load(llvm::StringRef Path);

  llvm::StringRef origin() const { return Origin; }
  llvm::StringRef bytes() const { return Bytes; }
  std::optional<result::FailedFile> failure() const;
  /// The serialised unit; nothing if none of the file could be read.
  std::optional<llvm::StringRef> code() const;

private:
  llvm::StringRef Origin;
  std::shared_ptr<llvm::MemoryBuffer> Storage;
  llvm::StringRef Bytes;
};

struct Units {
  std::vector<ir::Unit> Read; ///< One for each source file, in the order of their paths.
  std::vector<result::FailedFile> Failed; ///< One that failed only in part is also in Read.
};

Units readUnits(llvm::ArrayRef<Summary> Summaries, unsigned Jobs);

std::vector<result::FailedFile> failuresIn(llvm::ArrayRef<Summary> Summaries);
void printFailures(llvm::ArrayRef<result::FailedFile> Failed);

} // namespace offload::driver
