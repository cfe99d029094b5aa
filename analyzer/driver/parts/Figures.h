//===- Figures.h - The regions, functions and findings of one part --------===//
//
// A function's survey rests on its own tree and on the numbers that its calls
// pass. It rests on a caller's whole tree only if it looked there, which is
// noted as it runs. So an edit to main does not repeat every function.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/parts/Forest.h"

namespace offload::driver {

void addFigures(Forest &Trees, const advice::Targets &Machines, result::Result &Out);

/// Each region with its place alone, which is all that a forecast shows of it.
std::vector<result::Region> listRegions(const program::Program &Linked, const Settings &Config);

/// Overloads and statics share a name. All but the first get a number after it: "scale#2/0".
std::string uniqueId(std::string Id, const program::Definition &Owner);

} // namespace offload::driver
