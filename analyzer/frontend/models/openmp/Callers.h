//===- Callers.h - The teams that a function runs in ----------------------===//

#pragma once

#include "analyzer/frontend/models/openmp/OpenMP.h"

namespace offload::frontend::models::openmp {

/// Whether this file calls \p Function, and only ever with all the threads of a directive that
/// \p Accepts. The answers for a file are kept, so \p Accepts must always be the same test.
bool isOnlyCalledByTeams(Lowering &Lowerer, const clang::FunctionDecl &Function,
                         llvm::function_ref<bool(const clang::OMPExecutableDirective &)> Accepts);

} // namespace offload::frontend::models::openmp
