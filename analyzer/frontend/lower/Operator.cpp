// The built-in operators.

#include "analyzer/frontend/Lowering.h"
#include "analyzer/frontend/lower/FastMath.h"
#include "analyzer/frontend/lower/LaunchValues.h"
#include "analyzer/ir/RunTimeOperand.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

using ir::Op;

static Op operationOf(BinaryOperatorKind Opcode) {
  static constexpr std::array<std::pair<BinaryOperatorKind, Op>, 16> Table{
      {{BO_Add, Op::Add},
       {BO_Sub, Op::Subtract},
       {BO_Mul, Op::Multiply},
       {BO_Div, Op::Divide},
       {BO_Rem, Op::Remainder},
       {BO_And, Op::BitAnd},
       {BO_Or, Op::BitOr},
       {BO_Xor, Op::BitXor},
       {BO_Shl, Op::ShiftLeft},
       {BO_Shr, Op::ShiftRight},
       {BO_LT, Op::Less},
       {BO_GT, Op::Less},
       {BO_LE, Op::LessEqual},
       {BO_GE, Op::LessEqual},
       {BO_EQ, Op::Equal},
       {BO_NE, Op::NotEqual}}};
  const auto *Found = llvm::find_if(Table, [&](const auto &Row) { return Row.first == Opcode; });
  return Found == Table.end() ? Op::None : Found->second;
}

/// Marks \p Made, the value of \p Source, if a compiler lacks the bound, the step or the divisor,
/// or divides approximately. HIP's option for fast functions leaves divisions as they are.
static Value withOrigin(const Lowering &Lowerer, const BinaryOperator &Source, Value Made) {
  if (Made.Operator == Op::Divide && !Lowerer.context().getLangOpts().HIP &&
      usesFastMath(Lowerer, Made.Ty))
    return approximateDivision(std::move(Made));
  const bool ByRight = Made.Operator == Op::Divide || Made.Operator == Op::Remainder ||
                       Source.getOpcode() == BO_AddAssign;
  if (Made.Kind == ir::ValueKind::Operation && Made.Ty.Kind != ir::TypeKind::Float &&
      Source.getRHS()->getType()->isIntegerType() && (ByRight || Source.isRelationalOp()) &&
      comesFromLaunch(Lowerer.definition(), *(ByRight ? Source.getRHS() : &Source)))
    Made.Text = ir::RunTimeOperand;
  return Made;
}

Value ExpressionLowering::unary(const UnaryOperator &Source) {
  const clang::Expr *Expr = Source.getSubExpr();
  auto Apply = [&](Op Opcode, Value Argument) {
    return ir::operation(Opcode, Lowerer.typeOf(Source.getType()),
                         ir::operands(std::move(Argument)), Lowerer.at(Source));
  };
  if (Source.isIncrementDecrementOp())
    return update(Source).second;
  switch (Source.getOpcode()) {
  case UO_AddrOf:
    // A pointer to a data member is its offset plus one, which leaves 0 for the null pointer.
    if (const auto *Named = dyn_cast<DeclRefExpr>(Expr);
        Named && Source.getType()->isMemberDataPointerType())
      return ir::integer(Lowerer.context().getFieldOffset(Named->getDecl()) / CHAR_BIT + 1,
                         Lowerer.typeOf(Source.getType()));
    if (Source.getType()->isMemberPointerType())
      return ir::unknown(Lowerer.typeOf(Source.getType()));
    return place(Expr);
  case UO_Minus:
    return Apply(Op::Negate, value(Expr));
  case UO_Not:
    return Apply(Op::BitNot, value(Expr));
  case UO_LNot:
    return Apply(Op::Not, condition(Expr));
  case UO_Real:
  case UO_Imag:
    return ir::derived(UnaryOperator::getOpcodeStr(Source.getOpcode()),
                       Lowerer.typeOf(Source.getType()), ir::operands(value(Expr)));
  default:
    return value(Expr);
  }
}

Value ExpressionLowering::binary(const BinaryOperator &Source) {
  if (Source.isAssignmentOp())
    return update(Source).second;
  if (Source.isLogicalOp())
    return logical(Source);
  if (Source.isCommaOp()) {
    discard(Source.getLHS());
    return value(Source.getRHS());
  }
  Operand Left{value(Source.getLHS()), Source.getLHS()->getType()};
  Operand Right{value(Source.getRHS()), Source.getRHS()->getType()};
  const llvm::SaveAndRestore Where(Lowerer.Here, Lowerer.at(Source));
  return withOrigin(
      Lowerer, Source,
      arithmetic(Source.getOpcode(), std::move(Left), std::move(Right), Source.getType()));
}

Value ExpressionLowering::logical(const BinaryOperator &Source) {
  const Value Result = Lowerer.temporary(ir::BoolType);
  const bool IsAnd = Source.getOpcode() == BO_LAnd;
  auto Second = [&] {
    Lowerer.assign(Result, Lowerer.withCleanups([&] { return condition(Source.getRHS()); }));
  };
  auto Decided = [&] { Lowerer.assign(Result, ir::integer(!IsAnd, ir::BoolType)); };
  Lowerer.branch(condition(Source.getLHS()), IsAnd ? Builder(Second) : Decided,
                 IsAnd ? Builder(Decided) : Second);
  Lowerer.lastStatement().Flags = ir::Stmt::InExpression;
  return Lowerer.convert(ir::load(Result, ir::BoolType), Lowerer.typeOf(Source.getType()));
}

Value ExpressionLowering::arithmetic(BinaryOperatorKind Opcode, Operand Left, Operand Right,
                                     QualType Result) {
  if (Opcode == BO_GT || Opcode == BO_GE || (Opcode == BO_Add && Right.Ty->isPointerType()))
    std::swap(Left, Right);
  const QualType Pointee = Left.Ty->getPointeeType();
  if (Left.Ty->isPointerType() && Right.Ty->isIntegerType() &&
      BinaryOperator::isAdditiveOp(Opcode)) {
    Value Steps = Opcode == BO_Add ? std::move(Right.Val) : ir::integer(0) - std::move(Right.Val);
    return ir::index(std::move(Left.Val), std::move(Steps), Lowerer.sizeOf(Pointee));
  }
  if (operationOf(Opcode) == Op::None)
    return ir::unknown(Lowerer.typeOf(Result));
  Value Made = ir::operation(operationOf(Opcode), Lowerer.typeOf(Result),
                             ir::operands(std::move(Left.Val), std::move(Right.Val)), Lowerer.Here);
  if (!Left.Ty->isPointerType())
    return Made;
  const bool OfRows = Opcode == BO_Sub && Pointee->isVariableArrayType();
  Made.Number = OfRows ? 1 : bytesOf(Lowerer.context(), Pointee);
  return OfRows ? std::move(Made) / Lowerer.sizeOf(Pointee) : Made;
}

std::pair<Value, Value> ExpressionLowering::update(const clang::Expr &Source) {
  const auto *Binary = dyn_cast<BinaryOperator>(&Source);
  const clang::Expr &Target =
      *(Binary ? Binary->getLHS() : cast<UnaryOperator>(Source).getSubExpr());
  const QualType Ty = Target.getType().getAtomicUnqualifiedType();
  if (!Lowerer.isScalar(Ty)) { // A record, in C.
    const Value From = Lowerer.save(place(Binary->getRHS())), To = Lowerer.save(place(&Target));
    Lowerer.copyObject(To, From, Ty);
    return {To, To};
  }
  if (Binary && !Binary->isCompoundAssignmentOp()) {
    const Value New = Lowerer.save(value(Binary->getRHS())), Place = Lowerer.save(place(&Target));
    storeTo(Place, Target, New);
    return {Place, New};
  }

  const auto *Compound = dyn_cast<CompoundAssignOperator>(&Source);
  const auto *Step = dyn_cast<UnaryOperator>(&Source);
  const QualType QualType = Compound ? Compound->getComputationResultType() : Ty;
  Operand Change{Compound ? value(Compound->getRHS()) : ir::integer(1, ir::IntType),
                 Compound ? Compound->getRHS()->getType() : Lowerer.context().IntTy};
  if (Compound &&
      Target.HasSideEffects(Lowerer.context())) // The right side comes first: c[j++] += j.
    Change.Val = Lowerer.save(std::move(Change.Val));
  if (Step && !Ty->isPointerType())
    Change.Val = Lowerer.convert(std::move(Change.Val), Lowerer.typeOf(Ty));
  const BinaryOperatorKind Opcode =
      Compound                ? BinaryOperator::getOpForCompoundAssignment(Compound->getOpcode())
      : Step->isIncrementOp() ? BO_Add
                              : BO_Sub;
  const Value Place = Lowerer.save(place(&Target));
  const llvm::SaveAndRestore Where(Lowerer.Here, Lowerer.at(Source));
  Value Old, New;
  auto Apply = [&] {
    Old = Lowerer.save(loadFrom(Place, Target));
    Value Result = arithmetic(Opcode, {Lowerer.convert(Old, Lowerer.typeOf(QualType)), QualType},
                              std::move(Change), QualType);
    if (Compound)
      Result = withOrigin(Lowerer, *Compound, std::move(Result));
    New = Lowerer.save(Lowerer.convert(std::move(Result), Lowerer.typeOf(Ty)));
    storeTo(Place, Target, New);
  };
  if (Target.getType()->isAtomicType())
    Lowerer.atomically(Apply);
  else
    Apply();
  return {Place, Step && Step->isPostfix() ? Old : New};
}

} // namespace offload::frontend
