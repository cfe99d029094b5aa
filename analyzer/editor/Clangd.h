//===- Clangd.h - Finding and starting the real clangd --------------------===//

#pragma once

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace offload::editor {

struct Clangd {
  std::string Path;
  /// Empty for a clangd of another version or build, which the plugin would crash.
  std::string Plugin;
};

/// \p Named is a name or a path. If it is empty, clangd-22 is preferred to clangd.
llvm::Expected<Clangd> findClangd(llvm::StringRef Named);

struct RunningClangd {
  int Pid = 0;
  int Output = -1, Input = -1; ///< Our ends of its standard streams.
};

/// The plugin, if there is one, hands its summaries over in \p Folder.
llvm::Expected<RunningClangd> start(const Clangd &Found, llvm::ArrayRef<llvm::StringRef> Arguments,
                                    llvm::StringRef Folder);

} // namespace offload::editor
