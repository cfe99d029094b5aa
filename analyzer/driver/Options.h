//===- Options.h - What the user asked for --------------------------------===//
//
// The command line as typed. Values are checked here only as far as their
// spelling goes; whoever uses one knows whether it names something.
// OptionTable.cpp holds every option's name, help and subcommands.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace offload::driver {

enum class Subcommand {
  Analyze,
  Rewrite,
  Review,
  Summarize,
  Report,
  Compare,
  Devices,
  Calibrate,
  Init
};

enum class ExitStatus {
  Success = 0,
  FailOn = 1,  ///< A --fail-on condition holds.
  BadInput = 2 ///< Wrong usage, or input that could not be analysed.
};

/// The K-th of N equal parts of a list of files, counted from 1.
struct Shard {
  unsigned Index = 1;
  unsigned Count = 1;
};

/// An empty string stands for an option that was not given.
struct Options {
  Subcommand Action = Subcommand::Analyze;
  std::vector<std::string> Operands;                      ///< Files; for `devices`, a name.
  std::vector<std::pair<std::string, std::string>> Given; ///< Each option and its value.
  bool Help = false;
  bool Version = false;

  // What to read.
  std::string BuildPath;
  std::optional<std::vector<std::string>> CompilerFlags; ///< What follows "--".
  std::string ConfigPath;
  std::vector<std::string> Excludes;
  std::optional<Shard> Part;

  // What to assume.
  std::vector<std::string> Params; ///< [FUNCTION:]NAME=VALUE
  std::optional<std::string> Argv;
  std::string RunDirectory;
  std::vector<std::string> Functions;
  std::vector<std::string> Devices;
  std::string Host;
  std::string Baseline;
  std::string Toolchain;
  std::string Timings;                 ///< Path of the user's measured times.
  std::string Sweep;                   ///< NAME=FROM..TO
  std::vector<std::string> Thresholds; ///< NAME=SHARE
  std::string Profile;                 ///< Path of the line counts of a run.
  std::vector<std::string> Guesses;    ///< NAME=VALUE

  // What to write.
  std::string Format;
  std::string OutputPath;
  std::optional<bool> Color;          ///< Unset: on a terminal only.
  std::optional<std::string> Explain; ///< A region's id or FILE:LINE; empty for the best region.
  bool All = false;                   ///< Every region in a report; every safe one in a rewrite.
  bool Stats = false;
  bool Quiet = false;
  std::string Dump; ///< "commands", "code" or "effects".
  bool Fix = false;
  bool Diff = false;
  bool Verify = false;
  bool Force = false;
  std::vector<std::string> FailOn;
  std::string Depfile;
  std::string Base;
  std::string Artifacts; ///< The folder for what a review bot posts.
  bool Detect = false;
  bool Schema = false;

  // How to run.
  bool NoCache = false;
  std::string CacheDirectory;
  unsigned CacheMiB = 1024;
  unsigned Jobs = 0; ///< 0 for one a core.
};

/// Reads the words after the program's name.
llvm::Expected<Options> parseOptions(llvm::ArrayRef<llvm::StringRef> Words);

} // namespace offload::driver
