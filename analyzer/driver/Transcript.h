//===- Transcript.h - Whether two runs of a program printed the same ------===//

#pragma once

#include <optional>
#include <string>

namespace offload::driver {

struct Transcript {
  int Status = 0; ///< Negative if a signal ended it.
  std::string Output, Errors;
};

/// The first thing that \p Edited prints differently from both runs of the original. Numbers may
/// differ by rounding, and by any amount if they report a time or a rate.
std::optional<std::string> findDifference(const Transcript &Original, const Transcript &Again,
                                          const Transcript &Edited);

} // namespace offload::driver
