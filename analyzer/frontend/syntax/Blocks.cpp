#include "analyzer/frontend/syntax/Blocks.h"

#include "analyzer/frontend/Types.h"
#include "analyzer/frontend/syntax/Scanner.h"

#include "clang/AST/ExprCXX.h"

namespace offload::frontend::syntax {

using namespace clang;

/// A shorter block is a record or a small table.
constexpr int64_t LeastBlockBytes = 4096;

/// \p Argument as it was before it became a `void *`.
static const clang::Expr *typedPointer(const clang::Expr *Argument) {
  const auto *Cast = dyn_cast<CastExpr>(Argument->IgnoreParens());
  return Cast && Cast->getType()->isVoidPointerType() ? typedPointer(Cast->getSubExpr()) : Argument;
}

static QualType elementBehind(const clang::Expr &Pointer, const ASTContext &Context) {
  return Pointer.getType()->isPointerType()
             ? Context.getBaseElementType(Pointer.getType()->getPointeeType())
             : QualType();
}

static std::optional<Block> assignmentOf(const CXXOperatorCallExpr &Call,
                                         const ASTContext &Context) {
  if (Call.getOperator() != OO_Equal)
    return std::nullopt;
  const clang::Expr *To = Call.getArg(0), *From = Call.getArg(1);
  if (apiName(To->getType()) != "std::vector" || addressMethod(To->getType()).empty() ||
      !From->IgnoreImplicit()->isLValue() ||
      !ASTContext::hasSameUnqualifiedType(To->getType(), From->IgnoreImplicit()->getType()))
    return std::nullopt;
  return Block{elementOf(Context, To->getType().getUnqualifiedType()), To, From};
}

static std::optional<Block> libraryCallOf(const CallExpr &Call, const ASTContext &Context) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  const llvm::StringRef Name = Callee && Callee->getIdentifier() ? Callee->getName() : "";
  if ((Name != "memcpy" && Name != "memset") || Call.getNumArgs() != 3 || !Callee->isExternC())
    return std::nullopt;
  Block Made{.To = typedPointer(Call.getArg(0)), .Bytes = Call.getArg(2)};
  Made.Element = elementBehind(*Made.To, Context);
  if (const auto Bytes = Made.Bytes->getIntegerConstantExpr(Context);
      Made.Element.isNull() || (Bytes && *Bytes < LeastBlockBytes))
    return std::nullopt;
  if (Name == "memset") {
    const auto *Filler = dyn_cast<IntegerLiteral>(Call.getArg(1)->IgnoreParenImpCasts());
    return Filler && Filler->getValue() == 0 && Made.Element->isRealType() &&
                   !Made.Element->isEnumeralType()
               ? std::optional(Made)
               : std::nullopt;
  }
  Made.From = typedPointer(Call.getArg(1));
  const QualType Other = elementBehind(*Made.From, Context);
  return !Other.isNull() && ASTContext::hasSameUnqualifiedType(Made.Element, Other)
             ? std::optional(Made)
             : std::nullopt;
}

std::optional<Block> blockOf(const clang::Expr &Call, const ASTContext &Context) {
  const auto *Any = dyn_cast<CallExpr>(&Call);
  if (!Any || Call.isInstantiationDependent() || Call.containsErrors())
    return std::nullopt;
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Any);
  const std::optional<Block> Made =
      Operator ? assignmentOf(*Operator, Context) : libraryCallOf(*Any, Context);
  if (!Made || Made->Element.isVolatileQualified() || plainBytes(Made->Element, Context) <= 1)
    return std::nullopt;
  // Bytes can be copied into a constant member, and a value cannot be assigned to it.
  const auto *Record = Made->Element->getAs<RecordType>();
  return Record && Record->hasConstFields() ? std::nullopt : Made;
}

/// An array of rows is copied as one long row.
std::optional<Scanner::Position> Scanner::startOfBlock(const clang::Expr &Array, QualType Element) {
  if (!addressMethod(Array.getType()).empty())
    return addUse(Array, Array, {}) ? std::optional(Position{wordingOf(Array)}) : std::nullopt;
  std::optional<Position> Start = positionOf(Array);
  const QualType Pointee = Array.getType()->getPointeeType();
  if (!Start || !Pointee->isArrayType())
    return Start;
  if (!Start->Offset.empty())
    return std::nullopt;
  const QualType Flat = Fn.Context.getPointerType(
      Element.withCVRQualifiers(Fn.Context.getBaseElementType(Pointee).getCVRQualifiers()));
  return Position{join({text("((" + Fn.declare(Flat, "") + ")"), Start->Array, text(")")})};
}

std::optional<ir::AlgorithmCall> Scanner::writeOut(const CallExpr &Call, const Block &Whole) {
  const std::string Index = newIndex(Code);
  auto ElementOf = [&](const clang::Expr &Array) -> std::optional<ir::Wording> {
    const std::optional<Position> At = startOfBlock(Array, Whole.Element);
    return At ? std::optional(At->elementAfter(Index)) : std::nullopt;
  };
  const auto To = ElementOf(*Whole.To), From = Whole.From ? ElementOf(*Whole.From) : text("0");
  if (!To || !From)
    return std::nullopt;
  const std::optional<ir::Wording> Count =
      Whole.Bytes ? elementsIn(*Whole.Bytes, Whole.Element) : sizeOf(*Whole.From);
  if (!Count)
    return std::nullopt;
  Reworded.clear();
  return ir::AlgorithmCall{*Fn.tokensOf(Call), headerOf(Index, *Count),
                           join({*To, text(" = "), *From, text(";")})};
}

/// `n * sizeof(double)` is n elements.
std::optional<ir::Wording> Scanner::elementsIn(const clang::Expr &Bytes, QualType Element) {
  const std::string Unit = Fn.declare(Element.getUnqualifiedType(), "");
  auto IsUnit = [&](const clang::Expr *Factor) {
    const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Factor->IgnoreParenImpCasts());
    return Size && Size->getKind() == UETT_SizeOf &&
           Fn.declare(Size->getTypeOfArgument().getUnqualifiedType(), "") == Unit;
  };
  const auto *Product = dyn_cast<BinaryOperator>(Bytes.IgnoreParenImpCasts());
  if (Product && Product->getOpcode() == BO_Mul && Fn.tokensOf(*Product->getLHS()) &&
      Fn.tokensOf(*Product->getRHS()))
    for (const auto &[Size, Count] : {std::pair(Product->getRHS(), Product->getLHS()),
                                      std::pair(Product->getLHS(), Product->getRHS())})
      if (IsUnit(Size))
        return invariantOf(*Count, Count->IgnoreImpCasts()->getType(), /*Enclosed=*/true);
  const auto All = invariantOf(Bytes, Bytes.IgnoreImpCasts()->getType(), /*Enclosed=*/false);
  return All ? std::optional(join({*All, text(" / sizeof(" + Unit + ")")})) : std::nullopt;
}

} // namespace offload::frontend::syntax
