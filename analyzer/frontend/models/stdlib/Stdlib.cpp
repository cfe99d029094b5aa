#include "analyzer/frontend/models/stdlib/Stdlib.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Op;
using ir::Value;

QualType ownerOf(const Call &Site) {
  return cast<CXXMethodDecl>(Site.Callee)->getFunctionObjectParameterType();
}

QualType typeArgument(QualType Of, size_t Index) {
  const llvm::ArrayRef<TemplateArgument> All = templateArguments(Of);
  return Index < All.size() && All[Index].getKind() == TemplateArgument::Type
             ? All[Index].getAsType()
             : QualType();
}

std::string constructorOf(llvm::StringRef Class) {
  return (Class + "::" + Class.rsplit("::").second).str();
}

QualType writtenType(const Call &Site, size_t Index) {
  const clang::Expr *Written = Site.expression(Index);
  return Written ? Written->IgnoreParenBaseCasts()->getType() : Site.type(Index);
}

bool isMovedFrom(const Call &Site, size_t Index) {
  return Site.Callee->getParamDecl(Index)->getType()->isRValueReferenceType();
}

Value countOf(Call &Site, size_t Index) {
  return Site.In.convert(Site.scalar(Index), ir::SizeType);
}

Value compare(Op Is, Value Left, Value Right) {
  return ir::derived(Is, ir::BoolType, ir::operands(std::move(Left), std::move(Right)));
}

Outcome comparison(Call &Site, Value Left, Value Right) {
  auto Test = [&](Op Is, Value &First, Value &Second) {
    return ir::operation(Is, ir::BoolType, ir::operands(std::move(First), std::move(Second)),
                         Site.Where);
  };
  switch (Site.Callee->getOverloadedOperator()) {
  case OO_EqualEqual:
    return Test(Op::Equal, Left, Right);
  case OO_ExclaimEqual:
    return Test(Op::NotEqual, Left, Right);
  case OO_Less:
    return Test(Op::Less, Left, Right);
  case OO_LessEqual:
    return Test(Op::LessEqual, Left, Right);
  case OO_Greater:
    return Test(Op::Less, Right, Left);
  case OO_GreaterEqual:
    return Test(Op::LessEqual, Right, Left);
  default:
    return std::nullopt;
  }
}

Op arithmeticOf(const Call &Site) {
  switch (Site.Callee->getOverloadedOperator()) {
  case OO_Plus:
  case OO_PlusEqual:
  case OO_PlusPlus:
    return Op::Add;
  case OO_Minus:
  case OO_MinusEqual:
  case OO_MinusMinus:
    return Op::Subtract;
  case OO_Star:
  case OO_StarEqual:
    return Op::Multiply;
  case OO_Slash:
  case OO_SlashEqual:
    return Op::Divide;
  case OO_PercentEqual:
    return Op::Remainder;
  case OO_AmpEqual:
    return Op::BitAnd;
  case OO_PipeEqual:
    return Op::BitOr;
  case OO_CaretEqual:
    return Op::BitXor;
  case OO_LessLessEqual:
    return Op::ShiftLeft;
  case OO_GreaterGreaterEqual:
    return Op::ShiftRight;
  default:
    return Op::None;
  }
}

void exchange(Lowering &In, const Value &Left, const Value &Right, QualType Of) {
  auto Scalars = [&In](const Value &One, const Value &Other, ir::Type As) {
    const Value Old = In.save(ir::load(One, As, In.Here));
    In.assign(One, ir::load(Other, As, In.Here));
    In.assign(Other, Old);
  };
  if (In.isScalar(Of))
    return Scalars(Left, Right, In.typeOf(Of));
  if (apiName(Of) == "std::vector") {
    Scalars(ir::slot(Left, "data()"), ir::slot(Right, "data()"), ir::PointerType);
    return Scalars(ir::slot(Left, "size()"), ir::slot(Right, "size()"), ir::SizeType);
  }
  const Value Held = In.temporary(Of);
  In.copy(Held, Left, In.sizeOf(Of));
  In.copy(Left, Right, In.sizeOf(Of));
  In.copy(Right, Held, In.sizeOf(Of));
}

void addReadable(Registry &Into, llvm::StringRef Scope, llvm::StringRef Names) {
  for (const llvm::StringRef Name : llvm::split(Names, ' '))
    Into.addReadable({(Scope + "::" + Name).str()});
}

void addEachIn(Registry &Into, llvm::StringRef Scope, llvm::StringRef Names, const Model &Lower) {
  for (const llvm::StringRef Name : llvm::split(Names, ' '))
    Into.add((Scope + "::" + Name).str(), Lower);
}

} // namespace offload::frontend::models::stdlib
