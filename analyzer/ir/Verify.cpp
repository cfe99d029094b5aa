#include "analyzer/ir/Verify.h"
#include "analyzer/ir/Build.h"

namespace offload::ir {
namespace {

bool isUnary(Op Opcode) {
  return llvm::is_contained({Op::Negate, Op::BitNot, Op::Not, Op::Convert}, Opcode);
}

size_t leastOperands(const Value &Subject) {
  switch (Subject.Kind) {
  case ValueKind::Field:
  case ValueKind::Slot:
  case ValueKind::Load:
    return 1;
  case ValueKind::Decay:
    return 2;
  case ValueKind::Index:
    return 3;
  case ValueKind::Operation:
  case ValueKind::Derived:
    if (Subject.Operator == Op::Math)
      return 0;
    return isUnary(Subject.Operator) ? 1 : 2;
  default:
    return 0;
  }
}

size_t leastOperands(const Stmt &Subject) {
  using enum StmtKind;
  if (llvm::is_contained({Copy, Fill}, Subject.Kind))
    return 3;
  if (llvm::is_contained({Assign, ParallelFor, Map, Prefetch}, Subject.Kind))
    return 2;
  if (Subject.Kind == Wait)
    return Subject.has(Stmt::ByQueue);
  return llvm::is_contained({Block, Exit, Abort, Sync, NewQueue, Opaque, TextCall}, Subject.Kind)
             ? 0
             : 1;
}

bool isWellFormed(const Function &Subject) {
  auto IsLocal = [&](int64_t Index) {
    return Index >= 0 && std::cmp_less(Index, Subject.Locals.size());
  };
  bool Good = Subject.Parameters <= Subject.Locals.size() &&
              (Subject.Result < 0 || IsLocal(Subject.Result));
  forEachStmt(Subject.Body, [&](const Stmt &Statement) {
    using enum StmtKind;
    Good &=
        Statement.Kind <= TextCall && Statement.Operands.size() >= leastOperands(Statement) &&
        (Statement.Result < 0 || IsLocal(Statement.Result)) &&
        (Statement.Kind != Region || Statement.Mark) &&
        (Statement.Kind != Map || Statement.Request) &&
        ((Statement.Kind != Declare && Statement.Kind != ParallelFor) || IsLocal(Statement.Number));
    for (const Value &Operand : Statement.Operands)
      forEachValue(Operand, [&](const Value &Part) {
        Good &= Part.Kind <= ValueKind::Unknown && Part.Operator <= Op::Math &&
                Part.Ty.Kind <= TypeKind::Pointer && Part.Ty.Lanes > 0 &&
                Part.Operands.size() >= leastOperands(Part) &&
                (Part.Kind != ValueKind::Local || IsLocal(Part.Number));
        return true;
      });
  });
  return Good;
}

} // namespace

bool isWellFormed(const Unit &Summary) {
  return llvm::all_of(Summary.Functions,
                      [](const Function &Function) { return isWellFormed(Function); });
}

} // namespace offload::ir
