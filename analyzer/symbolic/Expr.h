//===- Expr.h - Immutable symbolic values ---------------------------------===//
//
// An expression is a polynomial with rational coefficients over atoms, and is
// always kept expanded: (i + 1) * n and n + i * n are one value. Integers are
// mathematical. A condition is an atom that is 0 or 1. What is not integer
// arithmetic, floating point included, is an uninterpreted Apply, so equal
// computations are still equal expressions.
//
// Equality and order go by a structural hash, which makes them constant-time
// and the same in every run.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Location.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DynamicAPInt.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace offload {

using Integer = llvm::DynamicAPInt;

std::optional<int64_t> toInt64(const Integer &Value);
double toDouble(const Integer &Value);
std::string toString(const Integer &Value);

/// Bit d stands for the enclosing loop at depth d; the outermost has depth 0.
using LoopMask = uint64_t;
constexpr LoopMask loopBit(unsigned Depth) { return LoopMask{1} << Depth; }
/// The loops at \p Depth and deeper.
constexpr LoopMask loopsFrom(unsigned Depth) { return ~(loopBit(Depth) - 1); }

struct Symbol {
  enum class Role : uint8_t {
    Size,     ///< An integer that the user or a caller can bind: n, grid.nx, v.size().
    Counter,  ///< A loop's counter.
    Trips,    ///< A made-up name for a trip count that depends on data.
    Data,     ///< A value that is only known at run time.
    Array,    ///< Heads a Load.
    Object,   ///< Heads an Address.
    Function, ///< Heads an Apply.
  };
  struct Range {
    int64_t Least, Most;
  };

  uint64_t Id = 0; ///< Identity; unique within one effect tree.
  Role Is = Role::Data;
  std::string Name;                 ///< As the program spells it.
  std::vector<std::string> Aliases; ///< Other spellings: locals copied from it, accessors.
  LoopMask Loops = 0;               ///< The loops on whose trips it may differ.
  std::optional<Range> Limits;      ///< Of its value (or the Load's or Apply's), from its type.
  Location Where;                   ///< Where it gets its value.
  int64_t Code = 0;   ///< Array: bytes of an element. Object: its id. Function: the operation.
  int64_t Start = 0;  ///< Array: the offset of its first element, if it is a record's member.
  std::string Member; ///< Array: what follows the subscript, such as ".size()".
};
using SymbolRef = std::shared_ptr<Symbol>;

struct Term;

class Expr {
public:
  enum class Kind : uint8_t {
    Constant,
    Sum, ///< Any polynomial that is neither a constant nor a single atom.
    Symbol,
    FloorDiv, ///< Rounds down; the divisor is positive.
    Mod,      ///< In [0, divisor); the divisor is positive.
    Min,
    Max,
    Select,      ///< (condition, then, else)
    NonNegative, ///< operand >= 0
    IsZero,
    Not, ///< Only ever around IsZero.
    And,
    Or,
    Load,    ///< (byte offset, version of the memory, row subscripts...) of an Array.
    Address, ///< (row subscripts...) of an Object; a pointer is this plus bytes.
    Apply,
  };

  Expr();                     ///< Zero.
  Expr(int64_t Value);        // NOLINT(google-explicit-constructor): reads as arithmetic.
  Expr(const Integer &Value); // NOLINT(google-explicit-constructor)
  explicit Expr(SymbolRef Name);
  /// A Load, Address or Apply.
  Expr(Kind Is, SymbolRef Head, llvm::ArrayRef<Expr> Operands);
  /// The sum of \p Terms over \p Denominator.
  static Expr polynomial(llvm::SmallVector<Term, 4> Terms, Integer Denominator = Integer(1));

  Kind kind() const;
  bool is(Kind Other) const { return kind() == Other; }
  bool isCondition() const { return kind() >= Kind::NonNegative && kind() <= Kind::Or; }
  std::optional<Integer> constant() const;
  std::optional<int64_t> smallConstant() const;
  llvm::ArrayRef<Expr> operands() const; ///< Of an atom.
  const Expr &operand(unsigned Index) const { return operands()[Index]; }
  const SymbolRef &symbol() const; ///< Of a Symbol, Load, Address or Apply; else null.
  bool hasRole(Symbol::Role Role) const { return symbol() && symbol()->Is == Role; }

  /// Any expression is the sum of terms() over denominator(). Zero has no terms.
  llvm::SmallVector<Term, 4> terms() const;
  Integer denominator() const;

  LoopMask loops() const;  ///< The loops on whose trips the value may differ.
  bool hasAddress() const; ///< It is a pointer: an Address, or a choice of them, plus bytes.
  /// It mentions run-time data: a Data symbol, a Load or an Apply.
  bool hasData() const;
  unsigned height() const;
  uint64_t hash() const;

  bool operator==(const Expr &Other) const { return hash() == Other.hash(); }
  /// An arbitrary order for containers. The condition is less().
  bool operator<(const Expr &Other) const { return hash() < Other.hash(); }

  /// The same kind of atom over other operands, simplified.
  Expr withOperands(llvm::ArrayRef<Expr> Operands) const;

  /// An atom exactly as given. The free functions below simplify first.
  static Expr atom(Kind Is, llvm::ArrayRef<Expr> Operands) { return {Is, nullptr, Operands}; }

private:
  struct Node;
  explicit Expr(std::shared_ptr<const Node> Data) : Data(std::move(Data)) {}
  std::shared_ptr<const Node> Data;
};

struct Term {
  Integer Coefficient;
  llvm::SmallVector<Expr, 2> Factors; ///< Atoms, sorted; a square appears twice.
};

Expr operator+(const Expr &Left, const Expr &Right);
Expr operator-(const Expr &Left, const Expr &Right);
Expr operator-(const Expr &Value);
Expr operator*(const Expr &Left, const Expr &Right);
inline Expr &operator+=(Expr &Left, const Expr &Right) { return Left = Left + Right; }
inline Expr &operator*=(Expr &Left, const Expr &Right) { return Left = Left * Right; }
/// Rational division, for a value that is known to be a multiple: n * (n + 1) / 2.
Expr exactDiv(const Expr &Value, const Integer &Divisor);

Expr floorDiv(const Expr &Value, const Expr &Divisor);
Expr ceilDiv(const Expr &Value, const Expr &Divisor);
Expr mod(const Expr &Value, const Expr &Divisor);
Expr min(const Expr &Left, const Expr &Right);
Expr max(const Expr &Left, const Expr &Right);
Expr select(const Expr &Condition, const Expr &Then, const Expr &Else);

Expr nonNegative(const Expr &Value);
Expr isZero(const Expr &Value);
Expr isTrue(const Expr &Value); ///< C's reading of an integer as a condition.
inline Expr lessEqual(const Expr &Left, const Expr &Right) { return nonNegative(Right - Left); }
inline Expr less(const Expr &Left, const Expr &Right) { return nonNegative(Right - Left - 1); }
inline Expr equal(const Expr &Left, const Expr &Right) { return isZero(Left - Right); }
Expr negation(const Expr &Condition);
Expr both(const Expr &Left, const Expr &Right);
Expr either(const Expr &Left, const Expr &Right);
/// The conditions that \p Condition requires all of; none if it is true.
llvm::SmallVector<Expr, 2> conjuncts(const Expr &Condition);

} // namespace offload

template <> struct llvm::DenseMapInfo<offload::Expr> {
  static offload::Expr getEmptyKey();
  static offload::Expr getTombstoneKey();
  static unsigned getHashValue(const offload::Expr &Value) { return Value.hash(); }
  static bool isEqual(const offload::Expr &A, const offload::Expr &B) { return A == B; }
};
