//===- Instantiated.h - What a library's own code would have called -------===//
//
// A model cannot resolve an overload or instantiate a template. But the
// compiler did both for the body that the model replaces, so the constructor
// that emplace_back runs, or the ++ of a user's iterator, is found there.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "clang/AST/Decl.h"

namespace offload::frontend::models::stdlib {

/// The first function that \p From names, itself or through others, and that is \p Wanted.
const clang::FunctionDecl *findUsed(const clang::FunctionDecl &From,
                                    llvm::function_ref<bool(const clang::FunctionDecl &)> Wanted);

/// The operator \p OverloadedOperatorKind with \p Arity operands that \p From uses on a first
/// operand of class \p On.
const clang::FunctionDecl *findOperator(const clang::FunctionDecl &From,
                                        clang::OverloadedOperatorKind OverloadedOperatorKind,
                                        unsigned Arity, clang::QualType On);

/// The method \p Name of \p Class or its bases that takes no arguments.
const clang::CXXMethodDecl *findAccessor(clang::QualType Class, llvm::StringRef Name);

} // namespace offload::frontend::models::stdlib
