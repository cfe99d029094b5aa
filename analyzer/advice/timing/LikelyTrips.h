//===- LikelyTrips.h - Signs of how often code runs where data decides ---===//

#pragma once

#include "analyzer/advice/timing/FactTable.h"
#include "analyzer/ir/Effects.h"

namespace offload::advice {

/// The guess for \p Count, if it is a symbol for something that the program counts as it runs.
std::optional<Guess> guessCount(const Expr &Count, const Bindings &Sizes, const FactTable &Facts);

/// Whether \p Count is one fixed element of an array that an outer loop writes, as a time step does
/// the number of blocks. No figure can take a --param for it, but a forecast can.
bool isChangingElement(const Expr &Count);

/// Whether the loops \p Around run \p Subject for each of many elements. It is then a part of one
/// element's work, and no solver.
bool runsForEachElement(const ir::Loop &Subject, llvm::ArrayRef<const ir::Loop *> Around,
                        const Bindings &Sizes, const FactTable &Facts);

/// Whether the test of \p Subject, at \p Where, reads a flag that any of several branches can set.
/// With each of them as likely as not, few trips get past them all.
bool endsOnFlag(const ir::Loop &Subject, const Location &Where);

/// Whether \p Test holds where a number from a library call is below a probability made with `exp`,
/// as for a collision or a decay.
bool drawsEvent(const Expr &Test);

} // namespace offload::advice
