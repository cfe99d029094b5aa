//===- Callers.cpp - The teams that a function runs in --------------------===//

#include "analyzer/frontend/models/openmp/Callers.h"
#include "analyzer/frontend/models/directives/Surroundings.h"

namespace offload::frontend::models::openmp {

using namespace clang;
using namespace directives;

namespace {

using TeamTest = llvm::function_ref<bool(const OMPExecutableDirective &)>;

class CallerIndex {
public:
  explicit CallerIndex(const UnitLowering &Unit) {
    addAll(Unit, *Unit.context().getTranslationUnitDecl());
  }

  bool isOnlyCalledByTeams(const FunctionDecl &Function, TeamTest Accepts) {
    const FunctionDecl *Key = Function.getCanonicalDecl();
    // A recursive call finds the answer no.
    if (const auto [Known, IsNew] = Answers.try_emplace(Key, false); !IsNew)
      return Known->second;
    const auto Found = Mentions.find(Key);
    const bool Answer =
        Found != Mentions.end() && llvm::all_of(Found->second, [&](const Mention &Call) {
          if (!Call.Around)
            return isOnlyCalledByTeams(*Call.Caller, Accepts);
          const auto [Known, IsNew] = Accepted.try_emplace(Call.Around);
          if (IsNew)
            Known->second = isa<OMPExecutableDirective>(Call.Around) &&
                            Accepts(cast<OMPExecutableDirective>(*Call.Around));
          return Known->second;
        });
    return Answers[Key] = Answer;
  }

private:
  struct Mention {
    const FunctionDecl *Caller = nullptr;
    const Stmt *Around = nullptr; ///< The innermost directive or lambda.
  };

  void addAll(const UnitLowering &Unit, const DeclContext &Scope) {
    for (const Decl *Member : Scope.decls()) {
      if (Unit.isInLibrary(*Member))
        continue;
      if (const auto *Function = dyn_cast<FunctionDecl>(Member))
        add(*Function);
      else if (const auto *Generic = dyn_cast<FunctionTemplateDecl>(Member))
        llvm::for_each(Generic->specializations(), [&](const FunctionDecl *Made) { add(*Made); });
      else if (const auto *Class = dyn_cast<ClassTemplateDecl>(Member))
        llvm::for_each(Class->specializations(), [&](const auto *Made) { addAll(Unit, *Made); });
      else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(Member))
        addAll(Unit, *cast<DeclContext>(Member));
    }
  }

  void add(const FunctionDecl &Caller) {
    if (!Caller.doesThisDeclarationHaveABody())
      return;
    forEachPart(Caller.getBody(), [&](Ancestry At) {
      const FunctionDecl *Callee = calleeOf(*At.back());
      if (!Callee)
        return;
      const auto Outer =
          llvm::find_if(llvm::reverse(At), llvm::IsaPred<OMPExecutableDirective, LambdaExpr>);
      Mentions[Callee->getCanonicalDecl()].push_back(
          {&Caller, Outer == At.rend() ? nullptr : *Outer});
    });
  }

  llvm::DenseMap<const FunctionDecl *, llvm::SmallVector<Mention, 1>> Mentions;
  llvm::DenseMap<const FunctionDecl *, bool> Answers;
  llvm::DenseMap<const Stmt *, bool> Accepted;
};

/// A thread lowers one file at a time, and the file's AST takes its entry along when it goes.
thread_local std::map<const ASTContext *, CallerIndex> Indices;

} // namespace

bool isOnlyCalledByTeams(Lowering &Lowerer, const FunctionDecl &Function, TeamTest Accepts) {
  ASTContext &Context = Lowerer.unit().context();
  const auto [Index, IsNew] = Indices.try_emplace(&Context, Lowerer.unit());
  if (IsNew)
    Context.AddDeallocation([](void *Gone) { Indices.erase(static_cast<ASTContext *>(Gone)); },
                            &Context);
  return Index->second.isOnlyCalledByTeams(Function, Accepts);
}

} // namespace offload::frontend::models::openmp
