//===- Measurer.h - From the accesses of statements to sections -----------===//

#pragma once

#include "analyzer/residency/placement/Sections.h"

namespace offload::residency::placement {

/// What the calls of some statements say about the integers that these use.
struct KnownSizes {
  Bindings Fixed;              ///< Every call gives them one value.
  Bindings Usual;              ///< Adds those that only another build changes.
  llvm::DenseSet<Expr> Signed; ///< Some call may make them negative.
  /// Those of Signed that are no length of an array, such as a shift or an increment. A negative
  /// length only leaves loops empty, but a negative one of these turns a section round.
  llvm::DenseSet<Expr> Offsets;
};

bool mentionsAny(const Expr &Value, const llvm::DenseSet<Expr> &Sizes);

/// \p Alone is the trace of statements that were evaluated alone, and \p Names those at its start.
Accesses measureAccesses(ir::Trace &Alone, Speller &Names, const KnownSizes &Sizes);

} // namespace offload::residency::placement
