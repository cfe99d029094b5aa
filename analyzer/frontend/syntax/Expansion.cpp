// Writing out the calls that reach into host objects.

#include "analyzer/frontend/syntax/Scanner.h"

#include "llvm/Support/SaveAndRestore.h"

namespace offload::frontend::syntax {

using namespace clang;

namespace {

/// Whether \p Argument may be evaluated any number of times.
bool isRepeatable(const clang::Expr *Argument, const ASTContext &Context) {
  bool Repeatable = !isa<CXXDefaultArgExpr>(Argument) &&
                    !Argument->HasSideEffects(Context, /*IncludePossibleEffects=*/false);
  forEachPart(Argument, [&](const Stmt &Part) {
    const auto *Call = dyn_cast<CallExpr>(&Part);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (Call && !(Callee && Callee->getOverloadedOperator() == OO_Subscript)) {
      const clang::Expr *Result = Callee ? onlyResultOf(*Callee) : nullptr;
      Repeatable &=
          Callee && (Callee->hasAttr<ConstAttr>() || Callee->isConstexpr() ||
                     (Callee->getBuiltinID() && Callee->getReturnType()->isFloatingType()) ||
                     (Result && !Result->HasSideEffects(Context, false)));
    }
    return Repeatable;
  });
  return Repeatable;
}

/// Whether it names no type or function that may mean something else where it is written out.
bool isPortable(const clang::Expr *Result) {
  bool Portable = true;
  forEachPart(Result, [&](const Stmt &Part) {
    if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&Part))
      Portable &= isa<BuiltinType>(Cast->getTypeAsWritten().getTypePtr()) ||
                  llvm::StringRef(Cast->getTypeAsWritten().getAsString()).ends_with("size_t");
    Portable &=
        !isa<LambdaExpr, InitListExpr, CXXTemporaryObjectExpr, UnaryExprOrTypeTraitExpr, StmtExpr>(
            Part);
    return Portable;
  });
  return Portable;
}

/// Whether the name that a lambda captured still gives the value that it holds.
bool isUpToDate(const LambdaCapture &Capture, const Body &Fn) {
  if (Capture.getCaptureKind() != LCK_ByCopy)
    return Capture.getCaptureKind() != LCK_StarThis;
  const auto *Copied = dyn_cast<VarDecl>(Capture.getCapturedVar());
  return Copied && Copied->getType()->isScalarType() && !Copied->isInitCapture() &&
         Fn.isStable(*Copied);
}

} // namespace

/// The one of \p Function's parameters that \p Variable is, if any.
std::optional<unsigned> parameterIndex(const Decl *Variable, const FunctionDecl &Function) {
  const auto *Found = llvm::find(Function.parameters(), Variable);
  return Found == Function.param_end() ? std::nullopt
                                       : std::optional<unsigned>(Found - Function.param_begin());
}

/// The path of \p Source in the loop's own terms, if the loop can name it.
std::optional<NamePath> Scanner::pathAtLoop(const clang::Expr &Source, const Frame *Within) const {
  std::optional<NamePath> Path = pathOf(Source);
  if (!Path || !Within)
    return Path;
  if (Within->IsCopy && Path->Root && Path->Root->hasLocalStorage() &&
      !Within->Dropped.contains(Path->Root))
    return std::nullopt;
  llvm::StringRef Rest = Path->Text;
  NamePath Mapped = *Path;
  if (const auto Index = parameterIndex(Path->Root, *Within->Callee)) {
    const clang::Expr &Argument = *Within->Arguments[*Index];
    if (Path->IsVariable)
      return Path->Ty->isArithmeticType()
                 ? std::nullopt
                 : pathAtLoop(*Argument.IgnoreUnlessSpelledInSource(), Within->Outer);
    const std::optional<NamePath> Owner = ownerOf(Argument, Within->Outer);
    if (!Owner || !Rest.consume_front(Path->Root->getName()))
      return std::nullopt;
    Mapped = {Owner->Root, Owner->Text + Rest.drop_front(Rest.starts_with(".") ? 1 : 2).str()};
  } else if (!Path->Root) {
    Rest.consume_front("this->");
    Mapped = {Within->Self.Root, Within->Self.Text + Rest.str()};
  }
  std::optional<NamePath> Seen = Fn.resolve(Start, Mapped.Text);
  if (!Mapped.Root && (!Seen || Seen->Root)) // A local hides the member.
    return Fn.resolve(Start, "this->" + Mapped.Text);
  return Seen && (Seen->Root == Mapped.Root || declaresSameEntity(Seen->Root, Mapped.Root))
             ? Seen
             : std::nullopt;
}

/// What stands before a member of the record that \p Object is or points to: "a." or "p->".
std::optional<NamePath> Scanner::ownerOf(const clang::Expr &Object, const Frame *Within) const {
  const clang::Expr *Bare = Object.IgnoreUnlessSpelledInSource()->IgnoreParenImpCasts();
  if (const auto *Single = dyn_cast<UnaryOperator>(Bare);
      Single && (Single->getOpcode() == UO_AddrOf || Single->getOpcode() == UO_Deref))
    Bare = Single->getSubExpr()->IgnoreParenImpCasts();
  if (isa<CXXThisExpr>(Bare))
    return Within ? Within->Self : NamePath();
  std::optional<NamePath> Path = pathAtLoop(*Bare, Within);
  if (!Path || !isOuter(*Path))
    return std::nullopt;
  Path->Text += Path->Ty->isPointerType() ? "->" : ".";
  return Path;
}

/// Whether \p Operand is, or points to, a record from outside that cannot simply be copied.
bool Scanner::needsHost(const clang::Expr &Operand) const {
  const QualType Ty =
      Operand.getType()->isPointerType() ? Operand.getType()->getPointeeType() : Operand.getType();
  const std::optional<NamePath> Owner =
      Ty->isRecordType() ? ownerOf(Operand, Current) : std::nullopt;
  return Owner && !(Owner->Root && Owner->Ty->isArrayType()) &&
         (Current || !Owner->Root || plainBytes(Ty, Fn.Context) == 0);
}

std::optional<Scanner::Frame> Scanner::frameOf(const CallExpr &Call, const FunctionDecl &Callee,
                                               bool &OnHostObject) const {
  Frame Made{.Outer = Current,
             .Callee = &Callee,
             .Arguments = {Call.getArgs(), Call.getNumArgs()},
             .Line = Current ? Current->Line : Fn.Places.at(Call.getExprLoc()).Line};
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee); Method && Method->isInstance()) {
    const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call);
    const clang::Expr &Object =
        Member ? *Member->getImplicitObjectArgument() : *Made.Arguments.consume_front();
    const std::optional<NamePath> Owner = ownerOf(Object, Current);
    if (!Owner)
      return std::nullopt;
    OnHostObject = needsHost(Object);
    Made.Self = *Owner;
  }
  return Made;
}

bool Scanner::expand(const CallExpr &Call, Role As) {
  const FunctionDecl *Callee =
      Call.getDirectCallee() ? Call.getDirectCallee()->getDefinition() : nullptr;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const clang::Expr *Result = Callee ? onlyResultOf(*Callee) : nullptr;
  if (!Result || (Method && Method->isVirtual()) ||
      Fn.Context.getSourceManager().isInSystemHeader(Callee->getLocation()) || !Fn.tokensOf(Call) ||
      !isPortable(Result))
    return false;
  bool Must = false;
  std::optional<Frame> Entered = frameOf(Call, *Callee, Must);
  if (!Entered)
    return false;
  Frame &Own = *Entered;
  Must |= usesHostGlobal(*Callee) || (Current && !Current->IsCopy && Method);
  if (Method && Method->isInstance()) {
    if (Method->getParent()->isLambda())
      Own.Self = NamePath();
    if (!llvm::all_of(Method->getParent()->captures(),
                      [&](const LambdaCapture &Capture) { return isUpToDate(Capture, Fn); }))
      return false;
  }
  if (!(Must || llvm::any_of(Own.Arguments,
                             [&](const clang::Expr *Argument) { return needsHost(*Argument); })) ||
      Own.Arguments.size() != Callee->getNumParams() ||
      !llvm::all_of(Own.Arguments, [&](const clang::Expr *Argument) {
        return isRepeatable(Argument, Fn.Context);
      }))
    return false;
  const llvm::SaveAndRestore OwnText(InMacro, {});
  Current = &Own;
  visit(Result, As);
  ir::Wording Expanded = operandOf(*Result, Callee->getReturnType(), As.Enclosed);
  Current = Own.Outer;
  return reword(Fn.tokensOf(Call), std::move(Expanded));
}

/// In a call that is being written out, deals with a name that is no host object's.
bool Scanner::fillInParameter(const Stmt &Source, Role As) {
  const auto *Name = Current->IsCopy ? nullptr : dyn_cast<DeclRefExpr>(&Source);
  const auto *Fixed = dyn_cast<SubstNonTypeTemplateParmExpr>(&Source);
  if (!Name && !Fixed)
    return false;
  const auto Index = Name ? parameterIndex(Name->getDecl(), *Current->Callee) : std::nullopt;
  ir::Wording Value;
  if (Index && (!As.Written || Name->getDecl()->getType()->isReferenceType())) {
    const clang::Expr &Argument = *Current->Arguments[*Index];
    const llvm::SaveAndRestore AtCall(Current, Current->Outer);
    visit(&Argument, As);
    Value = operandOf(Argument, Name->getDecl()->getType(), As.Enclosed);
  } else if (Name && isa<FunctionDecl>(Name->getDecl())) {
    return true;
  } else if (const auto Number = cast<clang::Expr>(Source).getIntegerConstantExpr(Fn.Context);
             Number && !Number->isNegative()) {
    Value = {ir::Word{llvm::toString(*Number, 10)}};
  }
  if (Value.empty() || !reword(Fn.tokensOf(Source), std::move(Value)))
    refuse(Source, "it calls '" + Current->Callee->getNameAsString() +
                       "', which uses what the loop cannot name");
  return true;
}

} // namespace offload::frontend::syntax
