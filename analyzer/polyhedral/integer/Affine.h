//===- Affine.h - Affine forms and their conjunctions ---------------------===//
//
// Coefficients are machine words. Sizes stay symbols, so large numbers are rare,
// and an overflow counts as one more way for a problem to be too complex.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <vector>

namespace offload::polyhedral {

/// Thrown when an attempt runs out of operations or of bits. Whoever started it falls back.
struct TooComplex {};

inline uint64_t mixHash(uint64_t Seed, uint64_t Value) {
  uint64_t Bits = (Seed ^ (Seed >> 30)) * 0xbf58476d1ce4e5b9ULL + Value + 0x9e3779b97f4a7c15ULL;
  Bits = (Bits ^ (Bits >> 27)) * 0x94d049bb133111ebULL;
  return Bits ^ (Bits >> 31);
}
template <class... More>
uint64_t mixHash(uint64_t Seed, uint64_t Value, uint64_t Next, More... Rest) {
  return mixHash(mixHash(Seed, Value), Next, Rest...);
}

/// An index into Variables.
using Variable = uint32_t;
using VariableList = llvm::SmallVector<Variable, 8>;

/// Copies share their entries, and so belong to one thread.
class Affine {
public:
  struct Entry {
    Variable Var;
    int64_t By;
  };

  Affine(int64_t Constant = 0) : Constant(Constant) {} // NOLINT(google-explicit-constructor)
  static Affine of(Variable Name, int64_t By = 1);
  /// LeftBy * Left + RightBy * Right
  static Affine combine(int64_t LeftBy, const Affine &Left, int64_t RightBy, const Affine &Right);

  /// By variable; none is zero.
  llvm::ArrayRef<Entry> entries() const {
    return Shared ? Shared->entries() : llvm::ArrayRef<Entry>();
  }
  int64_t constant() const { return Constant; }
  bool isConstant() const { return !Shared; }
  int64_t coefficient(Variable Name) const {
    if (!(Present & bitOf(Name)))
      return 0;
    for (const Entry &Entry : Shared->entries())
      if (Entry.Var == Name)
        return Entry.By;
    return 0;
  }
  Affine without(Variable Name) const;
  /// The greatest common divisor of the coefficients.
  int64_t content() const;
  /// Divides by \p Factor, which divides every coefficient, and rounds the constant down.
  void scaleDown(int64_t Factor);

  bool isParallelTo(const Affine &Other) const { return Direction == Other.Direction; }
  bool isOppositeTo(const Affine &Other) const { return Direction == -Other.Direction; }
  uint64_t hash() const { return mixHash(Direction, Constant); }

  friend Affine operator+(const Affine &A, const Affine &B) { return combine(1, A, 1, B); }
  friend Affine operator-(const Affine &A, const Affine &B) { return combine(1, A, -1, B); }
  friend Affine operator*(int64_t By, const Affine &A) { return combine(By, A, 0, 0); }

private:
  /// They follow it in one allocation.
  struct Entries {
    mutable uint32_t Owners = 0;
    uint32_t Count = 0;

    llvm::ArrayRef<Entry> entries() const {
      return {reinterpret_cast<const Entry *>(this + 1), Count};
    }
    void Retain() const { ++Owners; } // NOLINT(readability-identifier-naming): LLVM's interface.
    void Release() const {            // NOLINT(readability-identifier-naming)
      if (--Owners == 0)
        ::operator delete(const_cast<Entries *>(this));
    }
  };

  static uint64_t bitOf(Variable Name) { return uint64_t{1} << (Name % 64); }
  void setEntries(llvm::ArrayRef<Entry> New);

  llvm::IntrusiveRefCntPtr<const Entries> Shared; ///< Null for a constant.
  uint64_t Present = 0;                           ///< A Bloom filter of the variables.
  int64_t Constant = 0;
  uint64_t Direction = 0; ///< A hash of the entries that is linear in them.
};

/// The row that holds exactly where \p Constraint does not.
inline Affine complement(const Affine &Constraint) { return Affine(-1) - Constraint; }

/// The integer points at which every row is at least zero. No two rows are parallel.
class BasicSet {
public:
  void add(Affine Constraint);
  void addEquality(const Affine &Zero);
  void addAll(const BasicSet &Other);
  BasicSet with(Affine Constraint) const;
  void erase(size_t Index) { Constraints.erase(Constraints.begin() + Index); }
  void eraseConstraintsWith(llvm::ArrayRef<Variable> Names);
  /// Removes and returns the rows in which \p Name has a coefficient.
  std::vector<Affine> extract(Variable Name);

  llvm::ArrayRef<Affine> constraints() const { return Constraints; }
  /// Two rows contradicted each other, and gave way to the one row -1. Solver::isEmpty looks
  /// further.
  bool isPlainlyEmpty() const {
    return Constraints.size() == 1 && Constraints.front().isConstant();
  }
  bool plainlyImplies(const Affine &Constraint) const;
  /// Whether \p Constraint, one of its rows, is held to zero by another.
  bool isEquality(const Affine &Constraint) const;
  uint64_t hash() const;

private:
  std::vector<Affine> Constraints;
};

/// A union of pieces, which may overlap.
using Set = std::vector<BasicSet>;

} // namespace offload::polyhedral
