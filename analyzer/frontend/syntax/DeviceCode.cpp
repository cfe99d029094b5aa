// What a loop or a function takes from outside, and whether OpenMP can run it as it is written.

#include "analyzer/frontend/Types.h"
#include "analyzer/frontend/UnitLowering.h"
#include "analyzer/frontend/syntax/Scanner.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"

namespace offload::frontend::syntax {

using namespace clang;

Scanner::Scanner(const Body &Fn, const Stmt &Code)
    : Fn(Fn), Code(Code), IsCallee(&Code == Fn.Function.getBody()), Start(Fn.rangeOf(Code).Begin),
      Assigned(assignedIn(Code)) {
  if (IsCallee)
    Inside.insert_range(Fn.Function.parameters());
}

void Scanner::noteDeclarations(const Stmt &Source) {
  forEachPart(&Source, [&](const Stmt &Part) {
    if (const auto *Declared = dyn_cast<DeclStmt>(&Part))
      Inside.insert_range(Declared->decls());
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Part))
      Inside.insert_range(Lambda->getCallOperator()->parameters());
    return true;
  });
}

void Scanner::scan() {
  noteDeclarations(Code);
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

/// No local can stand for a member that a macro names, or that shares its bytes with another.
void Scanner::useWholeRecord(const NamePath &Member, const clang::Expr &Source, bool Written) {
  if (Current || !Member.Root || !Member.Root->getType()->isRecordType() || Member.IsVariable ||
      Member.Text.find_first_of("-*(") != std::string::npos ||
      plainBytes(Member.Root->getType(), Fn.Context) <= 0)
    return;
  if (const std::optional<NamePath> Whole = Fn.resolve(Start, Member.Root->getName()))
    noteUse(Fn.describe(*Whole),
            {.Line = Fn.Places.at(Source.getExprLoc()).Line, .Written = Written});
}

/// \p Tokens are those that a local for it would replace.
bool Scanner::addUse(const clang::Expr &Source, const clang::Expr &Tokens, Role As) {
  std::optional<NamePath> Path = pathAtLoop(Source, Current);
  // What a pointer leads to changes with it, so no local can stand for that.
  if (!Path || !isOuter(*Path) ||
      (!Path->IsVariable && Assigned.contains(Path->Root) &&
       Path->Root->getType()->isPointerType()))
    return false;
  if (Path->IsVariable &&
      (Path->Root->getTLSKind() || Path->Root->hasAttr<OMPThreadPrivateDeclAttr>()))
    refuse(Source, "'" + Path->Text + "' belongs to one of the host's threads");
  if (Path->Ty.isVolatileQualified())
    refuse(Source, "'" + Path->Text + "' is volatile");
  if (Path->IsVariable && isTrueConstant(*Path->Root) && (Path->Ty->isArithmeticType() || IsCallee))
    return true;
  const std::string Text = Path->Text;
  const clang::Expr *Replaced = Tokens.IgnoreParenImpCasts();
  const bool Renames = reword(Fn.tokensOf(*Replaced), word(Text)) || InMacro;
  if (InMacro)
    InMacro->try_emplace(Replaced, Text);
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
  if (!IsCallee && (!Renames || (Path->Root && Path->Root->getType()->isUnionType())))
    useWholeRecord(*Path, Source, As.Written);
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
      Assigned.contains(Index->Root) || !Fn.tokensOf(Row))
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

/// `grid[i]`, where that is a vector of which only an element or the size is wanted.
bool Scanner::addVectorRowUse(const clang::Expr &Row) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(Row.IgnoreParenImpCasts());
  if (!Call || Call->getOperator() != OO_Subscript ||
      !isNestedVector(Call->getArg(0)->getType(), Fn.Context) ||
      !addUse(*Call->getArg(0), *Call->getArg(0), {}))
    return false;
  visit(Call->getArg(1), {.Enclosed = true});
  return true;
}

/// `auto &row = grid[i]`, if the row is then only subscripted, measured or looped over.
bool Scanner::isNameOfRow(const VarDecl &Variable) const {
  int OtherUses = 0;
  forEachPart(&Code, [&](const Stmt &Part) {
    auto IsRow = [&](const clang::Expr *Object) {
      return Object->getReferencedDeclOfCallee() == &Variable;
    };
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Part);
    const auto *Method = dyn_cast<CXXMemberCallExpr>(&Part);
    const auto *Range = dyn_cast<CXXForRangeStmt>(&Part);
    OtherUses += isa<DeclRefExpr>(Part) && IsRow(cast<clang::Expr>(&Part));
    OtherUses -=
        (Operator && Operator->getOperator() == OO_Subscript && IsRow(Operator->getArg(0))) ||
        (Range && IsRow(Range->getRangeInit())) ||
        (Method && Method->getMethodDecl() && IsRow(Method->getImplicitObjectArgument()) &&
         Method->getMethodDecl()->getNameAsString() == "size");
    return true;
  });
  return OtherUses == 0 && Variable.getType()->isReferenceType() &&
         Variable.getType()->getContainedAutoType();
}

/// A container is only reached by what a pointer to its elements can do too.
bool Scanner::addContainerUse(const CallExpr &Call) {
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
      Operator && Operator->getOperator() == OO_Subscript &&
      !addressMethod(Call.getArg(0)->getType()).empty() &&
      (addVectorRowUse(*Call.getArg(0)) || addUse(*Call.getArg(0), *Call.getArg(0), {}))) {
    if (!addressMethod(Call.getType()).empty() && apiName(Call.getType()) != "std::array")
      refuse(Call, "it passes on a row that is a container");
    visit(Call.getArg(1), {.Enclosed = true});
    return true;
  }
  const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call);
  if (!Method || !Method->getMethodDecl() || !Method->getMethodDecl()->getIdentifier() ||
      addressMethod(Method->getObjectType()).empty())
    return false;
  const llvm::StringRef Name = Method->getMethodDecl()->getName();
  const clang::Expr &Object = *Method->getImplicitObjectArgument();
  if (Name == "size")
    return addVectorRowUse(Object);
  if (isNestedVector(Method->getObjectType(), Fn.Context))
    return false;
  if (Name == addressMethod(Method->getObjectType()))
    return addUse(Object, Call, {});
  if (Name != "at" || !Fn.tokensOf(Call) || !addUse(Object, Object, {}))
    return false;
  Found.DroppedChecks.push_back(Fn.Places.over(Call.getSourceRange()));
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
  if (addContainerUse(Call) || addMatrixUse(Call) ||
      (!IsCallee && (expand(Call, As) || callCopy(Call))))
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

/// Whether the port reaches \p Object, which has been visited, from a variable.
bool Scanner::staysNamed(const clang::Expr &Object) const {
  const clang::Expr *Bare = Object.IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Bare))
    return staysNamed(*Element->getBase());
  if (const auto *Single = dyn_cast<UnaryOperator>(Bare))
    return Single->getOpcode() == UO_Deref && staysNamed(*Single->getSubExpr());
  if (const auto *Call = dyn_cast<CallExpr>(Bare)) {
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
    const std::optional<ir::TextRange> Tokens = Fn.tokensOf(*Call);
    return Call->isLValue() &&
           ((Operator && !addressMethod(Call->getArg(0)->getType()).empty()) ||
            (Tokens && (Current ? Current->Reworded : Reworded).contains(*Tokens)));
  }
  return isa<DeclRefExpr, MemberExpr, CXXThisExpr>(Bare) ||
         (isa<BinaryOperator>(Bare) && cast<BinaryOperator>(Bare)->isAdditiveOp());
}

/// The operand of `sizeof` keeps its name, since a local for an array is a pointer.
bool Scanner::isSizeOf(const Stmt &Source) {
  const auto *Value = dyn_cast<clang::Expr>(&Source);
  const auto *Size =
      Value ? dyn_cast<UnaryExprOrTypeTraitExpr>(Value->IgnoreParenImpCasts()) : nullptr;
  if (!Size)
    return false;
  const bool StaysAsItIs = Size->isIntegerConstantExpr(Fn.Context) && (!Current || Current->IsCopy);
  if (!StaysAsItIs && !IsCallee && !Size->isArgumentType() &&
      Size->getTypeOfArgument()->isArrayType())
    refuse(Source, "it takes the size of an array that would have another name");
  return StaysAsItIs;
}

void Scanner::visit(const Stmt *Source, Role As) {
  if (!Source || isSizeOf(*Source))
    return;
  if (isa<OMPExecutableDirective>(Source)) {
    for (const Stmt *Governed : statementsIn(*Source))
      visit(Governed, {});
    return;
  }
  if (!IsCallee && !Current && (addErrorCheck(*Source) || addAside(*Source)))
    return;
  if (const auto *Value = dyn_cast<clang::Expr>(Source)) {
    if (addUse(*Value, *Value, As)) {
      if (!addressMethod(Value->getType()).empty())
        refuse(*Source, "it passes on the container '" + pathOf(*Value)->Text + "'");
      return;
    }
    if (!IsCallee && writeOutMacro(*Value, As))
      return;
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
  if (const auto *Declared = dyn_cast<DeclStmt>(Source); Declared && Declared->isSingleDecl())
    if (const auto *Row = dyn_cast<VarDecl>(Declared->getSingleDecl());
        Row && Row->hasInit() && !Current && !addressMethod(Row->getInit()->getType()).empty() &&
        isNameOfRow(*Row) && addVectorRowUse(*Row->getInit()))
      return;
  if (const auto *Loop = dyn_cast<ForStmt>(Source); Loop && Source == &Code && indexIterator(*Loop))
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
  if (const auto *Member = dyn_cast<MemberExpr>(Source); Member && !(Current && Current->IsCopy))
    Found.SelectsFromResult |= !staysNamed(*Member->getBase());
}

ir::DeviceCode Body::whole() const {
  Scanner Scan(*this, *Function.getBody());
  Scan.scan();
  return std::move(Scan).finish();
}

} // namespace offload::frontend::syntax
