//===- Serialize.h - A unit as bytes --------------------------------------===//
//
// The form of summaries, in the cache and as build outputs. They are
// disposable: one from another version of the format is refused, not migrated.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Code.h"

#include "llvm/Support/Error.h"

namespace offload::ir {

/// Also gives each function its Digest.
std::string serialize(Unit Summary);

/// Refuses anything that serialize() did not write, damaged bytes included.
llvm::Expected<Unit> deserialize(llvm::StringRef Bytes);

/// For keys: equal only if all of the argument is.
std::string bytesOf(const Global &Declared);
std::string bytesOf(const Stmt &Code);

} // namespace offload::ir
