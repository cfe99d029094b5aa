//===- Libc.h - Models of the C library and the compiler's builtins -------===//

#pragma once

#include "analyzer/frontend/Call.h"

namespace offload::frontend::models::libc {

/// Adds each of the space-separated \p Names as itself, in std, and as a builtin.
void addEach(Registry &Into, llvm::StringRef Names, const Model &Lower);

/// Declines a call with too few arguments, which C allows without a prototype.
Model taking(size_t Arguments, Model Lower);
/// Lowers a call of the maths function \p Name, which has no suffix for its precision.
Outcome mathCall(Call &Site, llvm::StringRef Name);
/// The space-separated names of the maths functions that have no effects.
llvm::StringRef mathFunctions();

/// The type of `x` if argument \p Index is `&x`, and `x` is a number but no array's element.
ir::Type loneNumber(const Call &Site, size_t Index);
/// Keeps the loops around \p Site on the host. \p Touched may be read and written.
ir::Stmt &doesInputOutput(Call &Site, std::vector<ir::Value> Touched = {});

/// Gives values from outside to what the arguments from \p First on point to, as scanf does.
void scanInto(Call &Site, size_t First);

void addMaths(Registry &Into);
void addMemory(Registry &Into);
void addInputOutput(Registry &Into);
void addOutputLibraries(Registry &Into);
void addText(Registry &Into);
void addAtomics(Registry &Into);

} // namespace offload::frontend::models::libc
