//===- Concurrency.h - What OpenMP lets run at the same time --------------===//

#pragma once

#include "analyzer/frontend/models/directives/Sharing.h"
#include "analyzer/frontend/models/kernels/Queues.h"
#include "analyzer/frontend/models/openmp/OpenMP.h"

namespace offload::frontend::models::openmp {

/// For the loops of \p Directive. Nothing unless several threads certainly share them, and all that
/// could keep those apart shows in the effect tree.
std::optional<ir::Concurrency> concurrencyOfLoops(Lowering &Lowerer,
                                                  const clang::OMPExecutableDirective &Directive);
/// The same for the teams or threads that each run the whole statement of \p Directive.
std::optional<ir::Concurrency> concurrencyOfMembers(const clang::OMPExecutableDirective &Directive,
                                                    Level Members);

/// For the host's threads, if nothing in \p Team shares out work or tells them apart.
std::optional<ir::Concurrency> concurrencyOfHostTeam(Lowering &Lowerer,
                                                     const clang::OMPExecutableDirective &Team);

/// For the statement \p Part directly in \p Team, if every thread updates a shared variable there.
std::optional<ir::Concurrency> concurrencyOfUpdate(Lowering &Lowerer,
                                                   const clang::OMPExecutableDirective &Team,
                                                   const clang::Stmt &Part);

/// Emits \p Lower with the waits of \p Directive around it, and as a deferred task if it has
/// `nowait`.
void inTaskOrder(Lowering &Lowerer, const clang::OMPExecutableDirective &Directive, Builder Lower);

} // namespace offload::frontend::models::openmp
