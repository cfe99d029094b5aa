// What a loop or a function takes from outside, and whether OpenMP can run it as it is written.

#include "analyzer/frontend/syntax/Body.h"

namespace offload::frontend::syntax {

using namespace clang;

namespace {

bool names(const clang::Expr *Source, const VarDecl *Variable) {
  const auto *Use = dyn_cast<DeclRefExpr>(Source->IgnoreParenImpCasts());
  return Use && Use->getDecl() == Variable;
}

bool mentions(const Stmt *Source, const VarDecl *Variable) {
  bool Found = false;
  forEachPart(Source, [&](const Stmt &Part) {
    Found |= isa<DeclRefExpr>(Part) && names(cast<clang::Expr>(&Part), Variable);
    return !Found;
  });
  return Found;
}

const VarDecl *variableSetBy(const Stmt *Init) {
  if (const auto *Declared = dyn_cast_or_null<DeclStmt>(Init)) {
    const auto *Only =
        Declared->isSingleDecl() ? dyn_cast<VarDecl>(Declared->getSingleDecl()) : nullptr;
    return Only && Only->hasInit() && Only->getInitStyle() == VarDecl::CInit ? Only : nullptr;
  }
  const auto *Set = dyn_cast_or_null<BinaryOperator>(Init);
  const auto Path = Set && Set->getOpcode() == BO_Assign ? pathOf(*Set->getLHS()) : std::nullopt;
  return Path && Path->IsVariable ? Path->Root : nullptr;
}

/// What \p Step adds to or takes from \p Counter, if it is `i += k` or `i = i + k`.
const clang::Expr *strideOf(const BinaryOperator &Step, const VarDecl *Counter) {
  if (!names(Step.getLHS(), Counter))
    return nullptr;
  if (Step.getOpcode() == BO_AddAssign || Step.getOpcode() == BO_SubAssign)
    return Step.getRHS();
  const auto *Sum = dyn_cast<BinaryOperator>(Step.getRHS()->IgnoreParenImpCasts());
  return Step.getOpcode() == BO_Assign && Sum && Sum->isAdditiveOp() &&
                 names(Sum->getLHS(), Counter)
             ? Sum->getRHS()
             : nullptr;
}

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

class Scanner {
public:
  explicit Scanner(const Body &In) : In(In), Sources(In.Context.getSourceManager()) {}

  ir::DeviceCode scan(const Stmt &Code) && {
    forEachPart(&Code, [&](const Stmt &Part) {
      if (const auto *Declared = dyn_cast<DeclStmt>(&Part))
        Inside.insert_range(Declared->decls());
      for (const Stmt *Each : statementsIn(Part))
        if (Each && isAtomicForm(*Each, In.Context) && In.tokensOf(*Each))
          Found.Updates.push_back(
              {.Over = In.rangeOf(*Each), .IsBareBody = !isa<CompoundStmt>(Part)});
      return true;
    });
    visit(&Code, {});
    return std::move(Found);
  }

  llvm::DenseSet<const Decl *> Inside;
  bool OwnsThis = false;

private:
  struct Role {
    bool Written = false, Subscripted = false;
  };

  void refuse(const Stmt &At, std::string Why) {
    if (!Found.Obstacle)
      Found.Obstacle = Remark{In.Places.at(At.getBeginLoc()), std::move(Why)};
  }

  bool isOuter(const NamePath &Path) const {
    return Path.Root ? !Inside.contains(Path.Root) || Path.Root->isStaticLocal() : !OwnsThis;
  }

  /// \p Tokens are those that a local for it would replace.
  bool addUse(const clang::Expr &Source, const clang::Expr &Tokens, Role As) {
    const std::optional<NamePath> Path = pathOf(Source);
    if (!Path || !isOuter(*Path))
      return false;
    if (Path->IsVariable && Path->Root->getTLSKind() != VarDecl::TLS_None)
      refuse(Source, "'" + Path->Text + "' belongs to one of the host's threads");
    const bool IsConstant = Path->IsVariable && Path->Root->hasGlobalStorage() &&
                            Path->Of.isConstant(In.Context) && Path->Root->getAnyInitializer() &&
                            (Path->Of->isArithmeticType() || OwnsThis);
    if (!IsConstant)
      Found.Uses.push_back({In.describe(*Path), In.tokensOf(*Tokens.IgnoreParenImpCasts()),
                            In.Places.at(Source.getExprLoc()).Line, As.Written, As.Subscripted});
    return true;
  }

  bool varies(const clang::Expr &Subscript) const {
    return !Subscript.isIntegerConstantExpr(In.Context);
  }

  /// A container is only reached by what a pointer to its elements can do too.
  bool addContainerUse(const CallExpr &Call) {
    if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
        Operator && Operator->getOperator() == OO_Subscript &&
        !addressMethod(Call.getArg(0)->getType()).empty() &&
        addUse(*Call.getArg(0), *Call.getArg(0), {.Subscripted = varies(*Call.getArg(1))})) {
      visit(Call.getArg(1), {});
      return true;
    }
    const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call);
    return Method && Method->getMethodDecl() && Method->getMethodDecl()->getIdentifier() &&
           Method->getMethodDecl()->getName() == addressMethod(Method->getObjectType()) &&
           addUse(*Method->getImplicitObjectArgument(), Call, {.Subscripted = true});
  }

  void addCallee(const Stmt &Call, const FunctionDecl *Callee) {
    if (!Callee || (isa<CXXMethodDecl>(Callee) && cast<CXXMethodDecl>(Callee)->isVirtual()))
      return refuse(Call, "it makes a call through a pointer");
    if (Callee->getBuiltinID() || Callee->isTrivial() ||
        Sources.isInSystemHeader(Callee->getLocation()))
      return;
    const FunctionDecl *Defined = Callee->getDefinition();
    Found.Callees.push_back({Callee->getNameAsString(),
                             Defined ? In.Places.over(Defined->getSourceRange()) : Location(),
                             !isa<CXXMethodDecl>(Callee) && !Callee->isTemplateInstantiation()});
  }

  void visitCall(const CallExpr &Call) {
    if (addContainerUse(Call))
      return;
    addCallee(Call, Call.getDirectCallee());
    visit(Call.getCallee(), {});
    for (const clang::Expr *Each : Call.arguments())
      visit(Each, {.Written = Each->isLValue() && !Each->getType().isConstQualified()});
  }

  void visit(const Stmt *Source, Role As) {
    if (!Source || (isa<UnaryExprOrTypeTraitExpr>(Source) && !varies(*cast<clang::Expr>(Source))))
      return;
    if (const auto *Value = dyn_cast<clang::Expr>(Source)) {
      const bool IsWholeContainer = !addressMethod(Value->getType()).empty();
      if (addUse(*Value, *Value, As)) {
        if (IsWholeContainer)
          refuse(*Source, "it passes on the container '" + pathOf(*Value)->Text + "'");
        return;
      }
      Source = Value->IgnoreParenImpCasts();
    }
    if (isa<CXXThisExpr>(Source) && !OwnsThis)
      refuse(*Source, "it calls a method of an object that is on the host");
    if (const auto *Made = dyn_cast<CXXConstructExpr>(Source))
      addCallee(*Source, Made->getConstructor());
    if (const auto *Call = dyn_cast<CallExpr>(Source))
      return visitCall(*Call);
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Source)) {
      visit(Element->getBase(), {.Subscripted = As.Subscripted || varies(*Element->getIdx())});
      return visit(Element->getIdx(), {});
    }
    if (const auto *Pair = dyn_cast<BinaryOperator>(Source)) {
      visit(Pair->getLHS(), {Pair->isAssignmentOp(), Pair->isAdditiveOp()});
      return visit(Pair->getRHS(), {.Subscripted = Pair->isAdditiveOp()});
    }
    const auto *Single = dyn_cast<UnaryOperator>(Source);
    for (const Stmt *Child : Source->children())
      visit(Child,
            {Single && (Single->isIncrementDecrementOp() || Single->getOpcode() == UO_AddrOf)});
  }

  const Body &In;
  const SourceManager &Sources;
  ir::DeviceCode Found;
};

} // namespace

std::optional<Counting> countingOf(const Stmt &Loop) {
  const auto *For = dyn_cast<ForStmt>(&Loop);
  const VarDecl *Counter = For ? variableSetBy(For->getInit()) : nullptr;
  if (!Counter || !Counter->getType()->isIntegerType() || !For->getCond() || !For->getInc())
    return std::nullopt;
  const ASTContext &Context = Counter->getASTContext();
  const auto *Test = dyn_cast<BinaryOperator>(For->getCond()->IgnoreImplicit());
  if (!Test || !(Test->isRelationalOp() || Test->getOpcode() == BO_NE))
    return std::nullopt;
  const clang::Expr *Limit = names(Test->getLHS(), Counter)   ? Test->getRHS()
                             : names(Test->getRHS(), Counter) ? Test->getLHS()
                                                              : nullptr;
  if (!Limit || mentions(Limit, Counter) || !Limit->getType()->isIntegerType())
    return std::nullopt;
  if (const auto *Step = dyn_cast<UnaryOperator>(For->getInc());
      Step && Step->isIncrementDecrementOp() && names(Step->getSubExpr(), Counter))
    return Counting{Counter, true};
  const auto *Step = dyn_cast<BinaryOperator>(For->getInc());
  const clang::Expr *Stride = Step ? strideOf(*Step, Counter) : nullptr;
  if (!Stride || mentions(Stride, Counter) || Test->getOpcode() == BO_NE)
    return std::nullopt;
  return Counting{Counter, Stride->getIntegerConstantExpr(Context) == 1};
}

ir::DeviceCode Body::loopAt(unsigned Offset) const {
  const Stmt *Loop = around(Offset).back();
  ir::DeviceCode Found = Scanner(*this).scan(*Loop);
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
    Counters.push_back(Counts->Counter);
    Found.Counters.push_back(Counts->Counter->getName().str());
  }
  if (Where.InMacro)
    Found.Obstacle = Remark{Where, "it is written in a macro"};
  else if (Counters.empty() || rangeOf(*Loop).Begin != Offset)
    Found.Obstacle =
        Remark{Where, "OpenMP needs a 'for' loop with one integer counter and a limit"};
  return Found;
}

ir::DeviceCode Body::whole() const {
  Scanner Scan(*this);
  Scan.Inside.insert_range(Function.parameters());
  Scan.OwnsThis = true;
  return std::move(Scan).scan(*Function.getBody());
}

} // namespace offload::frontend::syntax
