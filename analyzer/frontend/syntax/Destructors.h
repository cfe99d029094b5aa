//===- Destructors.h - Which destructors need not be followed -------------===//

#pragma once

#include "clang/AST/Type.h"

namespace offload::frontend::syntax {

/// Whether destroying an \p Ty is seen to do nothing but free the memory that it owns.
bool onlyFreesMemory(clang::QualType Ty);

} // namespace offload::frontend::syntax
