//===- Sharing.h - What the threads of a directive have in common ---------===//

#pragma once

#include "analyzer/frontend/models/directives/Surroundings.h"

namespace offload::frontend::models::directives {

using PartTest = llvm::function_ref<bool(const clang::Stmt &)>;

/// Whether \p Test holds for a part of \p Root, or of a function that it calls. What stands inside
/// a part for which \p Skips holds is left out.
bool reachesPart(const clang::Stmt &Root, PartTest Test, PartTest Skips = {});

/// Whether \p Part takes a lock, or names a variable that each thread has its own of. The effect
/// tree shows neither.
bool hidesSharing(const clang::Stmt &Part);
/// Whether a clause's \p Item is a variable that holds one number.
bool isPlainScalar(const clang::Expr &Item);

/// Adds the variables for which \p IsShared holds and that \p Directive's statement both assigns
/// and reads, the globals of its callees included. Flags that only get constants are left out, and
/// so is what inner directives do.
void findSharedScalars(Lowering &Lowerer, const clang::Stmt &Directive,
                       llvm::function_ref<bool(const clang::VarDecl &)> IsShared,
                       ir::Concurrency &Into);

/// Gives \p Loop the Concurrency of the loops just before it that \p EndsOpen says have no barrier
/// at their end, so that the analysis holds it against them. Only statements without calls and
/// directives may stand between.
void joinPhase(Lowering &Lowerer, const clang::Stmt &Loop, PartTest EndsOpen,
               ir::Concurrency &Threads);

} // namespace offload::frontend::models::directives
