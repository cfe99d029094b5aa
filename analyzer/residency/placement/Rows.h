//===- Rows.h - Rounding a range of bytes to what subscripts can say ------===//

#pragma once

#include "analyzer/polyhedral/Sets.h"

namespace offload::residency::placement {

/// The subscript of the row that holds the byte at \p Offset, as the source would write it: i for
/// 240*i + 8*j - 8, since a program keeps each subscript within its dimension.
Expr rowOf(const Expr &Offset, const Expr &Stride);

/// \p Part, grown to whole rows wherever it spans several: a section has no other shape.
polyhedral::Section roundToRows(const polyhedral::Section &Part, llvm::ArrayRef<Expr> Strides);

/// \p Value where every size is the same large number: a measure for choices that are safe either
/// way.
double roughly(const Expr &Value);

} // namespace offload::residency::placement
