//===- Closures.h - Templates that are instantiated for a lambda ----------===//
//
// A launch helper such as `template <class F> void each(int n, F f)` has one
// instantiation for each lambda that it is given. To the programmer, that
// instantiation is the call with the lambda in it, and not the helper's text.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "clang/AST/ExprCXX.h"

namespace offload::frontend {

struct LambdaUse {
  const clang::FunctionDecl *Maker = nullptr; ///< The named function that the lambda is written in.
  unsigned Number = 0;                        ///< Among the lambdas there, from 1.
  const clang::Expr *Call = nullptr; ///< The first call there that takes it, or else the lambda.
};

/// The program's lambda for which \p Function, or the function around it, was instantiated.
std::optional<LambdaUse> lambdaGivenTo(const clang::FunctionDecl &Function);

} // namespace offload::frontend
