//===- Compare.h - What changed between two results -----------------------===//
//
// Nothing is matched by line number, so a change that only moves code, or
// renames a file, changes nothing.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/report/Report.h"

namespace offload::report {

struct CompareOptions {
  /// Growth up to these shares is shown but is no regression.
  double BytesThreshold = 0.05;
  double LaunchesThreshold = 0.05;
  double TimeThreshold = 0.10;
  /// Old path to new, as the results spell them. Only a hint: renames are also found without.
  std::map<std::string, std::string> RenamedFiles;
};

enum class Trend : uint8_t { Better, Neutral, Worse, Regression };

/// One figure of a region, function or plan that differs.
struct Change {
  Location Where;      ///< In the newer result, unless the thing is gone.
  std::string Subject; ///< "loop in solve", "call of main".
  std::string What;    ///< "bytes copied in", "parallelism".
  std::string Before, After;
  std::optional<double> Ratio; ///< After over before, where both are numbers.
  Trend Kind = Trend::Neutral;
};

/// Of the things that a change touches, how many were understood well enough to judge it.
struct Coverage {
  unsigned Changed = 0, Judged = 0;

  void add(bool WasJudged) {
    ++Changed;
    Judged += WasJudged;
  }
};

/// Points into both results.
struct Comparison {
  const result::Result *Before = nullptr, *After = nullptr;
  std::vector<const result::Finding *> NewFindings, FixedFindings;
  /// Those of NewFindings that are only remarks, but that the change brings upon existing code.
  std::vector<const result::Finding *> StoppingRemarks;
  Coverage Kernels, Copies;
  std::vector<Change> Changes; ///< Regressions first.
  std::vector<const result::Region *> AddedRegions, RemovedRegions;
  std::vector<std::string> Caveats; ///< Why some things could not be compared.
  bool Judged = true;               ///< The same files could be analysed on both sides.

  bool empty() const;
  /// New warnings and errors, stopping remarks, and changes past a threshold. Old findings never
  /// count.
  unsigned regressions() const;
};

Comparison compare(const result::Result &Before, const result::Result &After,
                   const CompareOptions &How);

/// As text, Markdown or JSON; SARIF and Code Quality hold the new findings. Refuses the others.
llvm::Error render(const Comparison &C, const Options &How, llvm::raw_ostream &OS);

} // namespace offload::report
