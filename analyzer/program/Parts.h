//===- Parts.h - The pieces of a program that can be analysed apart -------===//
//
// A caller gives sizes to the regions that it reaches, so their files belong
// together. A helper without regions is only read, and may serve many parts.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/program/Program.h"

namespace offload::program {

/// Its functions, in the program's order.
using Part = std::vector<const Definition *>;

std::vector<Part> splitIntoParts(const Program &Linked);

} // namespace offload::program
