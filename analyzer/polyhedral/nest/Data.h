//===- Data.h - What is known of values that depend on data ---------------===//

#pragma once

#include "analyzer/polyhedral/nest/Workspace.h"

namespace offload::polyhedral {

/// Whether \p Wanted holds of an atom of \p Value, at any depth.
bool anyAtom(const Expr &Value, llvm::function_ref<bool(const Expr &)> Wanted);

/// A value that is loaded, or computed by more than integer arithmetic, or a made-up trip count.
bool isData(const Expr &Atom);
/// Whether \p Value holds data that differs between the trips of some of \p Loops.
inline bool variesWithData(const Expr &Value, LoopMask Loops) { return Value.dataLoops() & Loops; }
bool hasUnboundTrips(const Expr &Value, const Bindings &Sizes);

/// The strongest condition without data that \p Condition plainly implies: i > 0 for
/// i > 0 && x[i] > 0. Data that the user has bound counts as a size.
Expr withoutData(const Expr &Condition, const Bindings &Sizes);

/// Both ends are inclusive.
struct Limits {
  std::optional<Expr> Least, Most;
};
/// Limits of \p Value that hold no data which varies with \p Loops: 0 and 63 for key[i] % 64.
Limits limitsOf(const Expr &Value, LoopMask Loops);

/// Replaces the data that varies with \p Loops by what limits it.
void limitData(Quantity &Figure, LoopMask Loops, const Location &Where);

/// The assumption under which the ranges [Start(c), Start(c + 1)) do not overlap.
Remark neverDecreases(const Expr &Start, const Location &Where);

/// A limit, which varies with no loop, on the trips of a \p Loop whose bounds depend on data. It
/// comes from the arrays that the loop walks, or from the ranges that it shares out.
const std::optional<Quantity> &mostTrips(Workspace &Shared, const ir::Node &Loop);

/// Whether \p Condition holds at the bound sizes and for large values of the others. Only sizes
/// that occur in \p Extents count as large: a flag does not.
std::optional<bool> holdsAtLargeSizes(const Expr &Condition, const Bindings &Sizes,
                                      llvm::ArrayRef<Expr> Extents);

} // namespace offload::polyhedral
