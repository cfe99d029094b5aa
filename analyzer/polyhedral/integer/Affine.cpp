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

uint64_t mixHash(uint64_t Seed, uint64_t Value) {
  uint64_t Bits = (Seed ^ (Seed >> 30)) * 0xbf58476d1ce4e5b9ULL + Value + 0x9e3779b97f4a7c15ULL;
  Bits = (Bits ^ (Bits >> 27)) * 0x94d049bb133111ebULL;
  return Bits ^ (Bits >> 31);
}

Affine Affine::of(Variable Name, int64_t By) {
  Affine Form;
  if (By != 0)
    Form.Entries.push_back({Name, dot(1, By, 0, 0)});
  Form.Direction = mixHash(1, Name) * static_cast<uint64_t>(By);
  return Form;
}

Affine Affine::combine(int64_t LeftBy, const Affine &Left, int64_t RightBy, const Affine &Right) {
  Affine Sum(dot(LeftBy, Left.Constant, RightBy, Right.Constant));
  Sum.Direction = static_cast<uint64_t>(LeftBy) * Left.Direction +
                  static_cast<uint64_t>(RightBy) * Right.Direction;
  const Entry *First = Left.Entries.begin(), *FirstEnd = Left.Entries.end();
  const Entry *Second = Right.Entries.begin(), *SecondEnd = Right.Entries.end();
  while (First != FirstEnd || Second != SecondEnd) {
    const bool FromFirst = Second == SecondEnd || (First != FirstEnd && First->Of <= Second->Of);
    const bool FromSecond = First == FirstEnd || (Second != SecondEnd && Second->Of <= First->Of);
    const int64_t By = dot(LeftBy, FromFirst ? First->By : 0, RightBy, FromSecond ? Second->By : 0);
    if (By != 0)
      Sum.Entries.push_back({FromFirst ? First->Of : Second->Of, By});
    First += FromFirst;
    Second += FromSecond;
  }
  return Sum;
}

Affine Affine::without(Variable Name) const { return *this - of(Name, coefficient(Name)); }

int64_t Affine::content() const {
  int64_t Common = 0;
  for (const Entry &Each : Entries) {
    if (Each.By == 1 || Each.By == -1)
      return 1;
    Common = std::gcd(Common, Each.By);
  }
  return Common;
}

void Affine::scaleDown(int64_t Factor) {
  if (Factor == 1)
    return;
  Constant = llvm::divideFloorSigned(Constant, Factor);
  Direction = 0;
  for (Entry &Each : Entries) {
    Each.By /= Factor;
    Direction += mixHash(1, Each.Of) * static_cast<uint64_t>(Each.By);
  }
}

void Piece::add(Affine Row) {
  if (isPlainlyEmpty())
    return;
  if (Row.isConstant()) {
    if (Row.constant() < 0)
      Rows.assign(1, -1);
    return;
  }
  Row.scaleDown(Row.content());
  Affine *Parallel = nullptr;
  for (Affine &Other : Rows) {
    if (Other.isParallelTo(Row))
      Parallel = &Other;
    else if (Other.isOppositeTo(Row) && Other.constant() + Row.constant() < 0)
      return add(-1);
  }
  if (!Parallel) {
    if (Rows.size() == Rows.capacity())
      Rows.reserve(2 * Rows.size() + UsualRows);
    Rows.push_back(std::move(Row));
  } else if (Row.constant() < Parallel->constant()) {
    *Parallel = std::move(Row);
  }
}

void Piece::addEquality(const Affine &Zero) {
  add(Zero);
  add(-1 * Zero);
}

void Piece::addAll(const Piece &Other) {
  for (const Affine &Row : Other.Rows)
    add(Row);
}

Piece Piece::with(Affine Row) const {
  Piece Narrower;
  Narrower.Rows.reserve(Rows.size() + 1);
  Narrower = *this;
  Narrower.add(std::move(Row));
  return Narrower;
}

void Piece::eraseRowsWith(llvm::ArrayRef<Variable> Names) {
  llvm::erase_if(Rows, [&](const Affine &Row) {
    return llvm::any_of(Names, [&](Variable Name) { return Row.coefficient(Name) != 0; });
  });
}

std::vector<Affine> Piece::extract(Variable Name) {
  std::vector<Affine> Taken;
  Taken.reserve(UsualRows);
  llvm::erase_if(Rows, [&](Affine &Row) {
    if (Row.coefficient(Name) == 0)
      return false;
    Taken.push_back(std::move(Row));
    return true;
  });
  return Taken;
}

bool Piece::plainlyImplies(const Affine &Row) const {
  if (isPlainlyEmpty() || Row.isConstant())
    return isPlainlyEmpty() || Row.constant() >= 0;
  return llvm::any_of(Rows, [&](const Affine &Own) {
    return Own.isParallelTo(Row) && Own.constant() <= Row.constant();
  });
}

bool Piece::isEquality(const Affine &Row) const {
  return llvm::any_of(Rows, [&](const Affine &Other) {
    return Other.isOppositeTo(Row) && Other.constant() == -Row.constant();
  });
}

uint64_t Piece::hash() const {
  uint64_t Sum = 0;
  for (const Affine &Row : Rows)
    Sum += Row.hash();
  return Sum;
}

} // namespace offload::polyhedral
