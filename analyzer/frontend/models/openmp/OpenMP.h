//===- OpenMP.h - The parts of the OpenMP model ---------------------------===//

#pragma once

#include "analyzer/frontend/models/directives/Construct.h"

namespace offload::frontend::models::openmp {

constexpr llvm::StringLiteral ModelName = "openmp";

/// `target` and its combined forms, `target data`, `enter data`, `exit data` and `update`.
void lowerTarget(Lowering &Lowerer, const clang::OMPExecutableDirective &Directive);

/// The statement of \p Directive, run as its teams, threads and loops say. With \p OwnsRegion the
/// caller has made a region for it and its private variables.
void lowerExecution(Lowering &Lowerer, const clang::OMPExecutableDirective &Directive,
                    bool OwnsRegion);

enum class Level : uint8_t { Teams, Threads };
enum class Asked : uint8_t { Number, Count };
/// Known only where the code that every team or thread runs is lowered as a loop over them.
ir::Value askMembers(Lowering &Lowerer, Level Level, Asked What);

void addRoutines(Registry &Into);
/// Whether \p Device is written as the number of the host.
bool namesHost(const clang::Expr &Device);

/// Calls \p Visit with each variable that a clause of type \p Clause names as a whole.
template <class Clause>
void forEachVariable(const clang::OMPExecutableDirective &Directive,
                     llvm::function_ref<void(const clang::VarDecl &, const Clause &)> Visit) {
  for (const Clause *OMPFirstprivateClause : Directive.getClausesOfKind<Clause>())
    for (const clang::Expr *Item : OMPFirstprivateClause->varlist())
      if (const auto *Named = llvm::dyn_cast<clang::DeclRefExpr>(Item->IgnoreParenImpCasts()))
        if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(Named->getDecl());
            Variable && !llvm::isa<clang::OMPCapturedExprDecl>(Variable))
          Visit(*Variable, *OMPFirstprivateClause);
}

} // namespace offload::frontend::models::openmp
