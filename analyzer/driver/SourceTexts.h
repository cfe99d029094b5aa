//===- SourceTexts.h - Sources whose text is not the disk's ---------------===//
//
// Fixes, ports and an editor's buffers are analysed before they are saved,
// under the paths of their files, so the compile commands stay as they are.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/program/Dependencies.h"

#include <map>
#include <string>

namespace offload::driver {

/// The file's bytes as they are, byte-order mark included, so that an edit's offsets hold.
llvm::Expected<std::string> readSource(llvm::StringRef Path);

/// By absolute path.
using SourceTexts = std::map<std::string, std::string>;

/// sourceFileSystem(), with copies of \p Texts in place of their files.
program::FileSystemRef overlaySources(const SourceTexts &Texts);

} // namespace offload::driver
