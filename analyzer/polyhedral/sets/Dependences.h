//===- Dependences.h - Whether a loop's trips meet in one object ----------===//
//
// The trip's number is laid out as one more subscript. Two accesses then conflict
// where they have points with the same address and different trips. A counter
// that had to be split, as for k / m, needs no special care that way.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/nest/Nest.h"

namespace offload::polyhedral {

/// The operation by which \p Touch accumulates, if it does: x -= y adds.
inline ir::Op reductionOf(const ir::Access &Touch) {
  return Touch.Update == ir::Op::Subtract ? ir::Op::Add : Touch.Update;
}

struct LoopAccess {
  const ir::Node *At = nullptr;
  Nest Loops;          ///< From the loop in question inwards.
  bool Certain = true; ///< Data does not decide whether it happens.

  const ir::Access &access() const { return *At->as<ir::Access>(); }
};

/// From best to worst. Updates of the same kind, such as +=, may meet in any order.
enum class DependenceKind : uint8_t { None, Updates, Possible, Certain };

struct Dependences {
  DependenceKind Kind = DependenceKind::None;
  const LoopAccess *Earlier = nullptr, *Later = nullptr; ///< The worst pair.
  Quantity Precision;
  std::vector<Expr> TypedRows; ///< Those of its conditions that keep a subscript in a row's type.
};

/// \p Accesses are all those to one object inside the loop at the end of \p Subject.
Dependences findDependences(Workspace &Shared, ir::Path Subject,
                            llvm::ArrayRef<LoopAccess> Accesses);

} // namespace offload::polyhedral
