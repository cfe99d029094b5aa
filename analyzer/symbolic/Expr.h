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

#include "analyzer/symbolic/Assert.h"
#include "analyzer/symbolic/Location.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DynamicAPInt.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace offload {

using Integer = llvm::DynamicAPInt;

inline std::optional<int64_t> toInt64(const Integer &Value) {
  if (Value > INT64_MAX || Value < INT64_MIN)
    return std::nullopt;
  return static_cast<int64_t>(Value);
}
double toDouble(const Integer &Value);
std::string toString(const Integer &Value);

/// Not llvm::hash_combine, whose seed may differ between runs.
constexpr uint64_t mixBits(uint64_t Seed, uint64_t Value) {
  uint64_t Bits = (Seed ^ (Seed >> 29)) * 0xbf58476d1ce4e5b9ULL + Value + 0x9e3779b97f4a7c15ULL;
  Bits = (Bits ^ (Bits >> 31)) * 0x94d049bb133111ebULL;
  return Bits ^ (Bits >> 32);
}
uint64_t hashOf(const Integer &Value);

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
  Role Kind = Role::Data;
  std::string Name;            ///< As the program spells it.
  LoopMask Loops = 0;          ///< The loops on whose trips it may differ.
  std::optional<Range> Limits; ///< Of its value (or the Load's or Apply's), from its type.
  Location Where;              ///< Where it gets its value.
  int64_t Code = 0;   ///< Array: bytes of an element. Object: its id. Function: the operation.
  int64_t Start = 0;  ///< Array: the offset of its first element, if it is a record's member.
  std::string Member; ///< Array: what follows the subscript, such as ".size()".
};
using SymbolRef = std::shared_ptr<Symbol>;

struct Term;

enum class ExprKind : uint8_t {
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

class Expr {
public:
  Expr() : Expr(int64_t{0}) {}
  Expr(int64_t Value);        // NOLINT(google-explicit-constructor): reads as arithmetic.
  Expr(const Integer &Value); // NOLINT(google-explicit-constructor)
  explicit Expr(SymbolRef Name);
  /// A Load, Address or Apply.
  Expr(ExprKind Kind, SymbolRef Head, llvm::ArrayRef<Expr> Operands);
  /// The sum of \p Terms over \p Denominator.
  static Expr polynomial(llvm::SmallVector<Term, 4> Terms, Integer Denominator = Integer(1));

  ExprKind kind() const;
  bool is(ExprKind Other) const { return kind() == Other; }
  bool isCondition() const { return kind() >= ExprKind::NonNegative && kind() <= ExprKind::Or; }
  std::optional<Integer> constant() const;
  std::optional<int64_t> smallConstant() const;
  llvm::ArrayRef<Expr> operands() const; ///< Of an atom.
  const Expr &operand(unsigned Index) const { return operands()[Index]; }
  const SymbolRef &symbol() const; ///< Of a Symbol, Load, Address or Apply; else null.
  bool hasRole(Symbol::Role Role) const { return symbol() && symbol()->Kind == Role; }

  /// Any expression is the sum of terms() over denominator(). Zero has no terms.
  llvm::ArrayRef<Term> terms() const &;
  llvm::ArrayRef<Term> terms() const && = delete;
  const Integer &denominator() const;

  LoopMask loops() const; ///< The loops on whose trips the value may differ.
  /// Those of them on which it does so through anything but counters.
  LoopMask dataLoops() const;
  bool hasAddress() const; ///< It is a pointer: an Address, or a choice of them, plus bytes.
  bool mentions(Symbol::Role Role) const; ///< At any depth.
  /// It mentions run-time data: a Data symbol, a Load or an Apply.
  bool hasData() const {
    return mentions(Symbol::Role::Data) || mentions(Symbol::Role::Array) ||
           mentions(Symbol::Role::Function);
  }
  /// False only if \p Atom is neither this nor a part of it. It takes constant time.
  bool mayContain(const Expr &Atom) const;
  unsigned height() const;
  uint64_t hash() const;
  /// A hash that also tells apart the symbols of two trees. It differs from run to run.
  uint64_t identity() const;
  /// Of a condition. Equal for it and its negation, and for x >= 0 and c - x >= 0 or c + x >= 0.
  uint32_t topic() const;

  bool operator==(const Expr &Other) const { return hash() == Other.hash(); }
  bool operator==(int64_t Number) const { return hash() == mixBits(1, Number); }
  /// An arbitrary order for containers. The condition is less().
  bool operator<(const Expr &Other) const { return hash() < Other.hash(); }

  /// The same kind of atom over other operands, simplified.
  Expr withOperands(llvm::ArrayRef<Expr> Operands) const;

  /// An atom exactly as given. The free functions below simplify first.
  static Expr atom(ExprKind Kind, llvm::ArrayRef<Expr> Operands) {
    return {Kind, nullptr, Operands};
  }

  class Builder; ///< Makes the nodes.

private:
  struct Node;
  friend struct llvm::DenseMapInfo<Expr>;
  explicit Expr(const Node *Data) : Data(Data) {}

  llvm::IntrusiveRefCntPtr<const Node> Data;
};

struct Term {
  Integer Coefficient;
  llvm::SmallVector<Expr, 2> Factors; ///< Atoms, sorted; a square appears twice.

  bool operator==(const Term &) const = default;
  bool varies(LoopMask Loops) const;
};

/// In the header only because the analysis spends much of its time in the accessors below.
/// Its terms and operands follow it in one allocation. An atom's one term refers back to it.
struct Expr::Node {
  mutable std::atomic<uint32_t> Owners = 0;
  bool Permanent = false; ///< Small constants are not counted, so threads do not contend for them.
  ExprKind Kind = ExprKind::Constant;
  bool HasAddress = false;
  uint8_t Roles = 0;
  unsigned Height = 0;
  uint32_t Topic = 0;
  uint32_t TermCount = 0, OperandCount = 0;
  uint64_t Hash = 0, Identity = 0;
  uint64_t Atoms = 0; ///< A Bloom filter of those at any depth.
  LoopMask Loops = 0, DataLoops = 0;
  Integer Denominator{1};
  SymbolRef Head;

  void Retain() const { // NOLINT(readability-identifier-naming): LLVM's interface.
    if (!Permanent)
      Owners.fetch_add(1, std::memory_order_relaxed);
  }
  void Release() const { // NOLINT(readability-identifier-naming)
    if (!Permanent && Owners.fetch_sub(1, std::memory_order_acq_rel) == 1)
      destroy();
  }
  void destroy() const;
  const Term *terms() const { return reinterpret_cast<const Term *>(this + 1); }
  const Expr *operands() const { return reinterpret_cast<const Expr *>(terms() + TermCount); }
};

inline ExprKind Expr::kind() const { return Data->Kind; }
inline llvm::ArrayRef<Expr> Expr::operands() const {
  return {Data->operands(), Data->OperandCount};
}
inline const SymbolRef &Expr::symbol() const { return Data->Head; }
inline llvm::ArrayRef<Term> Expr::terms() const & { return {Data->terms(), Data->TermCount}; }
inline const Integer &Expr::denominator() const { return Data->Denominator; }
inline uint32_t Expr::topic() const { return Data->Topic; }
inline LoopMask Expr::loops() const { return Data->Loops; }
inline LoopMask Expr::dataLoops() const { return Data->DataLoops; }
inline bool Expr::hasAddress() const { return Data->HasAddress; }
inline bool Expr::mentions(Symbol::Role Role) const {
  return Data->Roles >> static_cast<unsigned>(Role) & 1;
}
inline bool Expr::mayContain(const Expr &Atom) const {
  return (Atom.Data->Atoms & ~Data->Atoms) == 0;
}
inline unsigned Expr::height() const { return Data->Height; }
inline uint64_t Expr::hash() const { return Data->Hash; }
inline uint64_t Expr::identity() const { return Data->Identity; }
inline std::optional<Integer> Expr::constant() const {
  if (!is(ExprKind::Constant))
    return std::nullopt;
  return terms().empty() ? Integer(0) : terms().front().Coefficient;
}
inline bool Term::varies(LoopMask Loops) const {
  return llvm::any_of(Factors, [&](const Expr &Factor) { return Factor.loops() & Loops; });
}

/// Left + Times * Right
Expr addMultiple(const Expr &Left, const Integer &Times, const Expr &Right);
struct Multiple {
  Integer Times;
  Expr Value;
};
/// Their sum over \p Denominator. It makes no partial sums.
Expr sumOf(llvm::ArrayRef<Multiple> Parts, const Integer &Denominator = Integer(1));
Expr operator+(const Expr &Left, const Expr &Right);
Expr operator-(const Expr &Left, const Expr &Right);
Expr operator-(const Expr &Value);
Expr operator*(const Expr &Left, const Expr &Right);
inline Expr &operator+=(Expr &Left, const Expr &Right) { return Left = Left + Right; }
inline Expr &operator*=(Expr &Left, const Expr &Right) { return Left = Left * Right; }
/// Rational division, for a value that is known to be a multiple: n * (n + 1) / 2.
Expr exactDiv(const Expr &Value, const Integer &Divisor);
/// The part of \p Value whose terms are \p Wanted.
Expr keepTerms(const Expr &Value, llvm::function_ref<bool(const Term &)> Wanted);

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
  static offload::Expr getEmptyKey() { return reserved<~uint64_t{0}>(); }
  static offload::Expr getTombstoneKey() { return reserved<~uint64_t{1}>(); }
  static unsigned getHashValue(const offload::Expr &Value) { return Value.hash(); }
  static bool isEqual(const offload::Expr &A, const offload::Expr &B) { return A == B; }

private:
  template <uint64_t Hash> static offload::Expr reserved() {
    static const auto *const Key = new offload::Expr::Node{.Permanent = true, .Hash = Hash};
    return offload::Expr(Key);
  }
};
