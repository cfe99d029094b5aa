//===- Child.h - A process that we talk to through pipes ------------------===//

#pragma once

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace offload::editor {

struct Child {
  int Pid = 0;
  int Output = -1, Input = -1; ///< Our ends of its standard streams.
};

/// Its environment is ours, with \p Settings ("NAME=VALUE") in place of those of the same names.
llvm::Expected<Child> spawn(std::vector<std::string> Words,
                            const std::vector<std::string> &Settings = {});

} // namespace offload::editor
