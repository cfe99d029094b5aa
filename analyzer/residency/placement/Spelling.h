//===- Spelling.h - An expression in words as C ---------------------------===//
//
// C has no minimum or maximum, its division rounds towards zero, and its sizes
// may be unsigned or narrow. The text has the value of the expression all the same.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Expr.h"

namespace offload::residency::placement {

/// A symbol that prints as \p Text. \p Context tells apart those with the same text.
Expr symbolFor(const std::string &Text, llvm::StringRef Context = "",
               std::optional<Symbol::Range> Limits = std::nullopt);
/// Whether \p Words has a symbol whose limits let it be negative.
bool mentionsSigned(const Expr &Words);
/// \p Words as an expression of C.
std::string spell(const Expr &Words);

} // namespace offload::residency::placement
