//===- CellRecurrence.cpp - How a cell of the runtime's table changes over a loop -===//

#include "analyzer/residency/CellRecurrence.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/residency/Trips.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace offload::residency {

bool CellRecurrence::revise(const Expr &Found, const ir::Loop &Repeated, MakeUnknown Fresh) {
  const Expr &Counter = Repeated.Counter;
  const Expr IsFirst = equal(Counter, firstTrip(Repeated)), Later = negation(IsFirst);
  const Expr Direction = Repeated.Descending ? -1 : 1;
  switch (Kind) {
  case Constant: {
    if (Found == Before)
      return false;
    Next = given(Later, Found) == Before ? given(IsFirst, Found) : Found;
    if (substitute(Next, Counter, 0).loops() & loopBit(Repeated.Depth))
      break;
    Kind = Settles;
    Head = select(IsFirst, Before, substitute(Next, Counter, Counter - Direction));
    return true;
  }
  case Settles: {
    if (Found == Next || (given(IsFirst, Found) == given(IsFirst, Next) &&
                          given(Later, Found) == given(Later, Next)))
      return false;
    const Expr Gain = Next - Before;
    if (Gain.smallConstant().value_or(0) <= 0 || given(Later, Found) != Next + Gain)
      break;
    Kind = Grows;
    Head = Before + Gain * Direction * (Counter - firstTrip(Repeated));
    return true;
  }
  case Unknown:
    Next = Found;
    return false;
  case Grows:
  case Alternates:
    return false;
  }
  Kind = Unknown;
  Head = Fresh();
  return true;
}

Expr CellRecurrence::afterLoop(const ir::Loop &Repeated, MakeUnknown Fresh) const {
  if (Kind == Constant)
    return Before;
  if (Kind == Unknown || Repeated.StopsEarly)
    return Fresh();
  if (Kind == Alternates)
    return substitute(Head, Repeated.Counter,
                      counterOn(Repeated, max(Repeated.End - Repeated.Begin, 0)));
  if (Kind == Grows)
    return Before + (Next - Before) * max(Repeated.End - Repeated.Begin, 0);
  const Expr Last = Repeated.Descending ? Repeated.Begin : Repeated.End - 1;
  return select(less(Repeated.Begin, Repeated.End), substitute(Next, Repeated.Counter, Last),
                Before);
}

bool solveByTurns(const ir::Node &Loop, llvm::MutableArrayRef<CellCourses> Courses) {
  const ir::Loop &Repeated = *Loop.as<ir::Loop>();
  llvm::SmallVector<CellRecurrence *> Open;
  for (auto &Cells : Courses)
    for (CellRecurrence &Cell : Cells)
      if (Cell.Kind == CellRecurrence::Unknown)
        Open.push_back(&Cell);
  const int64_t Period = Open.empty() ? 1 : periodOf(Repeated);
  if (Period == 1)
    return false;

  std::vector Values{
      llvm::map_to_vector(Open, [](const CellRecurrence *Course) { return Course->Before; })};
  for (int64_t Number = 0; Number < 2 * Period; ++Number) {
    const Trip Now{nullptr, &Loop, Number, Period};
    Values.push_back(llvm::map_to_vector(Open, [&](const CellRecurrence *Course) {
      Expr Next = Course->Next;
      for (const auto &[Other, Value] : llvm::zip(Open, Values.back()))
        Next = substitute(Next, Other->Head, Value);
      return Now.given(onTurn(&Now, Next));
    }));
    if (llvm::any_of(Values.back(),
                     [&](const Expr &Value) { return Value.loops() & loopBit(Repeated.Depth); }))
      return false;
  }
  if (Values[Period] != Values.back())
    return false;
  for (const auto [Index, Course] : llvm::enumerate(Open)) {
    Course->Kind = CellRecurrence::Alternates;
    Course->Head = Values.back()[Index];
    for (int64_t Number = 2 * Period - 1; Number >= 0; --Number)
      if (Number > Period || Values[Number][Index] != Values[Number + Period][Index]) {
        const Expr Apart = Repeated.Counter - counterOn(Repeated, Number);
        Course->Head = select(isZero(Number < Period ? Apart : mod(Apart, Period)),
                              Values[Number][Index], Course->Head);
      }
  }
  return true;
}

} // namespace offload::residency
