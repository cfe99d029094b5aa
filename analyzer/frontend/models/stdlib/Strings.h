//===- Strings.h - The text of a std::string ------------------------------===//
//
// Beside its characters, a string keeps the C string that it was made from,
// until it changes. That is how a size gets from argv through std::stoi.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/models/stdlib/Stdlib.h"

namespace offload::frontend::models::stdlib {

bool isString(clang::QualType Ty);
/// The C string in argument \p Index, be it one or a string; no value for anything else.
ir::Value textOf(Call &Site, size_t Index);
/// Makes the string at \p Place one about which nothing is known.
void setUnknownText(Lowering &Lowerer, const ir::Value &Place);
/// Makes the string at \p Place stand for the C string \p Text.
void setText(Lowering &Lowerer, const ir::Value &Place, const ir::Value &Text);

/// If arguments \p First and \p First + 1 are a range of istream_iterators, runs \p Before, reads
/// their stream to its end, and hands each word or number to \p Take.
bool readAll(Call &Site, size_t First, llvm::function_ref<void()> Before,
             llvm::function_ref<void(const Operand &)> Take);

} // namespace offload::frontend::models::stdlib
