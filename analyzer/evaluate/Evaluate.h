//===- Evaluate.h - From code to the effects of one call ------------------===//
//
// The evaluator walks a function once, callees inlined, with symbols for all
// that comes from outside. It merges at joins and solves loops; it never forks
// paths, and only unrolls as CloserLook.h says.
// What it cannot follow becomes an Opaque node with a reason.
//
// A function's own tree gives formulas in its own names. A caller's tree then
// says, at each Call node, what those names stand for there.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Inlining.h"
#include "analyzer/evaluate/Inputs.h"
#include "analyzer/ir/Effects.h"
#include "analyzer/program/Program.h"

#include "llvm/ADT/DenseSet.h"

namespace offload::evaluate {

/// What a function's tree took from outside, and how a caller finds the same things.
struct Interface {
  enum class SourceKind : uint8_t { Parameter, Global, Member };

  struct Source {
    SourceKind Kind = SourceKind::Parameter;
    size_t Index = 0;     ///< Of the parameter, or in Objects of the object that holds the member.
    int64_t Offset = 0;   ///< Of the member.
    llvm::StringRef Name; ///< The global's key, or the member's slot.
    ir::Type Ty = ir::PointerType;
    bool HoldsArrays = false; ///< Of an object. A scalar may well be a member of another.
    bool HoldsScalar = false; ///< It is used as *p, and may be an element of an array.
    std::vector<std::pair<llvm::StringRef, int64_t>> Path; ///< To the member, as names or strides.
    const ir::Unit *NamedIn = nullptr;                     ///< Of a global.
  };

  std::vector<Source> Objects; ///< Each after the one that it is found through.
  std::vector<std::pair<Expr, Source>> Sizes;
};

struct Evaluation {
  const program::Definition *Root = nullptr;
  std::unique_ptr<ir::EffectTree> Tree;
  Interface Takes;
  llvm::DenseSet<const Param *> UsedParams;
  /// Loops that were met inside a kernel, where they are no regions.
  llvm::DenseSet<const ir::RegionMark *> InsideKernels;
  std::vector<Remark> Warnings; ///< About the run that --argv describes.
};

/// Gives the interface of a callee's own tree, or null if it has none.
using Interfaces = std::function<const Interface *(const program::Definition &)>;

/// Always answers. Call nodes get sizes if there are \p Callees. Safe to call from several
/// threads, each with a large stack.
Evaluation evaluate(const program::Program &Linked, const program::Definition &Root,
                    const Inputs &Given, const Interfaces &Callees = Interfaces(),
                    const Inlining &Affordable = {});

} // namespace offload::evaluate
