#include "analyzer/frontend/models/stdlib/Stdlib.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Op;
using ir::Value;

QualType ownerOf(const Call &Site) {
  return cast<CXXMethodDecl>(Site.Callee)->getFunctionObjectParameterType();
}

QualType typeArgument(QualType Ty, size_t Index) {
  const llvm::ArrayRef<TemplateArgument> All = templateArguments(Ty);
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
  return Site.Lowerer.convert(Site.scalar(Index), ir::SizeType);
}

Value compare(Op Opcode, Value Left, Value Right) {
  return ir::derived(Opcode, ir::BoolType, ir::operands(std::move(Left), std::move(Right)));
}

Outcome comparison(Call &Site, Value Left, Value Right) {
  auto Test = [&](Op Opcode, Value &First, Value &Second) {
    return ir::operation(Opcode, ir::BoolType, ir::operands(std::move(First), std::move(Second)),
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

void exchange(Lowering &Lowerer, const Value &Left, const Value &Right, QualType Ty) {
  auto Scalars = [&Lowerer](const Value &One, const Value &Other, ir::Type As) {
    const Value Old = Lowerer.save(ir::load(One, As, Lowerer.Here));
    Lowerer.assign(One, ir::load(Other, As, Lowerer.Here));
    Lowerer.assign(Other, Old);
  };
  if (Lowerer.isScalar(Ty))
    return Scalars(Left, Right, Lowerer.typeOf(Ty));
  if (apiName(Ty) == "std::vector") {
    Scalars(ir::slot(Left, "data()"), ir::slot(Right, "data()"), ir::PointerType);
    return Scalars(ir::slot(Left, "size()"), ir::slot(Right, "size()"), ir::SizeType);
  }
  const Value Held = Lowerer.temporary(Ty);
  Lowerer.copy(Held, Left, Lowerer.sizeOf(Ty));
  Lowerer.copy(Left, Right, Lowerer.sizeOf(Ty));
  Lowerer.copy(Right, Held, Lowerer.sizeOf(Ty));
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
