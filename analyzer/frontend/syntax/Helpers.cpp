// Copying a function that reaches into host objects, so that a kernel can call it.
//
//     gather(mesh, nodes, x);    becomes    gather_device(nodes, x, mesh_x);

#include "analyzer/frontend/UnitLowering.h"
#include "analyzer/frontend/syntax/Scanner.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace offload::frontend::syntax {

using namespace clang;

bool usesHostGlobal(const FunctionDecl &Function) {
  llvm::SmallSetVector<const FunctionDecl *, 8> Reached;
  Reached.insert(&Function);
  bool Found = false;
  for (size_t Next = 0; Next < Reached.size() && !Found; ++Next)
    forEachPart(Reached[Next]->getBody(), [&](const Stmt &Part) {
      const auto *Use = dyn_cast<DeclRefExpr>(&Part);
      const auto *Member = dyn_cast<MemberExpr>(&Part);
      const ValueDecl *Used = Use ? Use->getDecl() : Member ? Member->getMemberDecl() : nullptr;
      if (!Used ||
          Function.getASTContext().getSourceManager().isInSystemHeader(Used->getLocation()))
        return true;
      if (const auto *Callee = dyn_cast<FunctionDecl>(Used))
        Reached.insert(Callee);
      const auto *Variable = dyn_cast<VarDecl>(Used);
      Found |= Variable && Variable->hasGlobalStorage() && !isTrueConstant(*Variable);
      return !Found;
    });
  return Found;
}

namespace {

/// Finds the names in a body that mean nothing outside its class or template.
struct ScopedNames : DynamicRecursiveASTVisitor {
  bool VisitSubstTemplateTypeParmTypeLoc(SubstTemplateTypeParmTypeLoc) override { return false; }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Name) override {
    return Name.getQualifierLoc() || !Name.getDecl()->isCXXClassMember();
  }
  bool VisitTagTypeLoc(TagTypeLoc Name) override {
    return Name.getQualifierLoc() || !Name.getDecl()->isCXXClassMember();
  }
  bool VisitDeclRefExpr(DeclRefExpr *Name) override {
    return Name->hasQualifier() || !Name->getDecl()->isCXXClassMember() ||
           Name->getDecl()->getDeclName().getCXXOverloadedOperator() != OO_None;
  }
};

/// Whether a copy of the record \p Ty has nothing of its own but numbers and pointers. A function
/// that assigns none of them may as well use the original's.
bool isOnlyNames(QualType Ty, const ASTContext &Context) {
  const RecordDecl *Record = Ty->getAsRecordDecl();
  return !Record ? Ty->isScalarType()
                 : Ty.isTriviallyCopyableType(Context) &&
                       llvm::all_of(Record->fields(), [&](const FieldDecl *Member) {
                         return isOnlyNames(Member->getType(), Context);
                       });
}

/// Whether the text of \p Callee means the same just before \p Caller.
bool canBeCopied(const FunctionDecl &Callee, const FunctionDecl &Caller) {
  const SourceManager &Sources = Callee.getASTContext().getSourceManager();
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  return Callee.getBody()->getBeginLoc().isFileID() && !Callee.isVariadic() &&
         !(Method && (Method->isVirtual() || Method->getParent()->isLambda())) &&
         Callee.getEnclosingNamespaceContext()->Encloses(Caller.getLexicalDeclContext()) &&
         !Sources.isInSystemHeader(Callee.getLocation()) &&
         ScopedNames().TraverseStmt(Callee.getBody());
}

} // namespace

void Scanner::addHelper(const CallExpr &Call, Frame &Copy) {
  const FunctionDecl &Callee = *Copy.Callee;
  ir::DeviceCode::Helper Made{Callee.getIdentifier() ? Callee.getName().str() : "element",
                              Fn.declare(Callee.getReturnType(), "@")};
  const llvm::SaveAndRestore OwnText(InMacro, {});
  Current = &Copy;
  visit(Callee.getBody(), {});
  Made.Body = wordingOf(*Callee.getBody());
  Current = Copy.Outer;
  Made.Passed = Copy.Passed;
  Made.Original = Fn.Unit.keyOf(Callee);

  ir::Wording Words{{"", /*IsName=*/true}, {"("}};
  auto Separate = [&] {
    if (Words.size() > 2)
      Words.push_back({", "});
  };
  for (const auto &[Parameter, Argument] : llvm::zip(Callee.parameters(), Copy.Arguments)) {
    if (Copy.Dropped.contains(Parameter))
      continue;
    if (isa<CXXDefaultArgExpr>(Argument))
      return refuse(Call, "it leaves out an argument of '" + Callee.getNameAsString() + "'");
    Made.Parameters.push_back(Fn.declare(Parameter->getType(), Parameter->getName()));

    visit(Argument, {.Written = Argument->isLValue() && !Argument->getType().isConstQualified(),
                     .Enclosed = true,
                     .ByReference = Argument->isLValue()});

    Separate();
    llvm::append_range(Words, wordingOf(*Argument));
  }
  for (const std::string &Name : Made.Passed) {
    Separate();
    Words.push_back({Name, /*IsName=*/true});
  }
  Words.push_back({")"});
  Words.front().Text = std::to_string(Found.Helpers.size());
  Found.Helpers.push_back(std::move(Made));
  if (!reword(Fn.tokensOf(Call), std::move(Words)))
    refuse(Call, "it calls '" + Callee.getNameAsString() + "' inside a macro");
}

bool Scanner::callCopy(const CallExpr &Call) {
  const FunctionDecl *Callee =
      Call.getDirectCallee() ? Call.getDirectCallee()->getDefinition() : nullptr;
  if (!Callee || !Callee->getBody() || Fn.Unit.isInLibrary(*Callee))
    return false;
  unsigned Depth = 0;
  constexpr unsigned MaxDepth = 6; // This also ends a recursion.
  for (const Frame *Outer = Current; Outer; Outer = Outer->Outer)
    if (++Depth > MaxDepth || Outer->Callee == Callee)
      return false;
  bool Must = false;
  std::optional<Frame> Entered = frameOf(Call, *Callee, Must);
  if (!Entered)
    return false;
  Frame &Copy = *Entered;
  Copy.IsCopy = true;
  for (const auto &[Parameter, Argument] : llvm::zip(Callee->parameters(), Copy.Arguments))
    if (needsHost(*Argument) &&
        (Parameter->getType()->isPointerType() || Parameter->getType()->isReferenceType() ||
         (plainBytes(Parameter->getType(), Fn.Context) == 0 &&
          isOnlyNames(Parameter->getType(), Fn.Context))))
      Copy.Dropped.insert(Parameter);
  if (!(Must || !Copy.Dropped.empty() || usesHostGlobal(*Callee)) ||
      !canBeCopied(*Callee, Fn.Function))
    return false;
  addHelper(Call, Copy);
  return true;
}

} // namespace offload::frontend::syntax
