#include "analyzer/frontend/Call.h"

namespace offload::frontend {

using namespace clang;

void Call::addArguments(llvm::ArrayRef<const clang::Expr *> Sources) {
  for (const clang::Expr *Each : Sources)
    Arguments.push_back({Each, {.Of = Each->getType()}});
}

llvm::StringRef Call::name() const {
  const llvm::StringRef Name = In.unit().treatmentOf(*Callee).Name;
  return Name.substr(Name.rfind(':') + 1);
}

bool Call::isDefault(size_t Index) const {
  return Index >= size() || (expression(Index) && expression(Index)->isDefaultArgument());
}

const Operand &Call::operand(size_t Index) {
  auto &[From, Lowered] = Arguments[Index];
  if (!Lowered.Is && From)
    Lowered = In.argument(From);
  return Lowered;
}

ir::Value Call::scalar(size_t Index) { return In.save(In.scalarOf(operand(Index))); }

std::vector<ir::Value> Call::scalars() {
  std::vector<ir::Value> All;
  for (size_t Index = 0; Index < size(); ++Index)
    All.push_back(scalar(Index));
  return All;
}

const ir::Value &Call::self() {
  if (!Self)
    Self = In.save(SelfSource->getType()->isPointerType() ? In.value(SelfSource)
                                                          : In.place(SelfSource));
  return Self;
}

const ir::Value &Call::result() {
  if (!Result)
    Result = In.temporary(ResultType);
  return Result;
}

ir::Value Call::unknownResult() {
  const std::string Origin = Callee ? (name() + "()").str() : "";
  if (In.isScalar(ResultType))
    return ir::unknown(In.typeOf(ResultType), Origin);
  if (!ResultType->isVoidType())
    In.fill(result(), In.sizeOf(ResultType), ir::unknown(ir::IntType, Origin));
  return {};
}

ir::Value Call::returning(ir::Value Scalar) {
  const QualType Of = ResultType.getNonReferenceType();
  ir::Value Converted = In.convert(std::move(Scalar), In.typeOf(Of));
  return ResultType->isReferenceType() ? In.addressOf({std::move(Converted), Of}) : Converted;
}

ir::RegionMark Call::mark(ir::RegionMark::Kind Is, llvm::StringRef Model,
                          llvm::StringRef Name) const {
  return {.Is = Is,
          .Model = Model.str(),
          .Name = Name.empty() ? In.unit().treatmentOf(*Callee).Name : Name.str(),
          .Where = Source ? In.unit().locator().over(Source->getSourceRange()) : Where};
}

ir::Value Call::opaque(ir::Obstacle Is, const llvm::Twine &Reason, bool Unbounded) {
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
    Add(operand(Index).Is,
        pointsToConstant(Declared ? Callee->getParamDecl(Index)->getType() : type(Index)));
  }
  ir::Stmt &Made = In.opaque(Is, Reason, std::move(Touched));
  Made.ReadOnly = ReadOnly;
  Made.Flags |= Unbounded ? ir::Stmt::Unbounded : 0;
  return unknownResult();
}

void Call::lowerRemainingEffects() {
  if (SelfSource && !Self && SelfSource->HasSideEffects(In.context()))
    In.discard(SelfSource);
  for (const Argument &Each : Arguments)
    if (Each.Source && !Each.Lowered.Is && !Each.Source->isDefaultArgument() &&
        Each.Source->HasSideEffects(In.context()))
      In.discard(Each.Source);
}

} // namespace offload::frontend
