//===- Units.h - Numbers as people read them ------------------------------===//
//
// Every format rounds through these, so they all show the same digits. Units
// are decimal: 1 MB is 1,000,000 bytes.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace offload::report {

std::string bytes(double Count);        ///< "84 bytes" up to 9999, then "40 kB", "4.0 MB".
std::string seconds(double Time);       ///< "27 us", "1.5 s", "3.2 h".
std::string count(double Count);        ///< "1,000,000"; from 10^12 on, "4.6e18".
std::string factor(double Ratio);       ///< "3.1x", "0.00037x".
std::string percent(double Share);      ///< "85%", "<1%".
std::string byteRate(double PerSecond); ///< "2.9 TB/s".
std::string flopRate(double PerSecond); ///< "34 TFLOP/s".
std::string shortCount(double Count);   ///< "250", "1e6", "3.2e7": as --param takes it.

/// "1 loop", "3 loops", "2 launches".
std::string counted(size_t Count, llvm::StringRef Noun);

} // namespace offload::report
