//===- Settings.h - What an analysis assumes, from whichever source -------===//
//
// .offload-estimate.yaml fills this in first, and the command line then wins.
// An empty string or list stands for the default.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/Options.h"
#include "analyzer/driver/RunFolder.h"
#include "analyzer/evaluate/Inputs.h"
#include "analyzer/report/Compare.h"

namespace offload::driver {

/// Files and folders, by shell patterns.
class PathPatterns {
public:
  /// \p Pattern starts at \p Directory. One without a '/' matches a name at any depth below it.
  void add(llvm::StringRef Pattern, llvm::StringRef Directory);

  /// Whether the absolute \p File, or a folder that holds it, matches.
  bool matches(llvm::StringRef File) const;

private:
  std::vector<std::string> Patterns;
};

struct Settings {
  evaluate::Inputs Inputs;
  RunLocation Run;
  std::vector<std::string> Functions; ///< Report only the regions of these.
  std::string OnlyFile;               ///< Likewise of this file, for an editor.
  PathPatterns Excluded;              ///< Neither parsed nor reported.
  std::vector<std::string> IgnoredFindings;

  std::vector<std::string> Devices; ///< Each a shipped name, or the path of a file.
  std::string Host;
  std::string Baseline;
  std::string Toolchain;
  std::string Timings;                 ///< Path of the user's measured times.
  std::vector<std::string> Thresholds; ///< NAME=SHARE; of several for a name, the last wins.
  std::string Profile;                 ///< Path of the line counts of a run.
  std::vector<std::string> Guesses;    ///< NAME=VALUE, likewise.

  std::string Sweep; ///< NAME=FROM..TO

  report::CompareOptions Review;

  std::string BuildPath;
  std::vector<std::string> ExtraFlags; ///< For every file.
  unsigned Jobs = 1;
  bool DumpEffects = false; ///< Print each effect tree to standard output.
  bool DumpSets =
      false; ///< With DumpEffects, print what each region touches in place of the trees.
  bool DumpResidency = false; ///< With DumpEffects, print each root's copies in place of the trees.
  /// Give a finding a fix only if that holds for every input and every caller. For --fix.
  bool ForEveryInput = false;
  /// The reader will see a large program's forecast and findings, and no figure of a single region.
  bool OnlyForecast = false;

  /// The text that all of the above was read from, less what only affects how a result is shown.
  std::string Fingerprint;
};

/// Both lists, less those of \p Weaker that one of \p Stronger covers.
std::vector<evaluate::Param> mergeParams(std::vector<evaluate::Param> Weaker,
                                         llvm::ArrayRef<evaluate::Param> Stronger);

/// Lays the command line over \p Configured.
llvm::Expected<Settings> applyOptions(Settings Configured, const Options &Asked);

/// Lets the analysis under \p Config read the files that the program would. Null without --argv.
std::shared_ptr<RunFolder> openRunFolder(Settings &Config);

/// Fails, with the nearest name, unless \p Name is a finding's.
llvm::Error checkFindingName(llvm::StringRef Name);

} // namespace offload::driver
