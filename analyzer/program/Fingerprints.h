//===- Fingerprints.h - A digest of all that a function's tree is made from -===//
//
// A tree rests on its function's code, on the globals that this names and their
// initialisers, on every callee that it may inline with all that this rests on
// in turn, and on the program's classes. While a function's fingerprint stays the
// same, so does its tree. Whatever else the evaluator comes to read of a
// Program must be added here, or the cache will give stale answers.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/program/Program.h"

namespace offload::program {

/// What only the maker of the trees knows.
struct TreeRules {
  /// What else matters about a function, even to a tree that calls it without inlining it.
  llvm::function_ref<std::string(const Definition &)> Describe;
  /// False only if the tree of Root never inlines Callee.
  llvm::function_ref<bool(const Definition &Root, const Definition &Callee)> MayInline;
};

using Fingerprints = llvm::DenseMap<const Definition *, std::string>;

/// The units must have been through summaries, which give each function its Digest.
Fingerprints fingerprintFunctions(const Program &Linked, const TreeRules &Rules);

} // namespace offload::program
