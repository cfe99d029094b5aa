//===- Stdlib.h - Models of the C++ standard library ----------------------===//
//
// What only forwards to other functions is read through its body. What hides
// memory, or is written for speed and not for reading, has a model.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/Call.h"

namespace offload::frontend::models::stdlib {

/// The class that declares the called method, whatever has derived from it.
clang::QualType ownerOf(const Call &Site);
/// The type that is template argument \p Index of the class \p Ty.
clang::QualType typeArgument(clang::QualType Ty, size_t Index = 0);
/// "a::b::b" for the class "a::b".
std::string constructorOf(llvm::StringRef Class);
/// The type of argument \p Index before its conversion to a base class.
clang::QualType writtenType(const Call &Site, size_t Index);
/// Whether argument \p Index may be moved from.
bool isMovedFrom(const Call &Site, size_t Index);
/// Argument \p Index as a size.
ir::Value countOf(Call &Site, size_t Index);
ir::Value compare(ir::Op Opcode, ir::Value Left, ir::Value Right);
/// Lowers the call of a comparison operator on \p Left and \p Right.
Outcome comparison(Call &Site, ir::Value Left, ir::Value Right);
/// The arithmetic of the called operator, plain or compound; Op::None for anything else.
ir::Op arithmeticOf(const Call &Site);
/// Exchanges two objects, with all that they own.
void exchange(Lowering &Lowerer, const ir::Value &Left, const ir::Value &Right, clang::QualType Ty);
/// Marks the space-separated \p Names, each with \p Scope before it, as readable.
void addReadable(Registry &Into, llvm::StringRef Scope, llvm::StringRef Names);
/// Gives \p Lower to the space-separated \p Names, each with \p Scope before it.
void addEachIn(Registry &Into, llvm::StringRef Scope, llvm::StringRef Names, const Model &Lower);

/// Makes \p Class a pointer, with the operators of one. Those that are no members are in
/// \p Namespace.
void addPointerClass(Registry &Into, llvm::StringRef Class, llvm::StringRef Namespace);
/// Makes \p Class a complex number, with its operators and maths in \p Namespace.
void addComplex(Registry &Into, llvm::StringRef Class, llvm::StringRef Namespace);
/// The lesser or greater of two numbers, or of a braced list of them.
Outcome extreme(Call &Site, ir::Op Opcode);

Outcome swapArguments(Call &Site); ///< swap(a, b)
Outcome swapWithSelf(Call &Site);  ///< a.swap(b)
/// A call that no device can make, and that touches none of the program's data.
Outcome hostOnly(Call &Site);

void addUtilities(Registry &Into);
void addIterators(Registry &Into);
void addContainers(Registry &Into);
void addViews(Registry &Into);
void addMdspan(Registry &Into);
void addValarray(Registry &Into);
void addOwners(Registry &Into);
void addAtomics(Registry &Into);
void addStrings(Registry &Into);
void addStreams(Registry &Into);
void addProgramOptions(Registry &Into);
void addHostOnly(Registry &Into);
void addAlgorithms(Registry &Into);

} // namespace offload::frontend::models::stdlib
