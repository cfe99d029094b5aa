#include "analyzer/frontend/Call.h"
#include "analyzer/frontend/syntax/Blocks.h"

namespace offload::frontend {

using namespace clang;

void Call::addArguments(llvm::ArrayRef<const clang::Expr *> Sources) {
  for (const clang::Expr *Source : Sources)
    Arguments.push_back({Source, {.Ty = Source->getType()}});
}

llvm::StringRef Call::name() const {
  const llvm::StringRef Name = Lowerer.unit().treatmentOf(*Callee).Name;
  return Name.substr(Name.rfind(':') + 1);
}

bool Call::isDefault(size_t Index) const {
  return Index >= size() || (expression(Index) && expression(Index)->isDefaultArgument());
}

const Operand &Call::operand(size_t Index) {
  auto &[From, Lowered] = Arguments[Index];
  if (!Lowered.Val && From)
    Lowered = Lowerer.argument(From);
  return Lowered;
}

ir::Value Call::scalar(size_t Index) { return Lowerer.save(Lowerer.scalarOf(operand(Index))); }

std::vector<ir::Value> Call::scalars() {
  std::vector<ir::Value> All;
  for (size_t Index = 0; Index < size(); ++Index)
    All.push_back(scalar(Index));
  return All;
}

const ir::Value &Call::self() {
  if (!Self)
    Self = Lowerer.save(SelfSource->getType()->isPointerType() ? Lowerer.value(SelfSource)
                                                               : Lowerer.place(SelfSource));
  return Self;
}

const ir::Value &Call::result() {
  if (!Result)
    Result = Lowerer.temporary(ResultType);
  return Result;
}

ir::Value Call::unknownResult() {
  const std::string Origin = Callee ? (name() + "()").str() : "";
  if (Lowerer.isScalar(ResultType))
    return ir::unknown(Lowerer.typeOf(ResultType), Origin);
  if (!ResultType->isVoidType())
    Lowerer.fill(result(), Lowerer.sizeOf(ResultType), ir::unknown(ir::IntType, Origin));
  return {};
}

ir::Value Call::returning(ir::Value Scalar) {
  const QualType Ty = ResultType.getNonReferenceType();
  ir::Value Converted = Lowerer.convert(std::move(Scalar), Lowerer.typeOf(Ty));
  return ResultType->isReferenceType() ? Lowerer.addressOf({std::move(Converted), Ty}) : Converted;
}

ir::RegionMark Call::mark(ir::RegionKind Kind, llvm::StringRef Model, llvm::StringRef Name) const {
  return {.Kind = Kind,
          .Model = Model.str(),
          .Name = Name.empty() && Kind != ir::RegionKind::Kernel
                      ? Lowerer.unit().treatmentOf(*Callee).Name
                      : Name.str(),
          .Where = Source ? Lowerer.unit().locator().over(Source->getSourceRange()) : Where};
}

void Call::block(llvm::function_ref<void()> Body) {
  ir::RegionMark Mark = mark(ir::RegionKind::Algorithm, "");
  if (const auto Block = Source ? syntax::blockOf(*Source, Lowerer.context()) : std::nullopt)
    Mark.BlockElement = bytesOf(Lowerer.context(), Block->Element);
  Mark.BlockElement ? Lowerer.region(std::move(Mark), ir::integer(0), Body) : Body();
}

ir::Value Call::opaque(ir::Obstacle Kind, const llvm::Twine &Reason, bool Unbounded) {
  std::vector<ir::Value> Touched;
  uint64_t ReadOnly = 0;
  auto Add = [&](ir::Value Argument, bool Constant) {
    ReadOnly |= Constant ? readOnlyBit(Touched.size()) : 0;
    Touched.push_back(std::move(Argument));
  };
  if (hasSelf())
    Add(self(), cast<CXXMethodDecl>(Callee)->isConst());
  for (size_t Index = 0; Index < size(); ++Index) {
    const bool Declared = Callee && Index < Callee->getNumParams();
    Add(operand(Index).Val,
        pointsToConstant(Declared ? Callee->getParamDecl(Index)->getType() : type(Index)));
  }
  ir::Stmt &Made = Lowerer.opaque(Kind, Reason, std::move(Touched));
  Made.ReadOnly = ReadOnly;
  Made.Flags |= Unbounded ? ir::Stmt::Unbounded : 0;
  return unknownResult();
}

void Call::lowerRemainingEffects() {
  if (SelfSource && !Self && SelfSource->HasSideEffects(Lowerer.context()))
    Lowerer.discard(SelfSource);
  for (const Argument &Argument : Arguments)
    if (Argument.Source && !Argument.Lowered.Val && !Argument.Source->isDefaultArgument() &&
        Argument.Source->HasSideEffects(Lowerer.context()))
      Lowerer.discard(Argument.Source);
}

} // namespace offload::frontend
