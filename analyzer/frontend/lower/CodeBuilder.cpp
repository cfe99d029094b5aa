#include "analyzer/frontend/lower/CodeBuilder.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

using Kind = ir::StmtKind;

Location CodeBuilder::at(const clang::Stmt &Source) const {
  // The evaluator puts what happens inside a library at the user's call.
  if (Out.InLibrary)
    return {};
  const auto *Expression = dyn_cast<clang::Expr>(&Source);
  const bool IsOperator = isa<BinaryOperator>(Source);
  return Unit.locator().at(IsOperator ? Expression->getExprLoc() : Source.getBeginLoc());
}

unsigned CodeBuilder::offsetOf(const clang::Stmt &Source) const {
  return Out.InLibrary ? 0
                       : Unit.locator()
                             .at(context().getSourceManager().getExpansionLoc(Source.getBeginLoc()))
                             .Begin;
}

ir::Stmt &CodeBuilder::emit(Kind Kind, std::vector<Value> Operands) {
  Current->push_back(
      {.Kind = Kind, .Statement = StatementOffset, .Where = Here, .Operands = std::move(Operands)});
  return Current->back();
}

void CodeBuilder::append(ir::Stmts Built) { llvm::move(Built, std::back_inserter(*Current)); }

Value CodeBuilder::resultOf(ir::Stmt &Made, ir::Type Ty) {
  Made.Result = addLocal({.Ty = Ty, .Register = true});
  Made.Ty = Ty;
  return ir::load(ir::localAddress(Made.Result), Ty);
}

ir::Stmts CodeBuilder::build(Builder Body) {
  ir::Stmts Built;
  const llvm::SaveAndRestore Into(Current, &Built);
  if (Body)
    Body();
  return Built;
}

/// Whether \p Subject does no work and gives the same each time.
bool CodeBuilder::isSettled(const Value &Subject) const {
  if (Subject.Kind == ir::ValueKind::Field || Subject.Kind == ir::ValueKind::Slot)
    return isSettled(Subject.Operands[0]);
  if (Subject.Kind == ir::ValueKind::Load)
    return Subject.Operands[0].Kind == ir::ValueKind::Local &&
           Out.Locals[Subject.Operands[0].Number].Register;
  return Subject.Kind <= ir::ValueKind::Function;
}

Value CodeBuilder::save(Value Once) {
  if (isSettled(Once))
    return Once;
  const ir::Type Ty = Once.Ty;
  const Value Place = ir::localAddress(addLocal({.Ty = Ty, .Register = true}));
  emit(Kind::Assign, ir::operands(Place, std::move(Once))).Flags = ir::Stmt::Initialises;
  return ir::load(Place, Ty);
}

Value CodeBuilder::temporary(ir::Type Ty, llvm::StringRef Name) {
  const int Index = addLocal({.Name = intern(Name), .Ty = Ty, .Where = Here});
  emit(Kind::Declare, {ir::integer(Ty.Bytes)}).Number = Index;
  return ir::localAddress(Index);
}

void CodeBuilder::assign(Value Place, Value New) {
  emit(Kind::Assign, ir::operands(std::move(Place), std::move(New)));
}

void CodeBuilder::copy(Value To, Value From, Value Bytes, ir::Type Element, ir::Direction Way) {
  ir::Stmt &Made = emit(Kind::Copy, ir::operands(std::move(To), std::move(From), std::move(Bytes)));
  Made.Ty = Element;
  Made.Number = static_cast<int64_t>(Way);
}

void CodeBuilder::fill(Value To, Value Bytes, Value Filler) {
  emit(Kind::Fill, ir::operands(std::move(To), std::move(Bytes), std::move(Filler)));
}

Value CodeBuilder::allocate(Value Bytes, ir::Space AddressSpace) {
  ir::Stmt &Made = emit(Kind::Alloc, ir::operands(std::move(Bytes)));
  Made.Number = static_cast<int64_t>(AddressSpace);
  return resultOf(Made, ir::PointerType);
}

void CodeBuilder::release(Value Pointer, ir::Deallocator By) {
  emit(Kind::Free, ir::operands(std::move(Pointer))).Number = static_cast<int64_t>(By);
}

void CodeBuilder::read(Value From, Value Bytes) {
  copy(ir::integer(0, ir::PointerType), std::move(From), std::move(Bytes));
}

void CodeBuilder::input(Value Place, ir::Type Ty) {
  emit(Kind::Input, ir::operands(std::move(Place))).Ty = Ty;
}

void CodeBuilder::map(ir::MapRequest Request, std::vector<Value> Operands) {
  emit(Kind::Map, std::move(Operands)).Request =
      std::make_shared<ir::MapRequest>(std::move(Request));
}

ir::Stmt &CodeBuilder::abort(ir::Obstacle Why) {
  ir::Stmt &Made = emit(Kind::Abort);
  Made.Number = static_cast<int64_t>(Why);
  return Made;
}

ir::Stmt &CodeBuilder::opaque(ir::Obstacle Kind, const llvm::Twine &Reason,
                              std::vector<Value> Touched) {
  ir::Stmt &Made = emit(Kind::Opaque, std::move(Touched));
  Made.Number = static_cast<int64_t>(Kind);
  Made.Text = intern(Reason.str());
  return Made;
}

void CodeBuilder::branch(Value Condition, Builder Then, Builder Else) {
  ir::Stmts Taken = build(Then), Other = build(Else);
  ir::Stmt &Made = emit(Kind::If, ir::operands(std::move(Condition)));
  Made.Body = std::move(Taken);
  Made.Other = std::move(Other);
}

void CodeBuilder::atomically(Builder Body) {
  ir::Stmts Built = build(Body);
  ir::Stmt &Made = emit(Kind::Block);
  Made.Flags = ir::Stmt::Atomic;
  Made.Body = std::move(Built);
}

void CodeBuilder::countedLoop(Value Count, IndexedBuilder Body) {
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

void CodeBuilder::region(ir::RegionMark Mark, Value OnDevice, Builder Body) {
  if (Out.InLibrary) {
    Body();
    return;
  }
  RegionNumbering::Level &Around = Numbering.Open.back();
  // A block is seldom reported, so it takes no number from the loops.
  Mark.Id = Around.Id + (Mark.BlockElement ? "/block" + std::to_string(Around.Blocks++)
                                           : "/" + std::to_string(Around.Children++));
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

Value CodeBuilder::convert(Value From, ir::Type To) const {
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

Value CodeBuilder::scalarOf(const Operand &From) {
  if (From.IsPlace && !From.Ty->isFunctionType() && !From.Ty->isArrayType())
    return ir::load(From.Val, typeOf(From.Ty), Here);
  return From.Val;
}

Value CodeBuilder::addressOf(const Operand &From) {
  if (From.IsPlace)
    return From.Val;
  Value Place = temporary(From.Val.Ty);
  assign(Place, From.Val);
  return Place;
}

int CodeBuilder::addLocal(const ir::Variable &Made) {
  Out.Locals.push_back(Made);
  if (Out.InLibrary) // Its names would mean nothing to the user.
    Out.Locals.back().Name = {};
  return static_cast<int>(Out.Locals.size()) - 1;
}

} // namespace offload::frontend
