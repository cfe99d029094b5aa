// The loop that a call of a standard algorithm stands for.
//
//     std::transform(x.begin(), x.end(), y.begin(), f);
//
// becomes
//
//     for (long i = 0; i < x.size(); ++i)
//       y[i] = f(x[i]);

#include "analyzer/frontend/syntax/Scanner.h"

#include "clang/AST/ExprCXX.h"

namespace offload::frontend::syntax {

using namespace clang;

namespace {

struct Algorithm {
  llvm::StringLiteral Name;
  /// A letter for each argument. The first range runs from b to e, or over n elements; r starts a
  /// range in step with it; v is a value, i an integer, f a function, and s the start of a sum.
  llvm::StringLiteral Arguments;
  /// A digit stands for an argument, or for the element of the range that it starts. # is the
  /// counter, and $ the sum.
  llvm::StringLiteral Body;
};

constexpr Algorithm Algorithms[] = {
    {"fill", "bev", "0 = 2;"},
    {"fill_n", "bnv", "0 = 2;"},
    {"iota", "bei", "0 = 2 + #;"},
    {"copy", "ber", "2 = 0;"},
    {"copy_n", "bnr", "2 = 0;"},
    {"for_each", "bef", "2(0);"},
    {"for_each_n", "bnf", "2(0);"},
    {"transform", "berf", "2 = 3(0);"},
    {"transform", "berrf", "3 = 4(0, 2);"},
    {"accumulate", "bes", "$ += 0;"},
    {"accumulate", "besf", "$ = 3($, 0);"},
    {"reduce", "bes", "$ += 0;"},
    {"reduce", "besf", "$ = 3($, 0);"},
    {"count", "bev", "if (0 == 2) ++$;"},
    {"count_if", "bef", "if (2(0)) ++$;"},
    {"inner_product", "bers", "$ += 0 * 2;"},
    {"transform_reduce", "bers", "$ += 0 * 2;"},
    {"transform_reduce", "besff", "$ = 3($, 4(0));"},
    {"transform_reduce", "bersff", "$ = 4($, 5(0, 2));"},
};

llvm::StringRef standardName(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  return Callee && Callee->isInStdNamespace() && Callee->getIdentifier() ? Callee->getName() : "";
}

const Algorithm *algorithmOf(const CallExpr &Call) {
  const auto *Found = llvm::find_if(Algorithms, [&](const Algorithm &Known) {
    return Known.Arguments.size() == Call.getNumArgs() && Known.Name == standardName(Call);
  });
  return Found == std::end(Algorithms) ? nullptr : Found;
}

/// The one algorithm in \p Statement, if that runs whenever the statement does, before all else in
/// it that has an effect.
const CallExpr *onlyAlgorithmIn(const Stmt &Statement) {
  const CallExpr *Found = nullptr;
  bool IsAlone = true;
  const auto *Whole = dyn_cast<clang::Expr>(&Statement);
  const auto *Declared = dyn_cast<DeclStmt>(&Statement);
  forEachPart(&Statement, [&](const Stmt &Part) {
    const auto *Call = dyn_cast<CallExpr>(&Part);
    if (Call && !Found && algorithmOf(*Call)) {
      Found = Call;
      return false;
    }
    const auto *Pair = dyn_cast<BinaryOperator>(&Part);
    const auto *Single = dyn_cast<UnaryOperator>(&Part);
    const bool IsMath = Call && Call->getBuiltinCallee() && Call->getType()->isRealFloatingType();
    IsAlone &=
        (!Call || IsMath) && !(Single && Single->isIncrementDecrementOp()) &&
        !(Pair && (Pair->isLogicalOp() || Pair->isCommaOp() ||
                   (Pair->isAssignmentOp() && !(Whole && Pair == Whole->IgnoreImplicit())))) &&
        !isa<AbstractConditionalOperator, LambdaExpr, CXXConstructExpr, ArraySubscriptExpr,
             UnaryExprOrTypeTraitExpr, StmtExpr, CXXNewExpr, CXXThrowExpr>(Part);
    return IsAlone;
  });
  if (Declared) {
    const auto *Only =
        Declared->isSingleDecl() ? dyn_cast<VarDecl>(Declared->getSingleDecl()) : nullptr;
    IsAlone &= Only && Only->hasLocalStorage() && !Only->isConstexpr();
  }
  return Found && IsAlone &&
                 (algorithmOf(*Found)->Body.contains('$') ||
                  (Whole && Whole->IgnoreUnlessSpelledInSource() == Found))
             ? Found
             : nullptr;
}

/// Whether adding n to \p Start gives what adding 1 does n times.
bool countsExactly(const clang::Expr &Start) {
  const auto *Literal = dyn_cast<FloatingLiteral>(Start.IgnoreParenImpCasts());
  return Start.getType()->isIntegerType() ||
         (Literal && Start.getType()->isSpecificBuiltinType(BuiltinType::Double) &&
          Literal->getValue().isInteger() && Literal->getValueAsApproximateDouble() <= INT32_MAX);
}

} // namespace

/// An argument that is evaluated once, and that a loop may evaluate on every trip.
std::optional<ir::Wording> Scanner::invariantOf(const clang::Expr &Value, QualType Wanted,
                                                bool Enclosed) {
  bool IsPlain = Value.getType()->isRealType();
  forEachPart(&Value, [&](const Stmt &Part) {
    const auto *Operand = dyn_cast<clang::Expr>(&Part);
    if (const auto Path = Operand ? pathOf(*Operand) : std::nullopt) {
      IsPlain &= !Assigned.contains(Path->Root);
      return false;
    }
    if (isa<UnaryExprOrTypeTraitExpr>(Part) && Operand->isIntegerConstantExpr(Fn.Context))
      return false;
    const auto *Single = dyn_cast<UnaryOperator>(&Part);
    return IsPlain &= !isa<CallExpr, ArraySubscriptExpr, MemberExpr>(Part) &&
                      !(Single && Single->getOpcode() == UO_Deref);
  });
  if (!IsPlain || Value.HasSideEffects(Fn.Context, /*IncludePossibleEffects=*/false))
    return std::nullopt;
  visit(&Value, {});
  return operandOf(Value, Wanted, Enclosed);
}

std::optional<ir::Wording> Scanner::Position::distanceTo(const Position &End) const {
  if (End.Offset.empty() || End.Array != Array)
    return std::nullopt;
  return Offset.empty() ? End.Offset : join({End.Offset, text(" - ("), Offset, text(")")});
}

ir::Wording Scanner::Position::after(llvm::StringRef Index) const {
  return join({Offset, text((Offset.empty() ? "" : " + ") + Index)});
}

ir::Wording Scanner::Position::elementAfter(llvm::StringRef Index) const {
  return join({Array, text("["), after(Index), text("]")});
}

ir::Wording Scanner::headerOf(const std::string &Index, const ir::Wording &Count) {
  return join({text("for (long " + Index + " = 0; " + Index + " < (long)("), Count,
               text("); ++" + Index + ")")});
}

/// The array and the subscript of `&a[i]`.
static std::pair<const clang::Expr *, const clang::Expr *> addressedBy(const clang::Expr &Source) {
  const auto *Address = dyn_cast<UnaryOperator>(&Source);
  if (!Address || Address->getOpcode() != UO_AddrOf)
    return {};
  const clang::Expr *Element = Address->getSubExpr()->IgnoreParens();
  if (const auto *Plain = dyn_cast<ArraySubscriptExpr>(Element))
    return {Plain->getBase(), Plain->getIdx()};
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(Element);
  if (Call && Call->getOperator() == OO_Subscript &&
      !addressMethod(Call->getArg(0)->getType()).empty())
    return {Call->getArg(0), Call->getArg(1)};
  return {};
}

std::optional<Scanner::Position> Scanner::positionOf(const clang::Expr &Iterator) {
  const clang::Expr *Bare = Iterator.IgnoreUnlessSpelledInSource();
  if (const auto [Array, Subscript] = addressedBy(*Bare); Array) {
    const clang::Expr &Index = *Subscript->IgnoreUnlessSpelledInSource();
    const auto Steps = invariantOf(Index, Index.getType(), /*Enclosed=*/false);
    if (!Steps || isNestedVector(Array->getType(), Fn.Context) || !addUse(*Array, *Array, {}))
      return std::nullopt;
    const auto *Literal = dyn_cast<IntegerLiteral>(&Index);
    const bool IsFirst = Literal && Literal->getValue() == 0 && Literal->getLocation().isFileID();
    return Position{wordingOf(*Array), IsFirst ? ir::Wording() : *Steps};
  }
  const auto *Sum = dyn_cast<BinaryOperator>(Bare);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Bare);
  const bool IsMoved = Operator && Operator->getNumArgs() == 2 &&
                       llvm::is_contained({OO_Plus, OO_Minus}, Operator->getOperator());
  if (IsMoved || (Sum && Sum->isAdditiveOp())) {
    const clang::Expr &Distance = *(Sum ? Sum->getRHS() : Operator->getArg(1));
    std::optional<Position> Made = positionOf(*(Sum ? Sum->getLHS() : Operator->getArg(0)));
    const auto Steps = invariantOf(Distance, Distance.IgnoreUnlessSpelledInSource()->getType(),
                                   /*Enclosed=*/false);
    const bool Adds = Sum ? Sum->getOpcode() == BO_Add : Operator->getOperator() == OO_Plus;
    if (!Made || !Steps || (!Adds && Made->Offset.empty()))
      return std::nullopt;
    Made->Offset =
        Made->Offset.empty() ? *Steps : join({Made->Offset, text(Adds ? " + " : " - "), *Steps});
    return Made;
  }
  llvm::StringRef End;
  const clang::Expr *Array = Bare;
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(Bare);
      Method && Method->getMethodDecl() && Method->getMethodDecl()->getIdentifier())
    std::tie(End, Array) =
        std::pair(Method->getMethodDecl()->getName(), Method->getImplicitObjectArgument());
  else if (const auto *Call = dyn_cast<CallExpr>(Bare); Call && Call->getNumArgs() == 1)
    std::tie(End, Array) = std::pair(standardName(*Call), Call->getArg(0));
  const QualType Ty = Array->getType();
  const bool IsRange = Array == Bare
                           ? Ty->isPointerType() || Ty->isArrayType()
                           : llvm::is_contained({"begin", "cbegin", "data", "end", "cend"}, End) &&
                                 (addressMethod(Ty) == "data" || Ty->isConstantArrayType());
  if (!IsRange || isNestedVector(Ty, Fn.Context) || !addUse(*Array, *Array, {}))
    return std::nullopt;
  return Position{wordingOf(*Array), End.ends_with("end") ? sizeOf(*Array) : ir::Wording()};
}

/// A lambda is called where it stands, so it may as well capture by reference.
std::optional<ir::Wording> Scanner::functionOf(const clang::Expr &Callable) {
  const clang::Expr *Bare = Callable.IgnoreUnlessSpelledInSource();
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Bare)) {
    const FunctionDecl *Called = Lambda->getCallOperator();
    if (const FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator())
      Called =
          llvm::hasSingleElement(Generic->specializations()) ? *Generic->spec_begin() : nullptr;
    const SourceRange Captures = Lambda->getIntroducerRange();
    if (!Called || !Called->getBody() || Lambda->isMutable() || Captures.getEnd().isMacroID() ||
        llvm::any_of(Lambda->captures(), [&](const LambdaCapture &Capture) {
          return Lambda->isInitCapture(&Capture) || Capture.getCaptureKind() == LCK_StarThis;
        }))
      return std::nullopt;
    Inside.insert_range(Called->parameters());
    noteDeclarations(*Called->getBody());
    visit(Called->getBody(), {});
    reword(ir::TextRange{Fn.Places.at(Captures.getBegin()).Begin,
                         Fn.Places.at(Captures.getEnd()).Begin + 1},
           text("[&]"));
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(Bare);
             Name && isa<FunctionDecl>(Name->getDecl())) {
    addCallee(Callable, cast<FunctionDecl>(Name->getDecl()));
  } else if (const CXXRecordDecl *Class = Bare->getType()->getAsCXXRecordDecl();
             !Class || !Class->isInStdNamespace() || !Class->isEmpty() || !Bare->isPRValue()) {
    return std::nullopt; // Only the likes of std::plus<>() have no state.
  }
  return wordingOf(*Bare);
}

std::optional<ir::AlgorithmCall> Scanner::writeOut(const CallExpr &Call) {
  const Algorithm &Known = *algorithmOf(Call);
  const std::string Index = newIndex(Code);
  ir::AlgorithmCall Made{*Fn.tokensOf(Call)};
  std::vector<ir::Wording> Operands;
  Position Begin;
  ir::Wording Count;
  if (Known.Body.contains('$')) {
    Made.ResultType = Fn.declare(Call.getType(), "");
    Made.ResultBytes = plainBytes(Call.getType(), Fn.Context);
    Made.Initial = text("0");
  }
  for (const auto [Role, Argument] : llvm::zip_equal(Known.Arguments, Call.arguments())) {
    std::optional<ir::Wording> Operand;
    if (Role == 'f') {
      Operand = functionOf(*Argument);
    } else if (Role == 's') {
      Operand = invariantOf(*Argument, Call.getType(), /*Enclosed=*/true);
      Made.Initial = Operand.value_or(ir::Wording());
    } else if (Role == 'i') {
      if (countsExactly(*Argument))
        Operand = invariantOf(*Argument, Argument->getType(), /*Enclosed=*/false);
    } else if (Role == 'v' || Role == 'n') {
      Operand = invariantOf(*Argument, Argument->getType(), /*Enclosed=*/true);
      Count = Role == 'n' ? Operand.value_or(Count) : Count;
    } else if (const std::optional<Position> At = positionOf(*Argument); At && Role != 'e') {
      Begin = Role == 'b' ? *At : Begin;
      Operand = At->elementAfter(Index);
    } else if (At) {
      Count = (Operand = Begin.distanceTo(*At)).value_or(Count);
    }
    if (!Operand)
      return std::nullopt;
    Operands.push_back(std::move(*Operand));
  }
  Made.Header = headerOf(Index, Count);
  for (const char Next : Known.Body)
    llvm::append_range(Made.Body, llvm::isDigit(Next) ? Operands[Next - '0']
                                  : Next == '#'       ? text(Index)
                                  : Next == '$'       ? word(ir::ResultWord)
                                                      : text(llvm::Twine(Next)));
  Reworded.clear();
  return Made;
}

std::optional<ir::CountedLoop> Body::algorithmLoop(const Stmt &Statement) const {
  const auto *Value = dyn_cast<clang::Expr>(&Statement);
  const std::optional<Block> Whole =
      Value ? blockOf(*Value->IgnoreImplicit(), Context) : std::nullopt;
  const CallExpr *Call = Whole ? cast<CallExpr>(Value->IgnoreImplicit())
                         : Context.getLangOpts().CPlusPlus11 ? onlyAlgorithmIn(Statement)
                                                             : nullptr;
  if (!Call || Call->getBeginLoc().isMacroID() || Call->getEndLoc().isMacroID())
    return std::nullopt;
  Scanner Scan(*this, Statement);
  std::optional<ir::AlgorithmCall> Written =
      Whole ? Scan.writeOut(*Call, *Whole) : Scan.writeOut(*Call);
  if (!Written)
    return std::nullopt;
  return ir::CountedLoop{.Counter = Scan.Indexes.lookup(&Statement),
                         .CounterType = "long",
                         .Ascends = true,
                         .StepsByOne = true,
                         .Call = std::move(Written),
                         .Code = std::move(Scan).finish()};
}

} // namespace offload::frontend::syntax
