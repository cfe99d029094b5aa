//===- Profile.h - How often each line ran in an ordinary run -------------===//
//
// Read from `gcov --json-format --stdout` or `llvm-cov export`. Only ratios are
// used, so the run may be smaller than the one that is asked about.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Location.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <map>
#include <optional>

namespace offload::advice {

class Profile {
public:
  /// Adds the counts of a file. An error names the file and the cause.
  llvm::Error read(llvm::StringRef Path);

  /// Of the loop that starts at \p Loop, if it ran and its body starts on a later line.
  std::optional<double> meanTrips(const Location &Loop) const;
  /// The share of the tests at \p Branch after which the code at \p Side ran.
  std::optional<double> rate(const Location &Branch, const Location &Side) const;

  struct Line {
    double Count = 0;
    /// gcov counts a loop's first line on every test, and llvm-cov only on entry.
    bool CountsTests = false;
  };
  using Lines = std::map<unsigned, Line>;

private:
  const Lines *linesOf(llvm::StringRef File) const;

  llvm::StringMap<Lines> Files; ///< By the name that the profile gives.
};

} // namespace offload::advice
