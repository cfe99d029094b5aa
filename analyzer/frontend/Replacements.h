//===- Replacements.h - Edits applied to a text ---------------------------===//

#pragma once

#include "analyzer/symbolic/Location.h"

#include "llvm/Support/Error.h"

namespace offload::frontend {

/// \p Text with the bytes at each place replaced. Fails if two overlap or one lies outside it.
llvm::Expected<std::string>
applyReplacements(llvm::StringRef Text, llvm::ArrayRef<std::pair<Location, llvm::StringRef>> Edits);

} // namespace offload::frontend
