//===- Project.h - The files to read, and the settings to read them with --===//

#pragma once

#include "analyzer/driver/Settings.h"
#include "analyzer/frontend/commands/Command.h"
#include "analyzer/program/Cache.h"

namespace offload::driver {

struct Project {
  Settings Config;
  std::vector<frontend::Command> Commands; ///< In the order of their files' paths.
  std::vector<std::string> SummaryFiles;   ///< Made earlier, and read in place of sources.
  std::vector<result::FailedFile> Failed;  ///< Asked for, but with no command that could work.
  std::optional<program::Cache> Cache;
  std::vector<std::string> Operands; ///< Absolute. None if the whole database is read.
};

/// The configuration that \p Asked names, or else the nearest to \p Directory, with \p Asked on
/// top.
llvm::Expected<Settings> findSettings(const Options &Asked, llvm::StringRef Directory);

/// Is given the settings, and the folder that the search for them started at.
using SettingsReviser = llvm::function_ref<llvm::Error(Settings &, llvm::StringRef)>;

/// Finds the configuration, the compilation database and each file's command. Parses nothing.
/// \p Revise may change the settings before they choose any file.
llvm::Expected<Project> openProject(const Options &Asked, SettingsReviser Revise = {});

} // namespace offload::driver
