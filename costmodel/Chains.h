//===- Chains.h - Instructions that wait for each other -------------------===//

#pragma once

#include "costmodel/Workload.h"

#include "llvm/ADT/ArrayRef.h"

namespace offload::costmodel {

/// The instructions of each loop, without those of the loops inside it.
using Bodies = std::vector<llvm::SmallVector<unsigned, 16>>;
Bodies bodiesOf(const Workload &Work);

/// The cycles from the start of a trip of \p Body to its last result, on a processor that keeps
/// the order of branches and barriers. \p Cycles holds each instruction's latency.
double longestChain(const Workload &Work, llvm::ArrayRef<unsigned> Body,
                    llvm::ArrayRef<double> Cycles);

/// The cycles that each trip of \p Subject must wait for the one before.
double carriedChain(const Workload &Work, const Loop &Subject, llvm::ArrayRef<unsigned> Body,
                    llvm::ArrayRef<double> Cycles);

} // namespace offload::costmodel
