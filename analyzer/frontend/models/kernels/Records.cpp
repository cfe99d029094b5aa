#include "analyzer/frontend/models/kernels/Records.h"

namespace offload::frontend::models::kernels {

using namespace clang;
using ir::Value;

Value loadOr(Value Slot, Value Otherwise) {
  Value Loaded = ir::load(std::move(Slot), Otherwise.Of);
  Loaded.Operands.push_back(std::move(Otherwise));
  return Loaded;
}

void setNumber(Lowering &In, const Value &Record, const llvm::Twine &Name, Value Number) {
  In.assign(ir::slot(Record, Name.str()), In.convert(std::move(Number), ir::SizeType));
}

void setPointer(Lowering &In, const Value &Record, Value Pointer, const llvm::Twine &Name) {
  In.assign(ir::slot(Record, Name.str()), std::move(Pointer));
}

Value elementAt(Lowering &In, Value First, Value Index, QualType Element) {
  return ir::index(std::move(First), std::move(Index), In.sizeOf(Element.getNonReferenceType()));
}

Value bytesAfter(Value Pointer, Value Bytes) {
  if (Bytes.Is == Value::Kind::Integer && Bytes.Number == 0)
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

Value either(Lowering &In, Value Condition, Value Then, Value Else) {
  const ir::Type Of = Then.Of;
  const Value Result = In.temporary(Of);
  In.branch(
      std::move(Condition), [&] { In.assign(Result, std::move(Then)); },
      [&] { In.assign(Result, std::move(Else)); });
  return In.save(ir::load(Result, Of));
}

Value pick(Lowering &In, const Value &Which, unsigned Count,
           llvm::function_ref<Value(unsigned)> Choice) {
  if (Which.Is == Value::Kind::Integer || Count == 1)
    return Choice(std::clamp<int64_t>(Which.Number, 0, Count - 1));
  Value Result = Choice(Count - 1);
  for (const unsigned Each : llvm::reverse(llvm::seq(Count - 1)))
    Result = either(In, isEqual(Which, ir::integer(Each)), Choice(Each), std::move(Result));
  return Result;
}

void copyByRuntime(Call &Site, Value To, Value From, Value Bytes, ir::Direction Way) {
  ir::Stmt &Made =
      Site.In.emit(ir::Stmt::Kind::Copy, {std::move(To), std::move(From), std::move(Bytes)});
  Made.Number = static_cast<int64_t>(Way);
  Made.Text = intern(Site.name());
}

Outcome copyHandle(Call &Site) {
  if (!copiesOwnClass(Site))
    return std::nullopt;
  const ASTContext &Context = Site.In.context();
  const Value From = Site.address(0);
  Site.In.copy(
      Site.self(), From,
      ir::integer(std::min(bytesOf(Context, Site.selfType()), bytesOf(Context, Site.type(0)))));
  return Site.self();
}

} // namespace offload::frontend::models::kernels
