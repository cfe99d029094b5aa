//===- Orderly.h - Tables of indices that the program fills in order ------===//
//
// A mesh's neighbours are computed from counters, as in left[i] = i - 1, and a
// gather through them stays near its last place. A table that is filled from a
// file, a hash or a random generator may lead anywhere. Only forecasts ask.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Context.h"

namespace offload::polyhedral {

/// Whether all the data that \p Subscript varies with in \p Loops is read from such tables.
bool isOrderly(Context &Ctx, const Expr &Subscript, LoopMask Loops);

} // namespace offload::polyhedral
