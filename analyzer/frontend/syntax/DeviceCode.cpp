// What a loop or a function takes from outside, and whether OpenMP can run it as it is written.

#include "analyzer/frontend/syntax/Scanner.h"

namespace offload::frontend::syntax {

using namespace clang;

namespace {

bool isAtomicForm(const Stmt &Source, const ASTContext &Context) {
  const auto *Whole = dyn_cast<clang::Expr>(&Source);
  if (!Whole || !(Whole->getType()->isIntegerType() || Whole->getType()->isRealFloatingType()))
    return false;
  if (const auto *Step = dyn_cast<UnaryOperator>(Whole->IgnoreImplicit()))
    return Step->isIncrementDecrementOp();
  const auto *Set = dyn_cast<BinaryOperator>(Whole->IgnoreImplicit());
  if (!Set || !Set->isAssignmentOp() || Set->getLHS()->HasSideEffects(Context, false))
    return false;
  auto IsTarget = [&](const clang::Expr *Side) {
    llvm::FoldingSetNodeID Left, Right;
    Set->getLHS()->IgnoreParenImpCasts()->Profile(Left, Context, /*Canonical=*/true);
    Side->IgnoreParenImpCasts()->Profile(Right, Context, /*Canonical=*/true);
    return Left == Right;
  };
  const auto *Sum = dyn_cast<BinaryOperator>(Set->getRHS()->IgnoreParenImpCasts());
  return Set->isCompoundAssignmentOp() ||
         (Sum && (IsTarget(Sum->getLHS()) || IsTarget(Sum->getRHS())));
}

bool varies(const clang::Expr &Subscript, const ASTContext &Context) {
  return !Subscript.isIntegerConstantExpr(Context);
}

} // namespace

Scanner::Scanner(const Body &Fn, const Stmt &Code)
    : Fn(Fn), Code(Code), IsCallee(&Code == Fn.Function.getBody()), Start(Fn.rangeOf(Code).Begin) {
  if (IsCallee)
    Inside.insert_range(Fn.Function.parameters());
  forEachPart(&Code, [&](const Stmt &Part) {
    if (const auto *Declared = dyn_cast<DeclStmt>(&Part))
      Inside.insert_range(Declared->decls());
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Part))
      Inside.insert_range(Lambda->getCallOperator()->parameters());
    for (const Stmt *Statement : statementsIn(Part))
      if (Statement && isAtomicForm(*Statement, Fn.Context) && Fn.tokensOf(*Statement))
        Found.Updates.push_back(
            {.Over = Fn.rangeOf(*Statement), .IsBareBody = !isa<CompoundStmt>(Part)});
    return true;
  });
  visit(&Code, {});
}

void Scanner::refuse(const Stmt &At, std::string Why) {
  if (!Found.Obstacle)
    Found.Obstacle = Remark{Fn.Places.at(At.getBeginLoc()), std::move(Why)};
}

bool Scanner::isOuter(const NamePath &Path) const {
  return Path.Root ? !Inside.contains(Path.Root) || Path.Root->isStaticLocal() : !IsCallee;
}

/// \p Tokens are those that a local for it would replace.
bool Scanner::addUse(const clang::Expr &Source, const clang::Expr &Tokens, Role As) {
  const std::optional<NamePath> Path = pathAtLoop(Source, Current);
  if (!Path || !isOuter(*Path))
    return false;
  if (Path->IsVariable && Path->Root->getTLSKind() != VarDecl::TLS_None)
    refuse(Source, "'" + Path->Text + "' belongs to one of the host's threads");
  if (Path->IsVariable && Path->Root->hasGlobalStorage() && Path->Ty.isConstant(Fn.Context) &&
      Path->Root->getAnyInitializer() && (Path->Ty->isArithmeticType() || IsCallee))
    return true;
  const std::optional<ir::TextRange> Range = Fn.tokensOf(*Tokens.IgnoreParenImpCasts());
  const bool Renames = reword(Range, {{Path->Text, /*IsName=*/true}});
  Found.Uses.push_back({Fn.describe(*Path), Current ? std::nullopt : Range, Renames,
                        Current ? Current->Line : Fn.Places.at(Source.getExprLoc()).Line,
                        As.Written, As.Subscripted, As.ByReference});
  if (Current && !Renames)
    refuse(Source, "it uses '" + Path->Text + "' inside a macro");
  return true;
}

/// A container is only reached by what a pointer to its elements can do too.
bool Scanner::addContainerUse(const CallExpr &Call) {
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
      Operator && Operator->getOperator() == OO_Subscript &&
      !addressMethod(Call.getArg(0)->getType()).empty() &&
      addUse(*Call.getArg(0), *Call.getArg(0),
             {.Subscripted = varies(*Call.getArg(1), Fn.Context)})) {
    visit(Call.getArg(1), {.Enclosed = true});
    return true;
  }
  const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call);
  if (!Method || !Method->getMethodDecl() || !Method->getMethodDecl()->getIdentifier() ||
      addressMethod(Method->getObjectType()).empty())
    return false;
  const llvm::StringRef Name = Method->getMethodDecl()->getName();
  const clang::Expr &Object = *Method->getImplicitObjectArgument();
  if (Name == addressMethod(Method->getObjectType()))
    return addUse(Object, Call, {.Subscripted = true});
  if (Name != "at" || !Fn.tokensOf(Call) || !addUse(Object, Object, {.Subscripted = true}))
    return false;
  visit(Call.getArg(0), {.Enclosed = true});
  ir::Wording Element = wordingOf(Object);
  Element.push_back({"["});
  llvm::append_range(Element, wordingOf(*Call.getArg(0)));
  Element.push_back({"]"});
  return reword(Fn.tokensOf(Call), std::move(Element));
}

void Scanner::addCallee(const Stmt &Call, const FunctionDecl *Callee) {
  if (!Callee || (isa<CXXMethodDecl>(Callee) && cast<CXXMethodDecl>(Callee)->isVirtual()))
    return refuse(Call, "it makes a call through a pointer");
  if (Callee->getBuiltinID() || Callee->isTrivial() ||
      Fn.Context.getSourceManager().isInSystemHeader(Callee->getLocation()))
    return;
  const FunctionDecl *Defined = Callee->getDefinition();
  Found.Callees.push_back({Callee->getNameAsString(),
                           Defined ? Fn.Places.over(Defined->getSourceRange()) : Location(),
                           !isa<CXXMethodDecl>(Callee) && !Callee->isTemplateInstantiation()});
}

void Scanner::visitCall(const CallExpr &Call, Role As) {
  if (addContainerUse(Call) || (!IsCallee && expand(Call, As)))
    return;
  addCallee(Call, Call.getDirectCallee());
  visit(Call.getCallee(), {});
  for (const clang::Expr *Argument : Call.arguments())
    visit(Argument, {.Written = Argument->isLValue() && !Argument->getType().isConstQualified(),
                     .Enclosed = !isa<CXXOperatorCallExpr>(Call),
                     .ByReference = Argument->isLValue()});
}

void Scanner::visit(const Stmt *Source, Role As) {
  if (!Source || (isa<UnaryExprOrTypeTraitExpr>(Source) && !Current &&
                  !varies(*cast<clang::Expr>(Source), Fn.Context)))
    return;
  if (const auto *Value = dyn_cast<clang::Expr>(Source)) {
    if (addUse(*Value, *Value, As)) {
      if (!addressMethod(Value->getType()).empty())
        refuse(*Source, "it passes on the container '" + pathOf(*Value)->Text + "'");
      return;
    }
    Source = Value->IgnoreParenImpCasts();
  }
  if (Current && fillInParameter(*Source, As))
    return;
  if (isa<CXXThisExpr>(Source) && !IsCallee)
    refuse(
        *Source,
        "it calls a method of an object that is on the host, and that is more than one 'return'");
  if (const auto *Part = dyn_cast<DeclRefExpr>(Source);
      Part && isa<BindingDecl>(Part->getDecl()) &&
      !Inside.contains(cast<BindingDecl>(Part->getDecl())->getDecomposedDecl()))
    refuse(*Source, "it uses a structured binding from outside");
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(Source);
      Range && !IsCallee && indexRange(*Range))
    return;
  if (const auto *Made = dyn_cast<CXXConstructExpr>(Source))
    addCallee(*Source, Made->getConstructor());
  if (const auto *Call = dyn_cast<CallExpr>(Source))
    return visitCall(*Call, As);
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Source)) {
    visit(Element->getBase(),
          {.Subscripted = As.Subscripted || varies(*Element->getIdx(), Fn.Context)});
    return visit(Element->getIdx(), {.Enclosed = true});
  }
  if (const auto *Pair = dyn_cast<BinaryOperator>(Source)) {
    visit(Pair->getLHS(), {Pair->isAssignmentOp(), Pair->isAdditiveOp()});
    return visit(Pair->getRHS(),
                 {.Subscripted = Pair->isAdditiveOp(), .Enclosed = Pair->isAssignmentOp()});
  }
  const auto *Single = dyn_cast<UnaryOperator>(Source);
  for (const Stmt *Child : Source->children())
    visit(Child, {.Written = Single &&
                             (Single->isIncrementDecrementOp() || Single->getOpcode() == UO_AddrOf),
                  .Enclosed = isa<DeclStmt>(Source)});
}

ir::DeviceCode Body::loopAt(unsigned Offset) const {
  const Stmt *Loop = around(Offset).back();
  Scanner Scan(*this, *Loop);
  ir::DeviceCode &Found = Scan.Found;
  if (Scan.Indexes.contains(Loop))
    Found.Counters.push_back(Scan.Indexes.lookup(Loop));
  const Location Where = Places.at(Loop->getBeginLoc());
  std::vector<const VarDecl *> Counters;
  for (const Stmt *Level = Loop; const auto Counts = countingOf(*Level);
       Level = cast<ForStmt>(Level)->getBody()->IgnoreContainers()) {
    const auto &For = cast<ForStmt>(*Level);
    if (llvm::any_of(Counters, [&](const VarDecl *Outer) {
          return mentions(For.getInit(), Outer) || mentions(For.getCond(), Outer) ||
                 mentions(For.getInc(), Outer);
        }))
      break;
    Scan.moveMargin(For, *Counts);
    Counters.push_back(Counts->Counter);
    Found.Counters.push_back(Counts->Counter->getName().str());
  }
  if (Where.InMacro)
    Found.Obstacle = Remark{Where, "it is written in a macro"};
  else if (Found.Counters.empty() || rangeOf(*Loop).Begin != Offset)
    Found.Obstacle =
        Remark{Where, "OpenMP needs a 'for' loop with one integer counter and a limit"};
  return std::move(Found);
}

ir::DeviceCode Body::whole() const { return Scanner(*this, *Function.getBody()).Found; }

} // namespace offload::frontend::syntax
