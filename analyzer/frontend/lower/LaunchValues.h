//===- LaunchValues.h - What a kernel only learns when it is launched -----===//

#pragma once

#include "clang/AST/Expr.h"

namespace offload::frontend {

/// Whether \p Source, in the body of \p Function, is computed from a kernel's arguments, the shape
/// of its grid, or what a function object has brought along.
bool comesFromLaunch(const clang::FunctionDecl *Function, const clang::Expr &Source);

} // namespace offload::frontend
