#include "analyzer/polyhedral/integer/Affine.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

namespace offload::polyhedral {
namespace {

/// Leaves room to negate any number and to add two without a check.
constexpr int64_t LargestNumber = int64_t{1} << 61;
/// Growing a vector to this size by doubling takes longer than the arithmetic on its rows.
constexpr size_t UsualRows = 8;

int64_t dot(int64_t A, int64_t X, int64_t B, int64_t Y) {
  const __int128 Sum = static_cast<__int128>(A) * X + static_cast<__int128>(B) * Y;
  if (Sum > LargestNumber || Sum < -LargestNumber)
    throw TooComplex();
  return static_cast<int64_t>(Sum);
}

} // namespace

void Affine::setEntries(llvm::ArrayRef<Entry> New) {
  Present = 0;
  if (New.empty())
    return Shared.reset();
  auto *Made = new (::operator new(sizeof(Entries) + (New.size() * sizeof(Entry)))) Entries;
  auto *Room = reinterpret_cast<Entry *>(Made + 1);
  for (const Entry &Next : New) {
    Room[Made->Count++] = Next;
    Present |= bitOf(Next.Var);
  }
  Shared = Made;
}

Affine Affine::of(Variable Name, int64_t By) {
  Affine Form;
  if (By != 0)
    Form.setEntries(Entry{Name, dot(1, By, 0, 0)});
  Form.Direction = mixHash(1, Name) * static_cast<uint64_t>(By);
  return Form;
}

Affine Affine::combine(int64_t LeftBy, const Affine &Left, int64_t RightBy, const Affine &Right) {
  Affine Sum(dot(LeftBy, Left.Constant, RightBy, Right.Constant));
  Sum.Direction = static_cast<uint64_t>(LeftBy) * Left.Direction +
                  static_cast<uint64_t>(RightBy) * Right.Direction;
  if ((LeftBy == 1 && Right.isConstant()) || (RightBy == 1 && Left.isConstant())) {
    const Affine &Only = Left.isConstant() ? Right : Left;
    Sum.Shared = Only.Shared;
    Sum.Present = Only.Present;
    return Sum;
  }
  llvm::SmallVector<Entry, 16> Found;
  const Entry *First = Left.entries().begin(), *FirstEnd = Left.entries().end();
  const Entry *Second = Right.entries().begin(), *SecondEnd = Right.entries().end();
  while (First != FirstEnd || Second != SecondEnd) {
    const bool FromFirst = Second == SecondEnd || (First != FirstEnd && First->Var <= Second->Var);
    const bool FromSecond = First == FirstEnd || (Second != SecondEnd && Second->Var <= First->Var);
    const int64_t By = dot(LeftBy, FromFirst ? First->By : 0, RightBy, FromSecond ? Second->By : 0);
    if (By != 0)
      Found.push_back({FromFirst ? First->Var : Second->Var, By});
    First += FromFirst;
    Second += FromSecond;
  }
  Sum.setEntries(Found);
  return Sum;
}

Affine Affine::without(Variable Name) const { return *this - of(Name, coefficient(Name)); }

int64_t Affine::content() const {
  int64_t Common = 0;
  for (const Entry &Entry : entries()) {
    if (Entry.By == 1 || Entry.By == -1)
      return 1;
    Common = std::gcd(Common, Entry.By);
  }
  return Common;
}

void Affine::scaleDown(int64_t Factor) {
  if (Factor == 1)
    return;
  Constant = llvm::divideFloorSigned(Constant, Factor);
  Direction = 0;
  llvm::SmallVector<Entry, 16> Scaled(entries());
  for (Entry &Entry : Scaled) {
    Entry.By /= Factor;
    Direction += mixHash(1, Entry.Var) * static_cast<uint64_t>(Entry.By);
  }
  setEntries(Scaled);
}

void BasicSet::add(Affine Constraint) {
  if (isPlainlyEmpty())
    return;
  if (Constraint.isConstant()) {
    if (Constraint.constant() < 0)
      Constraints.assign(1, -1);
    return;
  }
  Constraint.scaleDown(Constraint.content());
  Affine *Parallel = nullptr;
  for (Affine &Other : Constraints) {
    if (Other.isParallelTo(Constraint))
      Parallel = &Other;
    else if (Other.isOppositeTo(Constraint) && Other.constant() + Constraint.constant() < 0)
      return add(-1);
  }
  if (!Parallel) {
    if (Constraints.size() == Constraints.capacity())
      Constraints.reserve(2 * Constraints.size() + UsualRows);
    Constraints.push_back(std::move(Constraint));
  } else if (Constraint.constant() < Parallel->constant()) {
    *Parallel = std::move(Constraint);
  }
}

void BasicSet::addEquality(const Affine &Zero) {
  add(Zero);
  add(-1 * Zero);
}

void BasicSet::addAll(const BasicSet &Other) {
  for (const Affine &Constraint : Other.Constraints)
    add(Constraint);
}

BasicSet BasicSet::with(Affine Constraint) const {
  BasicSet Narrower;
  Narrower.Constraints.reserve(Constraints.size() + 1);
  Narrower = *this;
  Narrower.add(std::move(Constraint));
  return Narrower;
}

void BasicSet::eraseConstraintsWith(llvm::ArrayRef<Variable> Names) {
  llvm::erase_if(Constraints, [&](const Affine &Constraint) {
    return llvm::any_of(Names, [&](Variable Name) { return Constraint.coefficient(Name) != 0; });
  });
}

std::vector<Affine> BasicSet::extract(Variable Name) {
  std::vector<Affine> Taken;
  Taken.reserve(UsualRows);
  llvm::erase_if(Constraints, [&](Affine &Constraint) {
    if (Constraint.coefficient(Name) == 0)
      return false;
    Taken.push_back(std::move(Constraint));
    return true;
  });
  return Taken;
}

bool BasicSet::plainlyImplies(const Affine &Constraint) const {
  if (isPlainlyEmpty() || Constraint.isConstant())
    return isPlainlyEmpty() || Constraint.constant() >= 0;
  return llvm::any_of(Constraints, [&](const Affine &Own) {
    return Own.isParallelTo(Constraint) && Own.constant() <= Constraint.constant();
  });
}

bool BasicSet::isEquality(const Affine &Constraint) const {
  return llvm::any_of(Constraints, [&](const Affine &Other) {
    return Other.isOppositeTo(Constraint) && Other.constant() == -Constraint.constant();
  });
}

uint64_t BasicSet::hash() const {
  uint64_t Sum = 0;
  for (const Affine &Constraint : Constraints)
    Sum += Constraint.hash();
  return Sum;
}

} // namespace offload::polyhedral
