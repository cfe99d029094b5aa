//===- Models.cpp - OpenMP ------------------------------------------------===//

#include "analyzer/frontend/commands/Command.h"
#include "analyzer/frontend/models/kernels/Queries.h"
#include "analyzer/frontend/models/openmp/Concurrency.h"

namespace offload::frontend::models::openmp {

using namespace clang;

static bool lowerDirective(Lowering &Lowerer, const Stmt &Source) {
  if (const auto *Loop = dyn_cast<OMPCanonicalLoop>(&Source)) {
    Lowerer.statement(Loop->getLoopStmt());
    return true;
  }
  const auto *Directive = dyn_cast<OMPExecutableDirective>(&Source);
  if (!Directive)
    return false;
  const OpenMPDirectiveKind Kind = Directive->getDirectiveKind();
  inTaskOrder(Lowerer, *Directive, [&] {
    if (isOpenMPTargetExecutionDirective(Kind) || isOpenMPTargetDataManagementDirective(Kind))
      lowerTarget(Lowerer, *Directive);
    else
      lowerExecution(Lowerer, *Directive, /*OwnsRegion=*/false);
  });
  return true;
}

static void findRequirements(UnitLowering &Lowered, ir::Unit &Unit) {
  Unit.UnifiedMemory |= Lowered.context().getLangOpts().OpenMPForceUSM ||
                        kernels::isDefined(Lowered.context(), build::UnifiedMemory);
  if (!Lowered.context().getLangOpts().OpenMP)
    return;
  for (const Decl *Decl : Lowered.context().getTranslationUnitDecl()->decls())
    if (const auto *Requires = dyn_cast<OMPRequiresDecl>(Decl))
      Unit.UnifiedMemory |= llvm::any_of(
          Requires->clauselists(), llvm::IsaPred<OMPUnifiedSharedMemoryClause, OMPSelfMapsClause>);
}

void addModels(Registry &Into) {
  Into.Statements.emplace_back(lowerDirective);
  Into.Units.emplace_back(findRequirements);
  Into.Globals.emplace_back([](const VarDecl &Variable, ir::Global &Made) {
    const auto Declared = OMPDeclareTargetDeclAttr::isDeclareTargetDeclaration(&Variable);
    Made.ResidentOnDevice |= Declared && *Declared != OMPDeclareTargetDeclAttr::MT_Link;
  });
  addRoutines(Into);
}

} // namespace offload::frontend::models::openmp
