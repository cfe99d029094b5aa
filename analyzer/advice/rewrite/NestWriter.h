//===- NestWriter.h - A nest in its new order, in the source's own text ---===//
//
// Each statement is copied as it is written. A loop takes the name of the counter
// that it stands for, and its old header where that is still right; any other
// counter becomes a constant in front of the statement.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/rewrite/Locals.h"

namespace offload::advice::rewrite {

/// What the nest shares with any other kernel.
struct KernelText {
  llvm::function_ref<std::string(const ir::Wording &)> Spell;
  const llvm::StringMap<std::string> &Renamed;
  std::string Sharing; ///< Clauses for all but the private variables.
  std::string Maps;
  /// Maps of the arrays that a launch would not find by their names alone, once they are present.
  std::string Present;
};

Lines writeNest(const plan::Kernel &Moved, const KernelText &Shared, Locals &Names, Patches &Files);

} // namespace offload::advice::rewrite
