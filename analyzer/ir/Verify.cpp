#include "analyzer/ir/Verify.h"
#include "analyzer/ir/Build.h"

namespace offload::ir {
namespace {

bool isUnary(Op Is) {
  return llvm::is_contained({Op::Negate, Op::BitNot, Op::Not, Op::Convert}, Is);
}

size_t leastOperands(const Value &Subject) {
  switch (Subject.Is) {
  case Value::Kind::Field:
  case Value::Kind::Slot:
  case Value::Kind::Load:
    return 1;
  case Value::Kind::Decay:
    return 2;
  case Value::Kind::Index:
    return 3;
  case Value::Kind::Operation:
  case Value::Kind::Derived:
    if (Subject.Operator == Op::Math)
      return 0;
    return isUnary(Subject.Operator) ? 1 : 2;
  default:
    return 0;
  }
}

size_t leastOperands(const Stmt &Subject) {
  using enum Stmt::Kind;
  if (llvm::is_contained({Copy, Fill}, Subject.Is))
    return 3;
  if (llvm::is_contained({Assign, ParallelFor, Map}, Subject.Is))
    return 2;
  return llvm::is_contained({Block, Exit, Abort, Sync, Opaque, TextCall}, Subject.Is) ? 0 : 1;
}

bool isWellFormed(const Function &Subject) {
  auto IsLocal = [&](int64_t Index) {
    return Index >= 0 && std::cmp_less(Index, Subject.Locals.size());
  };
  bool Good = Subject.Parameters <= Subject.Locals.size() &&
              (Subject.Result < 0 || IsLocal(Subject.Result));
  forEachStmt(Subject.Body, [&](const Stmt &Each) {
    using enum Stmt::Kind;
    Good &= Each.Is <= TextCall && Each.Operands.size() >= leastOperands(Each) &&
            (Each.Result < 0 || IsLocal(Each.Result)) && (Each.Is != Region || Each.Mark) &&
            (Each.Is != Map || Each.Request) &&
            ((Each.Is != Declare && Each.Is != ParallelFor) || IsLocal(Each.Number));
    for (const Value &Operand : Each.Operands)
      forEachValue(Operand, [&](const Value &Part) {
        Good &= Part.Is <= Value::Kind::Unknown && Part.Operator <= Op::Math &&
                Part.Of.Is <= Type::Kind::Pointer && Part.Of.Lanes > 0 &&
                Part.Operands.size() >= leastOperands(Part) &&
                (Part.Is != Value::Kind::Local || IsLocal(Part.Number));
        return true;
      });
  });
  return Good;
}

} // namespace

bool isWellFormed(const Unit &Summary) {
  return llvm::all_of(Summary.Functions, [](const Function &Each) { return isWellFormed(Each); });
}

} // namespace offload::ir
