//===- Bounded.h - Keeping choices small ----------------------------------===//
//
// In a parser or a decoder, each join makes a value a choice among all the
// earlier ones, and every later step pays for that.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Symbols.h"

namespace offload::evaluate {

/// \p Value, or if it is made of too many choices, an uninterpreted function of it. That is data to
/// all later steps, and a pointer's target is no longer followed.
Expr bounded(const Expr &Value, ir::Type Ty, Symbols &Names);

} // namespace offload::evaluate
