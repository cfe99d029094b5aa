//===- Units.h - Numbers with units, as people write them -----------------===//

#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace offload::costmodel {

enum class Dimension : uint8_t {
  Count,
  Share,
  Flag,
  Bytes,
  ByteRate,
  FlopRate,
  Seconds,
  Hertz,
  Cycles,
  BytesPerCycle,
};

/// Reads "24 GB/s", "24gb/s", "1e6", "1,000,000" or "70 %" into base units. Text without a unit
/// has \p AssumedUnit. What could be read in two ways, such as "24 Gb/s", is an error.
llvm::Expected<double> parseValue(llvm::StringRef Text, Dimension Dim,
                                  llvm::StringRef AssumedUnit = "");

/// To three digits, in the unit that suits it: "2.93 TB/s".
std::string formatValue(double Value, Dimension Dim);

} // namespace offload::costmodel
