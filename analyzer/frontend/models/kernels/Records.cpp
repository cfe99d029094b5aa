#include "analyzer/frontend/models/kernels/Records.h"

namespace offload::frontend::models::kernels {

using namespace clang;
using ir::Value;

Value loadOr(Value Slot, Value Otherwise) {
  Value Loaded = ir::load(std::move(Slot), Otherwise.Ty);
  Loaded.Operands.push_back(std::move(Otherwise));
  return Loaded;
}

void setNumber(Lowering &Lowerer, const Value &Record, const llvm::Twine &Name, Value Number) {
  Lowerer.assign(ir::slot(Record, Name.str()), Lowerer.convert(std::move(Number), ir::SizeType));
}

void setPointer(Lowering &Lowerer, const Value &Record, Value Pointer, const llvm::Twine &Name) {
  Lowerer.assign(ir::slot(Record, Name.str()), std::move(Pointer));
}

Value elementAt(Lowering &Lowerer, Value First, Value Index, QualType Element) {
  return ir::index(std::move(First), std::move(Index),
                   Lowerer.sizeOf(Element.getNonReferenceType()));
}

Value bytesAfter(Value Pointer, Value Bytes) {
  if (Bytes.Kind == ir::ValueKind::Integer && Bytes.Number == 0)
    return Pointer;
  return ir::index(std::move(Pointer), std::move(Bytes), ir::integer(1));
}

Value product(llvm::ArrayRef<Value> Factors) {
  if (Factors.size() <= 1)
    return Factors.empty() ? ir::integer(1) : Factors.front();
  return Factors.front() * product(Factors.drop_front());
}

Value linearise(llvm::ArrayRef<Value> At, llvm::ArrayRef<Value> Extents) {
  Value Sum = At.front();
  for (const auto &[Index, Extent] : llvm::drop_begin(llvm::zip(At, Extents)))
    Sum = std::move(Sum) * Extent + Index;
  return Sum;
}

Value isEqual(Value Left, Value Right) {
  return ir::derived(ir::Op::Equal, ir::BoolType, ir::operands(std::move(Left), std::move(Right)));
}

Value isSet(Value Subject) {
  return ir::derived(ir::Op::Convert, ir::BoolType, ir::operands(std::move(Subject)));
}

Value either(Lowering &Lowerer, Value Condition, Value Then, Value Else) {
  const ir::Type Ty = Then.Ty;
  const Value Result = Lowerer.temporary(Ty);
  Lowerer.branch(
      std::move(Condition), [&] { Lowerer.assign(Result, std::move(Then)); },
      [&] { Lowerer.assign(Result, std::move(Else)); });
  return Lowerer.save(ir::load(Result, Ty));
}

Value pick(Lowering &Lowerer, const Value &Which, unsigned Count,
           llvm::function_ref<Value(unsigned)> Choice) {
  if (Which.Kind == ir::ValueKind::Integer || Count == 1)
    return Choice(std::clamp<int64_t>(Which.Number, 0, Count - 1));
  Value Result = Choice(Count - 1);
  for (const unsigned Item : llvm::reverse(llvm::seq(Count - 1)))
    Result = either(Lowerer, isEqual(Which, ir::integer(Item)), Choice(Item), std::move(Result));
  return Result;
}

void ifKnown(Lowering &Lowerer, Value Condition, Builder Then, Builder Else) {
  Lowerer.branch(std::move(Condition), Then, Else);
  Lowerer.lastStatement().Flags |= ir::Stmt::OnlyIfKnown;
}

void copyByRuntime(Call &Site, Value To, Value From, Value Bytes, ir::Direction Way) {
  ir::Stmt &Made =
      Site.Lowerer.emit(ir::StmtKind::Copy, {std::move(To), std::move(From), std::move(Bytes)});
  Made.Number = static_cast<int64_t>(Way);
  Made.Text = intern(Site.name());
}

Outcome copyHandle(Call &Site) {
  if (!copiesOwnClass(Site))
    return std::nullopt;
  const ASTContext &Context = Site.Lowerer.context();
  const Value From = Site.address(0);
  Site.Lowerer.copy(
      Site.self(), From,
      ir::integer(std::min(bytesOf(Context, Site.selfType()), bytesOf(Context, Site.type(0)))));
  return Site.self();
}

} // namespace offload::frontend::models::kernels
