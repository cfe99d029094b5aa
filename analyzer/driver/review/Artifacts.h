//===- Artifacts.h - The files that a review bot posts --------------------===//
//
// Posting is a program of its own (integrations/post), so that the process
// that reads a stranger's code never holds a token.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/report/Compare.h"

namespace offload::driver {

/// Writes summary.md, suggestions.json, findings.sarif and code-quality.json into \p Folder. The
/// last two hold all findings, since the platforms tell new from old themselves.
llvm::Error writeArtifacts(const report::Comparison &Changes, llvm::StringRef Folder);

} // namespace offload::driver
