//===- Names.h - The names of instantiations ------------------------------===//

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace offload::ir {

/// "Grid<double>::apply<3>" is "Grid::apply" with "double; 3".
std::pair<std::string, std::string> splitInstantiation(llvm::StringRef Name);

} // namespace offload::ir
