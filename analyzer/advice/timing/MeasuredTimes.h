//===- MeasuredTimes.h - The user's own timings, from a CSV file ----------===//
//
//     region,machine,time
//     solve/0,host,12.5 ms
//     solver.c:40,v100,0.0008
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Location.h"

#include "llvm/Support/Error.h"

#include <optional>
#include <vector>

namespace offload::advice {

struct MeasuredTime {
  std::string Region;  ///< An id, FILE:LINE, or a function, for its first region.
  std::string Machine; ///< In lower case: "host", "baseline", or the name of either.
  double Seconds = 0;  ///< Of one execution.
  unsigned Line = 0;

  bool isFor(llvm::StringRef Id, const Location &Where) const;
};

struct MeasuredTimes {
  std::string File;
  std::vector<MeasuredTime> Rows;

  /// The time of a region on the machine that has \p Role ("host", "baseline") and \p Name.
  /// Of several, the median.
  std::optional<double> find(llvm::StringRef Id, const Location &Where, llvm::StringRef Role,
                             llvm::StringRef Name) const;
};

/// An error names the file, the line and the cause.
llvm::Expected<MeasuredTimes> readMeasuredTimes(llvm::StringRef Path);

} // namespace offload::advice
