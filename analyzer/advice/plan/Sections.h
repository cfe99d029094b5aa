//===- Sections.h - The part of an array that a directive names -----------===//

#pragma once

#include "analyzer/polyhedral/Sets.h"

namespace offload::advice::plan {

/// Whether a directive could compute \p Value: it is made of sizes, counters and fixed elements.
bool isNameable(const Expr &Value);

/// Whether \p Value could be below zero although no size is.
bool mayBeNegative(const Expr &Value);

/// The bytes of \p Target, if it is the program's own allocation.
std::optional<Expr> extentOf(const ir::Object &Target);

/// The subscript of the row that holds the byte at \p Offset, as the source would write it: i for
/// 240*i + 8*j - 8, since a program keeps each subscript within its dimension.
Expr rowOf(const Expr &Offset, const Expr &Stride);

/// \p Part, grown to whole rows wherever it spans several: a section has no other shape.
polyhedral::Section roundToRows(const polyhedral::Section &Part, llvm::ArrayRef<Expr> Strides);

/// \p Part, grown to whole elements where it starts or ends at a member of one.
polyhedral::Section roundToElements(const polyhedral::Section &Part, const ir::Object &Target);

/// Whether \p Outer holds \p Inner at every size.
bool covers(const polyhedral::Section &Outer, const polyhedral::Section &Inner);

/// \p Value where every size is the same large number: a rough measure, for choices that are safe
/// either way.
double roughly(const Expr &Value);

} // namespace offload::advice::plan
