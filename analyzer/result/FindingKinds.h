//===- FindingKinds.h - The kinds of finding, from FindingKinds.def -------===//

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace offload::result {

enum class Severity : uint8_t; // Result.h has its values.

enum class FindingId : uint8_t {
#define OFFLOAD_FINDING(Id, ...) Id,
#include "analyzer/result/FindingKinds.def"
};

struct FindingKind {
  enum class Group : uint8_t {
    Waste,       ///< Right, but copies too much.
    Defect,      ///< Computes with the wrong data.
    Performance, ///< Suits the device badly.
  };
  enum class Trait : uint8_t {
    None,
    ForEveryCaller, ///< It says that a clause should change, which must hold for all its callers.
    Repetition,     ///< It is not reported of a copy that is not needed at all.
    StopsMerge,     ///< A remark that is a regression when it is new on an existing kernel.
  };

  llvm::StringLiteral Name;
  Group Kind;
  Severity Level;
  Trait Special;
  llvm::StringLiteral Summary;
  llvm::StringLiteral Help;
};

/// In the order of FindingId.
llvm::ArrayRef<FindingKind> findingKinds();
inline const FindingKind &findingKind(FindingId Id) {
  return findingKinds()[static_cast<size_t>(Id)];
}
const FindingKind *findingKind(llvm::StringRef Name); ///< Null if there is none.

} // namespace offload::result
