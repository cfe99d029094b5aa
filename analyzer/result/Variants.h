//===- Variants.h - The same analysis, on other devices and sizes ---------===//
//
// The HTML page lets its reader choose a device and a size. It shows only what
// a separate run would, so each choice is a whole result: cut out of a run for
// several devices where that is the same, and otherwise analysed again.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/result/Result.h"

namespace offload::result {

struct Variant {
  std::string Size; ///< One of Variants::Sizes, or empty if there are none.
  /// The place in Result::Devices of the one device that it was run for; nothing for all of them.
  std::optional<unsigned> Device;
  Result Report; ///< Its sources are kept with the result that was asked for.
};

struct Variants {
  /// Each as the option that gives it, such as "--param n=1000", from the smallest up.
  std::vector<std::string> Sizes;
  std::string AskedSize; ///< The one of them that the result itself is for.
  std::vector<Variant> Runs;
};

/// Whether onDevice() gives all that a run for that device alone would. Findings, their costs and
/// the answers to a program's device queries are known for the first device only.
bool speaksFor(const Result &R, size_t Device);

/// \p R with one device, and without its sources.
Result onDevice(const Result &R, size_t Device);

} // namespace offload::result
