// What a loop or a function takes from outside, and whether OpenMP can run it as it is written.

#include "analyzer/frontend/UnitLowering.h"
#include "analyzer/frontend/syntax/Scanner.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"

namespace offload::frontend::syntax {

using namespace clang;

Scanner::Scanner(const Body &Fn, const Stmt &Code)
    : Fn(Fn), Code(Code), IsCallee(&Code == Fn.Function.getBody()), Start(Fn.rangeOf(Code).Begin) {
  if (IsCallee)
    Inside.insert_range(Fn.Function.parameters());
  forEachPart(&Code, [&](const Stmt &Part) {
    if (const auto *Declared = dyn_cast<DeclStmt>(&Part))
      Inside.insert_range(Declared->decls());
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Part))
      Inside.insert_range(Lambda->getCallOperator()->parameters());
    return true;
  });
  visit(&Code, {});
  if (!IsCallee)
    findArgExtreme();
}

ir::DeviceCode Scanner::finish() && {
  for (auto &[Tokens, New] : Reworded)
    if (!IsCallee)
      Found.Reworded.push_back({Tokens, std::move(New)});
  return std::move(Found);
}

void Scanner::refuse(const Stmt &At, std::string Why) {
  if (!Found.Obstacle)
    Found.Obstacle = Remark{Fn.Places.at(At.getBeginLoc()), std::move(Why)};
}

bool Scanner::isOuter(const NamePath &Path) const {
  return Path.Root ? !Inside.contains(Path.Root) || Path.Root->isStaticLocal() : !IsCallee;
}

void Scanner::noteUse(ir::Named Name, ir::DeviceCode::Use As) {
  for (Frame *Call = Current; Call; Call = Call->Outer)
    if (Call->IsCopy && !llvm::is_contained(Call->Passed, Name.Text))
      Call->Passed.push_back(Name.Text);
  auto Known =
      llvm::find_if(Found.Uses, [&](const auto &Use) { return Use.Name.Text == Name.Text; });
  if (Known == Found.Uses.end())
    Known = Found.Uses.insert(Known, {std::move(Name), As.Line});
  Known->CanBeRenamed &= As.CanBeRenamed;
  Known->Written |= As.Written;
  Known->ByReference |= As.ByReference;
}

/// \p Tokens are those that a local for it would replace.
bool Scanner::addUse(const clang::Expr &Source, const clang::Expr &Tokens, Role As) {
  std::optional<NamePath> Path = pathAtLoop(Source, Current);
  if (!Path || !isOuter(*Path))
    return false;
  if (Path->IsVariable &&
      (Path->Root->getTLSKind() || Path->Root->hasAttr<OMPThreadPrivateDeclAttr>()))
    refuse(Source, "'" + Path->Text + "' belongs to one of the host's threads");
  if (Path->Ty.isVolatileQualified())
    refuse(Source, "'" + Path->Text + "' is volatile");
  if (Path->IsVariable && isTrueConstant(*Path->Root) && (Path->Ty->isArithmeticType() || IsCallee))
    return true;
  const std::string Text = Path->Text;
  const bool Renames =
      reword(Fn.tokensOf(*Tokens.IgnoreParenImpCasts()), {{Text, /*IsName=*/true}});
  const auto Known =
      llvm::find_if(Found.Uses, [&](const auto &Use) { return Use.Name.Text == Text; });
  if (!IsCallee && !Current && Known == Found.Uses.end()) {
    if (auto Seen = Fn.resolve(Start, Text);
        Seen && (Seen->Root == Path->Root || declaresSameEntity(Seen->Root, Path->Root))) {
      Path = std::move(Seen);
    } else if (Path->IsVariable && Path->Root->isStaticLocal()) {
      refuse(Source, "it declares the static variable '" + Text + "'");
    } else if (Path->IsVariable) { // Another namespace's, or a class's.
      Path->IsVariable = false;
      Path->Spelled = Path->Root->getQualifiedNameAsString();
    }
  }
  noteUse(Known == Found.Uses.end() ? Fn.describe(*Path) : ir::Named{.Text = Text},
          {.Line = Current ? Current->Line : Fn.Places.at(Source.getExprLoc()).Line,
           .CanBeRenamed = Renames,
           .Written = As.Written,
           .ByReference = As.ByReference});
  if (Current && !Renames)
    refuse(Source, "it uses '" + Text + "' inside a macro");
  for (const Frame *Call = Current; Call && As.Written; Call = Call->Outer)
    if (Call->IsCopy && !Path->Ty->isArrayType())
      refuse(Source,
             "it calls '" + Call->Callee->getNameAsString() + "', which may change '" + Text + "'");
  return true;
}

/// `rows[r]` is an array like any other, if the loop is for one value of r.
bool Scanner::addRowUse(const ArraySubscriptExpr &Row) {
  const clang::Expr *Subscript = Row.getIdx();
  const Frame *Within = Current;
  for (; Within && !Within->IsCopy; Within = Within->Outer) {
    const auto Parameter = pathOf(*Subscript);
    const auto Index = Parameter && Parameter->IsVariable
                           ? parameterIndex(Parameter->Root, *Within->Callee)
                           : std::nullopt;
    if (!Index)
      return false;
    Subscript = Within->Arguments[*Index];
  }
  const std::optional<NamePath> Table = pathAtLoop(*Row.getBase(), Current),
                                Index = pathOf(*Subscript);
  if (IsCallee || Within || !Row.getType()->isPointerType() || !Table || !Index ||
      !isOuter(*Table) || !isOuter(*Index) || !Index->IsVariable || !Index->Ty->isIntegerType() ||
      Index->Root->getType()->isReferenceType() || !Index->Root->hasLocalStorage() ||
      !Fn.tokensOf(Row))
    return false;
  const std::optional<NamePath> Seen = Fn.resolve(Start, Table->Text),
                                Number = Fn.resolve(Start, Index->Text);
  if (!Seen || !Number || Number->Root != Index->Root)
    return false;
  const ir::Named Whole = Fn.describe(*Seen), Chosen = Fn.describe(*Number);
  NamePath Path = *Seen;
  Path.Text += "[" + Chosen.Text + "]";
  Path.Spelled = Whole.Spelled + "[" + Chosen.Text + "]";
  Path.Ty = Row.getType();
  Path.IsVariable = false;
  ir::Named Made = Fn.describe(Path);
  if (!Whole.Path || !Chosen.Path || !Made.hasElements())
    return false;
  Made.Path = Whole.Path;
  Made.Path->Row = {*Chosen.Path};
  reword(Fn.tokensOf(Row), {{Made.Text, /*IsName=*/true}});
  noteUse(std::move(Made), {.Line = Current ? Current->Line : Fn.Places.at(Row.getExprLoc()).Line});
  return true;
}

/// A container is only reached by what a pointer to its elements can do too.
bool Scanner::addContainerUse(const CallExpr &Call) {
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
      Operator && Operator->getOperator() == OO_Subscript &&
      !addressMethod(Call.getArg(0)->getType()).empty() &&
      addUse(*Call.getArg(0), *Call.getArg(0), {})) {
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
    return addUse(Object, Call, {});
  if (Name != "at" || !Fn.tokensOf(Call) || !addUse(Object, Object, {}))
    return false;
  Found.DropsBoundsChecks = true;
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
  if (Callee->getBuiltinID() || Callee->isTrivial() || Callee->isDefaulted() ||
      Fn.Unit.isInLibrary(*Callee))
    return;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
      Method && Method->getParent()->isLambda())
    return; // Its text is scanned where it stands, or its object is refused.
  if (const llvm::StringRef Key = Fn.Unit.keyOf(*Callee); !llvm::is_contained(Found.Callees, Key))
    Found.Callees.push_back(Key);
}

void Scanner::visitCall(const CallExpr &Call, Role As) {
  if (addContainerUse(Call) || (!IsCallee && (expand(Call, As) || callCopy(Call))))
    return;
  addCallee(Call, Call.getDirectCallee());
  const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call);
  if (Method && Method->getMethodDecl())
    visit(Method->getImplicitObjectArgument(),
          {.Written = !Method->getMethodDecl()->isConst() &&
                      !Method->getImplicitObjectArgument()->getType()->isPointerType()});
  else
    visit(Call.getCallee(), {});
  for (const clang::Expr *Argument : Call.arguments())
    visit(Argument, {.Written = Argument->isLValue() && !Argument->getType().isConstQualified(),
                     .Enclosed = !isa<CXXOperatorCallExpr>(Call),
                     .ByReference = Argument->isLValue()});
}

void Scanner::visit(const Stmt *Source, Role As) {
  if (!Source || (isa<UnaryExprOrTypeTraitExpr>(Source) && (!Current || Current->IsCopy) &&
                  cast<clang::Expr>(Source)->isIntegerConstantExpr(Fn.Context)))
    return;
  if (isa<OMPExecutableDirective>(Source)) {
    for (const Stmt *Governed : statementsIn(*Source))
      visit(Governed, {});
    return;
  }
  if (!IsCallee && !Current && addErrorCheck(*Source))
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
    refuse(*Source, "it passes on an object that is on the host");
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
    if (!As.Written && addRowUse(*Element))
      return;
    visit(Element->getBase(), {});
    return visit(Element->getIdx(), {.Enclosed = true});
  }
  if (const auto *Pair = dyn_cast<BinaryOperator>(Source)) {
    visit(Pair->getLHS(), {.Written = Pair->isAssignmentOp()});
    return visit(Pair->getRHS(), {.Enclosed = Pair->isAssignmentOp()});
  }
  const auto *Single = dyn_cast<UnaryOperator>(Source);
  for (const Stmt *Child : Source->children())
    visit(Child, {.Written = Single &&
                             (Single->isIncrementDecrementOp() || Single->getOpcode() == UO_AddrOf),
                  .Enclosed = isa<DeclStmt>(Source)});
}

static void describeCounter(const Body &Fn, const ForStmt &Loop, const Counting &Counts,
                            ir::CountedLoop &Into) {
  auto TextOf = [&](const clang::Expr &Source) {
    const auto Tokens =
        Source.HasSideEffects(Fn.Context, false) ? std::nullopt : Fn.tokensOf(Source);
    return Tokens ? Fn.fileOf(Source).slice(Tokens->Begin, Tokens->End).str() : "";
  };
  const auto &Test = cast<BinaryOperator>(*Loop.getCond()->IgnoreImplicit());
  const auto *Step = dyn_cast<UnaryOperator>(Loop.getInc());
  Into.Counter = Counts.Counter->getName();
  Into.CounterType = Fn.declare(Counts.Counter->getType(), "");
  Into.StepsByOne = Counts.StepsByOne;
  if (!Counts.Margin && Loop.getRParenLoc().isFileID())
    Into.HeaderEnd = Fn.Context.getSourceManager().getFileOffset(Loop.getRParenLoc()) + 1;
  Into.Ascends = Step ? Step->isIncrementOp()
                      : llvm::is_contained({BO_LT, BO_LE}, Test.getOpcode()) &&
                            mentions(Test.getLHS(), Counts.Counter);
  if (const auto *Set = dyn_cast<BinaryOperator>(Loop.getInit());
      Set && Test.getOpcode() == BO_LT && !Counts.Margin &&
      mentions(Test.getLHS(), Counts.Counter)) {
    Into.First = TextOf(*Set->getRHS());
    Into.Limit = TextOf(*Test.getRHS());
  }
}

std::optional<ir::CountedLoop> Body::countedLoop(const Stmt &Loop) const {
  if (Loop.getBeginLoc().isMacroID() || (!countingOf(Loop) && !isa<CXXForRangeStmt>(Loop)))
    return std::nullopt;
  Scanner Scan(*this, Loop);
  ir::CountedLoop Made{.Counter = Scan.Indexes.lookup(&Loop),
                       .CounterType = "long",
                       .Ascends = true,
                       .StepsByOne = true};
  std::vector<const VarDecl *> Counters;
  for (const Stmt *Level = &Loop; const auto Counts = countingOf(*Level);
       Level = cast<ForStmt>(Level)->getBody()->IgnoreContainers()) {
    const auto &For = cast<ForStmt>(*Level);
    if (llvm::any_of(Counters, [&](const VarDecl *Outer) {
          return mentions(For.getInit(), Outer) || mentions(For.getCond(), Outer) ||
                 mentions(For.getInc(), Outer);
        }))
      break;
    Scan.moveMargin(For, *Counts);
    if (Counters.empty())
      describeCounter(*this, For, *Counts, Made);
    Counters.push_back(Counts->Counter);
    Made.Depth = Counters.size();
  }
  Made.Code = std::move(Scan).finish();
  return Made.Counter.empty() ? std::nullopt : std::optional(std::move(Made));
}

ir::DeviceCode Body::whole() const { return Scanner(*this, *Function.getBody()).finish(); }

} // namespace offload::frontend::syntax
