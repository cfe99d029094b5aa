//===- Arithmetic.h - C's operators on symbolic values --------------------===//
//
// Integer operations stay polynomials where they can: i << 2 is 4 * i, and n & 7
// is n mod 8. Floating point is folded only on literals. All else is left
// uninterpreted; such an integer that no loop changes becomes a size of its own.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Symbols.h"
#include "analyzer/symbolic/Prover.h"

namespace offload::evaluate {

struct Computation {
  ir::Op Opcode = ir::Op::None;
  ir::Type Result;
  ir::Type Argument; ///< Of the first operand.
  llvm::StringRef Function;
  llvm::SmallVector<Expr, 2> Operands;
  Location Where;
};

class Arithmetic {
public:
  Arithmetic(Symbols &Names, Bindings &Sizes, Prover Assumed)
      : Names(Names), Sizes(Sizes), Assumed(std::move(Assumed)) {}

  /// Pointers are integers here, but for those with different targets, which the caller settles.
  Expr compute(const Computation &Asked);
  /// \p Value with the operations done whose operands have become numbers since it was computed.
  Expr recompute(const Expr &Value);
  /// Of an operation that was left undone; None for any other value.
  ir::Type resultTypeOf(const Expr &Value) const {
    return ResultTypes.lookup(Value.symbol().get());
  }

private:
  std::optional<Expr> onIntegers(const Computation &Asked);
  std::optional<Expr> shift(const Computation &Asked);
  std::optional<Expr> onBits(const Computation &Asked);
  std::optional<Expr> quotientOrRemainder(const Computation &Asked);
  std::optional<Expr> convertInteger(const Computation &Asked);
  std::optional<Expr> onReals(const Computation &Asked);
  std::optional<Expr> integerBehind(const Expr &Value);
  Expr derivedSize(const Expr &Value, const Computation &Asked);

  Symbols &Names;
  Bindings &Sizes;
  Prover Assumed;
  llvm::DenseMap<Expr, Expr> DerivedSizes;
  /// Of the operations that were left undone.
  llvm::DenseMap<const Symbol *, ir::Type> ResultTypes;
};

/// \p Value as its type holds it.
Integer wrap(const Integer &Value, ir::Type Ty);
/// The same as a formula, for a signed or an unsigned type.
Expr wrapped(const Expr &Value, ir::Type Ty);

} // namespace offload::evaluate
