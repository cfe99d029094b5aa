//===- Unwrap.h - Flags that hide in files and in other flags -------------===//

#pragma once

#include "analyzer/frontend/commands/Database.h"

namespace offload::frontend {

/// The words of \p Build, with response files read and with the flags that -Xcompiler, -Xclang
/// and -Wp pass on laid open. Flags meant for a linker or a device compiler are left out.
llvm::Expected<std::vector<std::string>> unwrapFlags(const BuildCommand &Build);

} // namespace offload::frontend
