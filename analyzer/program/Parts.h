//===- Parts.h - The pieces of a program that can be analysed apart -------===//
//
// A caller gives sizes to the regions that it reaches, so their files belong
// together. A helper without regions is only read, and may serve many parts.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/program/Program.h"

namespace offload::program {

struct Part {
  std::vector<const Definition *> Functions; ///< In the program's order.
  /// Its own units, and all whose code or constants it may use.
  std::vector<const ir::Unit *> RestsOn;
  /// What else the program says about them, as text that changes when that does.
  std::string Facts;
};

std::vector<Part> splitIntoParts(const Program &Linked);

} // namespace offload::program
