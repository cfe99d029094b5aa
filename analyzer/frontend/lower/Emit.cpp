// Statements of the IR, for the rest of the lowering and for models.

#include "analyzer/frontend/Lowering.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

using Kind = ir::StmtKind;

Location Lowering::at(const clang::Stmt &Source) const {
  // The evaluator puts what happens inside a library at the user's call.
  if (Out.InLibrary)
    return {};
  const auto *Expression = dyn_cast<clang::Expr>(&Source);
  const bool IsOperator = isa<BinaryOperator>(Source);
  return Unit.locator().at(IsOperator ? Expression->getExprLoc() : Source.getBeginLoc());
}

ir::Stmt &Lowering::emit(Kind Kind, std::vector<Value> Operands) {
  Current->push_back({.Kind = Kind, .Where = Here, .Operands = std::move(Operands)});
  return Current->back();
}

Value Lowering::resultOf(ir::Stmt &Made, ir::Type Ty) {
  Made.Result = addLocal({.Ty = Ty, .Register = true});
  Made.Ty = Ty;
  return ir::load(ir::localAddress(Made.Result), Ty);
}

ir::Stmts Lowering::build(Builder Body) {
  ir::Stmts Built;
  const llvm::SaveAndRestore Into(Current, &Built);
  if (Body)
    Body();
  return Built;
}

/// Whether \p Subject does no work and gives the same each time.
bool Lowering::isSettled(const Value &Subject) const {
  if (Subject.Kind == ir::ValueKind::Field || Subject.Kind == ir::ValueKind::Slot)
    return isSettled(Subject.Operands[0]);
  if (Subject.Kind == ir::ValueKind::Load)
    return Subject.Operands[0].Kind == ir::ValueKind::Local &&
           Out.Locals[Subject.Operands[0].Number].Register;
  return Subject.Kind <= ir::ValueKind::Function;
}

Value Lowering::save(Value Once) {
  if (isSettled(Once))
    return Once;
  const ir::Type Ty = Once.Ty;
  const Value Place = ir::localAddress(addLocal({.Ty = Ty, .Register = true}));
  emit(Kind::Assign, ir::operands(Place, std::move(Once))).Flags = ir::Stmt::Initialises;
  return ir::load(Place, Ty);
}

Value Lowering::temporary(QualType Ty, llvm::StringRef Name) {
  const int Index = addLocal(
      {.Name = intern(Name), .Ty = typeOf(Ty), .Kind = shapeOf(context(), Ty), .Where = Here});
  emit(Kind::Declare, {sizeOf(Ty)}).Number = Index;
  return ir::localAddress(Index);
}

Value Lowering::temporary(ir::Type Ty, llvm::StringRef Name) {
  const int Index = addLocal({.Name = intern(Name), .Ty = Ty, .Where = Here});
  emit(Kind::Declare, {ir::integer(Ty.Bytes)}).Number = Index;
  return ir::localAddress(Index);
}

void Lowering::assign(Value Place, Value New) {
  emit(Kind::Assign, ir::operands(std::move(Place), std::move(New)));
}

void Lowering::copy(Value To, Value From, Value Bytes, ir::Type Element, ir::Direction Way) {
  ir::Stmt &Made = emit(Kind::Copy, ir::operands(std::move(To), std::move(From), std::move(Bytes)));
  Made.Ty = Element;
  Made.Number = static_cast<int64_t>(Way);
}

void Lowering::copyObject(Value To, Value From, QualType Ty) {
  emit(Kind::Copy, ir::operands(std::move(To), std::move(From), sizeOf(Ty))).Flags |=
      shapeOf(context(), Ty) == ir::Variable::Shape::Aggregate ? ir::Stmt::OfArrays
                                                               : ir::Stmt::OfScalars;
}

void Lowering::fill(Value To, Value Bytes, Value Filler) {
  emit(Kind::Fill, ir::operands(std::move(To), std::move(Bytes), std::move(Filler)));
}

Value Lowering::allocate(Value Bytes, ir::Space AddressSpace) {
  ir::Stmt &Made = emit(Kind::Alloc, ir::operands(std::move(Bytes)));
  Made.Number = static_cast<int64_t>(AddressSpace);
  return resultOf(Made, ir::PointerType);
}

void Lowering::release(Value Pointer) { emit(Kind::Free, ir::operands(std::move(Pointer))); }

void Lowering::read(Value From, Value Bytes) {
  copy(ir::integer(0, ir::PointerType), std::move(From), std::move(Bytes));
}

void Lowering::input(Value Place, ir::Type Ty) {
  emit(Kind::Input, ir::operands(std::move(Place))).Ty = Ty;
}

Value Lowering::textCall(llvm::StringRef Function, ir::Type Ty, std::vector<Value> Arguments) {
  ir::Stmt &Made = emit(Kind::TextCall, std::move(Arguments));
  Made.Text = intern(Function);
  return resultOf(Made, Ty);
}

void Lowering::map(ir::MapRequest Request, std::vector<Value> Operands) {
  emit(Kind::Map, std::move(Operands)).Request =
      std::make_shared<ir::MapRequest>(std::move(Request));
}

ir::Stmt &Lowering::abort(ir::Obstacle Why) {
  ir::Stmt &Made = emit(Kind::Abort);
  Made.Number = static_cast<int64_t>(Why);
  return Made;
}

ir::Stmt &Lowering::opaque(ir::Obstacle Kind, const llvm::Twine &Reason,
                           std::vector<Value> Touched) {
  ir::Stmt &Made = emit(Kind::Opaque, std::move(Touched));
  Made.Number = static_cast<int64_t>(Kind);
  Made.Text = intern(Reason.str());
  return Made;
}

void Lowering::branch(Value Condition, Builder Then, Builder Else) {
  ir::Stmts Taken = build(Then), Other = build(Else);
  ir::Stmt &Made = emit(Kind::If, ir::operands(std::move(Condition)));
  Made.Body = std::move(Taken);
  Made.Other = std::move(Other);
}

void Lowering::atomically(Builder Body) {
  ir::Stmts Built = build(Body);
  ir::Stmt &Made = emit(Kind::Block);
  Made.Flags = ir::Stmt::Atomic;
  Made.Body = std::move(Built);
}

void Lowering::countedLoop(Value Count, IndexedBuilder Body) {
  const Value Limit = save(std::move(Count)), Counter = temporary(ir::SizeType, "index");
  const Value Index = ir::load(Counter, ir::SizeType);
  assign(Counter, ir::integer(0));
  ir::Stmts Built = build([&] {
    Body(Index);
    assign(Counter, Index + ir::integer(1));
  });
  emit(Kind::Loop, {ir::derived(ir::Op::Less, ir::BoolType, {Index, Limit})}).Body =
      std::move(Built);
}

void Lowering::parallelFor(Value Begin, Value End, IndexedBuilder Body, Value GroupSize) {
  const int Counter = addLocal({.Ty = ir::SizeType, .Register = true});
  auto Operands = ir::operands(std::move(Begin), std::move(End));
  if (GroupSize)
    Operands.push_back(std::move(GroupSize));
  ir::Stmts Built = build(
      [&] { fullExpression([&] { Body(ir::load(ir::localAddress(Counter), ir::SizeType)); }); });
  ir::Stmt &Made = emit(Kind::ParallelFor, std::move(Operands));
  Made.Number = Counter;
  Made.Body = std::move(Built);
}

void Lowering::region(ir::RegionMark Mark, Value OnDevice, Builder Body) {
  if (Out.InLibrary) {
    Body();
    return;
  }
  RegionNumbering::Level &Around = Numbering.Open.back();
  Mark.Id = Around.Id + "/" + std::to_string(Around.Children++);
  Mark.Parent = Numbering.Open.size() > 1 ? Around.Id : "";
  Mark.Function = Numbering.Function;
  Mark.EndLine = Unit.locator().endLine(Mark.Where);
  Numbering.Open.push_back({Mark.Id});
  ir::Stmts Built = build(Body);
  Numbering.Open.pop_back();

  ir::Stmt &Made = emit(Kind::Region, ir::operands(std::move(OnDevice)));
  Made.Where = Mark.Where;
  Made.Body = std::move(Built);
  Made.Mark = std::make_shared<ir::RegionMark>(std::move(Mark));
}

Value Lowering::convert(Value From, ir::Type To) const {
  if (From.Ty == To || To.Kind == ir::TypeKind::None)
    return From;
  if (From.Kind == ir::ValueKind::Integer && To.isInteger() && To.Bytes >= 4 &&
      llvm::isUInt<31>(From.Number)) {
    From.Ty = To;
    return From;
  }
  // Only a change between integers and floating point, or of precision, takes an instruction.
  if (From.Ty.isFloating() || To.isFloating())
    return ir::operation(ir::Op::Convert, To, ir::operands(std::move(From)), Here);
  return ir::derived(ir::Op::Convert, To, ir::operands(std::move(From)));
}

Value Lowering::scalarOf(const Operand &From) {
  if (From.IsPlace && !From.Ty->isFunctionType() && !From.Ty->isArrayType())
    return ir::load(From.Val, typeOf(From.Ty), Here);
  return From.Val;
}

Value Lowering::addressOf(const Operand &From) {
  if (From.IsPlace)
    return From.Val;
  Value Place = temporary(From.Val.Ty);
  assign(Place, From.Val);
  return Place;
}

Value Lowering::sizeOf(QualType Ty) {
  const VariableArrayType *Variable = context().getAsVariableArrayType(Ty);
  if (Variable && Variable->getSizeExpr()) {
    Value Count = Saved.lookup(Variable->getSizeExpr());
    return (Count ? std::move(Count) : value(Variable->getSizeExpr())) *
           sizeOf(Variable->getElementType());
  }
  return Ty->isReferenceType() ? ir::integer(ir::PointerType.Bytes)
                               : ir::integer(bytesOf(context(), Ty));
}

} // namespace offload::frontend
