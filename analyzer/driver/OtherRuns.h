//===- OtherRuns.h - A program's code, widened to all its builds and runs -===//
//
// An analysis describes one build, and one run in which nothing fails. A fix must
// hold in the others too, so it is judged on code in which
//
// - a macro that a build can set, and a global that other files can, has no value;
// - an `#if`, and an assertion that NDEBUG drops, may do anything;
// - what precedes an error exit counts.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/Project.h"
#include "analyzer/driver/Summary.h"
#include "analyzer/program/Dependencies.h"

namespace offload::driver {

/// \p Summaries, none of them failed, are those of \p Opened as \p Files has it.
std::vector<Summary> widenToOtherRuns(llvm::ArrayRef<Summary> Summaries, const Project &Opened,
                                      llvm::vfs::FileSystem &Files);

} // namespace offload::driver
