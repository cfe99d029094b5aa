#include "analyzer/frontend/Closures.h"

#include "clang/AST/ASTLambda.h"

namespace offload::frontend {

using namespace clang;

namespace {

const FunctionDecl *namedFunctionAround(const DeclContext *Scope) {
  for (; Scope; Scope = Scope->getParent())
    if (const auto *Function = dyn_cast<FunctionDecl>(Scope);
        Function && !isLambdaCallOperator(Function))
      return Function;
  return nullptr;
}

const CXXRecordDecl *closureAmong(llvm::ArrayRef<TemplateArgument> Arguments);

const CXXRecordDecl *closureIn(const CXXRecordDecl *Class) {
  if (!Class || Class->isLambda())
    return Class;
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  return Instance ? closureAmong(Instance->getTemplateArgs().asArray()) : nullptr;
}

const CXXRecordDecl *closureAmong(llvm::ArrayRef<TemplateArgument> Arguments) {
  for (const TemplateArgument &Argument : Arguments) {
    const CXXRecordDecl *Found = nullptr;
    if (Argument.getKind() == TemplateArgument::Pack)
      Found = closureAmong(Argument.pack_elements());
    else if (Argument.getKind() == TemplateArgument::Type)
      Found = closureIn(Argument.getAsType().getNonReferenceType()->getAsCXXRecordDecl());
    if (Found)
      return Found;
  }
  return nullptr;
}

void findUse(const Stmt *Part, const CXXRecordDecl &Closure, unsigned &Seen, LambdaUse &Use) {
  if (!Part)
    return;
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Part)) {
    ++Seen;
    if (Lambda->getLambdaClass() == &Closure) {
      Use.Number = Seen;
      Use.Call = Use.Call ? Use.Call : Lambda;
    }
  }
  if (const auto *Called = dyn_cast<CallExpr>(Part);
      Called && !isa_and_nonnull<CallExpr>(Use.Call) &&
      llvm::any_of(Called->arguments(), [&](const clang::Expr *Argument) {
        return closureIn(Argument->getType()->getAsCXXRecordDecl()) == &Closure;
      }))
    Use.Call = Called;
  for (const Stmt *Child : Part->children())
    findUse(Child, Closure, Seen, Use);
}

} // namespace

std::optional<LambdaUse> lambdaGivenTo(const FunctionDecl &Function) {
  const FunctionDecl *Helper = namedFunctionAround(&Function);
  const TemplateArgumentList *Arguments =
      Helper ? Helper->getTemplateSpecializationArgs() : nullptr;
  const CXXRecordDecl *Closure = Arguments ? closureAmong(Arguments->asArray()) : nullptr;
  if (Helper && !Closure)
    Closure = closureIn(dyn_cast<CXXRecordDecl>(Helper->getDeclContext()));
  LambdaUse Use{.Maker = Closure ? namedFunctionAround(Closure) : nullptr};
  if (!Use.Maker ||
      Function.getASTContext().getSourceManager().isInSystemHeader(Closure->getLocation()))
    return std::nullopt;
  // One helper may wrap the lambda in another, for the next helper.
  if (std::optional<LambdaUse> Outer = lambdaGivenTo(*Use.Maker))
    return Outer;
  unsigned Seen = 0;
  findUse(Use.Maker->getBody(), *Closure, Seen, Use);
  return Use.Call ? std::optional(Use) : std::nullopt;
}

} // namespace offload::frontend
