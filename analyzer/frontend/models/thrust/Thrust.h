//===- Thrust.h - Models of Thrust ----------------------------------------===//
//
// Thrust is read as a GPU build, whichever system its headers are set to.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/models/stdlib/Algorithm.h"

namespace offload::frontend::models::thrust {

using stdlib::addEachIn;
using stdlib::Sequence;

/// Whether \p Ty is the class \p Class or has it among its template arguments, at any depth.
bool mentions(clang::QualType Ty, llvm::StringRef Class);

// Iterators.cpp
std::optional<Sequence> readSequence(Call &Site, const Operand &Iterator);
void addIterators(Registry &Into);

// Tuples.cpp
bool isTuple(clang::QualType Ty);
/// The elements of \p Tuple, with references followed.
std::vector<Operand> unpack(Lowering &Lowerer, const Operand &Tuple);
/// A new tuple of type \p Ty. Its references refer to \p Elements, and the rest copy them.
Operand pack(Lowering &Lowerer, clang::QualType Ty, llvm::ArrayRef<Operand> Elements);
/// As Lowering::invoke, but converts tuples to those that the function takes.
Operand invokeWithTuples(Lowering &Lowerer, const Operand &Callable,
                         llvm::ArrayRef<Operand> Arguments);
void addTuples(Registry &Into);

// Algorithms.cpp
void addAlgorithms(Registry &Into);

} // namespace offload::frontend::models::thrust
