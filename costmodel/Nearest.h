//===- Nearest.h - Suggesting what a misspelt name meant ------------------===//

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace offload::costmodel {

/// "; did you mean 'h200'?", or nothing if none of \p Known is close to \p Name.
std::string suggestNearest(llvm::StringRef Name, llvm::ArrayRef<std::string> Known);

} // namespace offload::costmodel
