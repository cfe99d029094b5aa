//===- Parse.h - A summary of every file, from the cache or from a parse --===//

#pragma once

#include "analyzer/driver/Project.h"
#include "analyzer/driver/Summary.h"
#include "analyzer/program/Dependencies.h"

namespace offload::driver {

/// The disk, less what could keep a parse waiting or reading for ever: pipes and devices.
program::FileSystemRef sourceFileSystem();

/// One summary for each of the project's commands, in order; then one for each summary file and
/// for each file that had no command. Sources are read through \p Files.
///
/// Forks, so no other thread may be running.
std::vector<Summary> summarizeProject(const Project &Opened,
                                      const program::FileSystemRef &Files = sourceFileSystem());

} // namespace offload::driver
