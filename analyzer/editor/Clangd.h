//===- Clangd.h - Finding and starting the real clangd --------------------===//

#pragma once

#include "analyzer/editor/Child.h"

namespace offload::editor {

struct Clangd {
  std::string Path;
  /// Empty for a clangd of another version or build, which the plugin would crash.
  std::string Plugin;
};

/// \p Named is a name or a path. If it is empty, clangd-22 is preferred to clangd.
llvm::Expected<Clangd> findClangd(llvm::StringRef Named);

/// The plugin, if there is one, hands its summaries over in \p Folder.
llvm::Expected<Child> start(const Clangd &Found, llvm::ArrayRef<llvm::StringRef> Arguments,
                            llvm::StringRef Folder);

} // namespace offload::editor
