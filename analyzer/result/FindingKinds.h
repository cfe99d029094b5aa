//===- FindingKinds.h - The names of findings, and what they mean ---------===//
//
// A name is a promise: it is the rule in SARIF, the code in the editor and the
// word that silences a finding.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/result/Result.h"

namespace offload::result {

struct FindingKind {
  enum class Group : uint8_t {
    Waste,       ///< Right, but copies too much.
    Defect,      ///< Computes with the wrong data.
    Performance, ///< Suits the device badly.
  };
  llvm::StringLiteral Name;
  Group Kind;
  Severity Level;
  llvm::StringLiteral Summary;
  llvm::StringLiteral Help;
};

llvm::ArrayRef<FindingKind> findingKinds();
const FindingKind *findingKind(llvm::StringRef Name); ///< Null if there is none.

} // namespace offload::result
