//===- Formulas.h - Expressions that are evaluated many times -------------===//
//
// A sweep prices a region at dozens of sizes, and each size samples its loops.
// Exact integers are too slow for that, so the expressions are laid out once as
// a list of steps over doubles, which one pass evaluates.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Operation.h"
#include "analyzer/symbolic/Expr.h"

namespace offload::advice {

class Formulas {
public:
  using Handle = unsigned;

  /// The Fraction at which a counter stands on its last trip.
  static constexpr double LastTrip = 1 - (std::numeric_limits<double>::epsilon() / 2);

  /// Which trip a loop's counter stands at: Fraction of the way along, and Shift trips further.
  struct Position {
    double Fraction = 0, Shift = 0;
  };

  /// Whatever in \p Value is neither arithmetic nor a defined counter becomes an input.
  Handle add(const Expr &Value);
  /// From now on \p Counter runs over \p Trips from \p Begin. Returns the index of its position.
  unsigned defineCounter(const Expr &Counter, Handle Begin, Handle Trips);

  /// The atoms that need a value, in the order that evaluate() takes them.
  llvm::ArrayRef<Expr> inputs() const { return Inputs; }
  size_t counters() const { return Counters; }

  /// The value of every handle.
  std::vector<double> evaluate(llvm::ArrayRef<double> InputValues,
                               llvm::ArrayRef<Position> At) const;

  /// Some of the handles, in order. All launches of a region share one table, and a sample or a
  /// stride needs little even of its own launch's.
  using Slice = std::vector<Handle>;
  /// \p Wanted, and all that they are made of.
  Slice sliceFor(llvm::ArrayRef<Handle> Wanted) const;
  /// Those of a sliceFor() that change with the counter at \p Position, or with any.
  Slice movingIn(Slice Whole, std::optional<unsigned> Position = std::nullopt) const;
  /// Evaluates only \p Part. Values has a place for every handle, and holds what else Part needs.
  void update(const Slice &Part, llvm::ArrayRef<double> InputValues, llvm::ArrayRef<Position> At,
              llvm::MutableArrayRef<double> Values) const;
  size_t size() const { return Steps.size(); }

private:
  enum class Code : uint8_t { Constant, Input, Counter, Add, Multiply, Divide, Atom, Bits };
  struct Instruction {
    Code Kind = Code::Constant;
    ExprKind Atom = ExprKind::Constant;
    std::array<unsigned, 3> Operands{};
    double Constant = 0;
    ir::Op Opcode = ir::Op::None;

    llvm::ArrayRef<Handle> handles() const; ///< Those of its Operands that are.
    double evaluate(const double *Values, llvm::ArrayRef<double> InputValues,
                    llvm::ArrayRef<Position> At) const;
  };

  Handle push(const Instruction &Next);
  Handle addPolynomial(const Expr &Value);
  Handle addAtom(const Expr &Value);

  std::vector<Instruction> Steps;
  std::vector<Expr> Inputs;
  llvm::DenseMap<Expr, Handle> Known;
  unsigned Counters = 0;
};

/// A shift or a bitwise operation. No polynomial expresses it, but on numbers it has a value.
bool isBitOperation(const Expr &Atom);

/// The atoms of \p Value that are not arithmetic on others: symbols, loads and calls.
llvm::SmallVector<Expr, 4> leavesOf(const Expr &Value);

} // namespace offload::advice
