//===- Registers.h - The registers that a kernel's thread needs -----------===//

#pragma once

#include "costmodel/Workload.h"

namespace offload::costmodel {

/// The most words of 32 bits that are live at once, in the order of the source. A value that a
/// loop uses lives until that loop ends. What is the same in all threads takes none.
double liveWords(const Workload &Work);

/// The further registers that it needs if its compiler moves the arithmetic of an unrolled nest to
/// the guarded stores of the results. No load may pass the first of those, so all wait for it.
double strandedWords(const Workload &Work);

} // namespace offload::costmodel
