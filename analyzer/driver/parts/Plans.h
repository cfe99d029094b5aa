//===- Plans.h - The plans of one part ------------------------------------===//
//
// A plan needs the tree of every function that runs a loop which may move. In a
// library each entry is a program and few have such a loop, so each is first
// priced alone, and only those that can affect each other are planned together.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/parts/Forest.h"

namespace offload::driver {

std::vector<result::Plan> makePlans(Forest &Trees, const advice::Targets &Machines);

} // namespace offload::driver
