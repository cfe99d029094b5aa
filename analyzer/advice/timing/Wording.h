//===- Wording.h - Figures in sentences -----------------------------------===//

#pragma once

#include "analyzer/symbolic/Location.h"
#include "costmodel/Units.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace offload::advice {

inline std::string withLine(const Remark &Said) {
  return Said.Where ? Said.Text + " (line " + std::to_string(Said.Where.Line) + ")" : Said.Text;
}
inline std::string inBytes(double Value) { return formatValue(Value, costmodel::Dimension::Bytes); }
inline std::string inSeconds(double Value) {
  return formatValue(Value, costmodel::Dimension::Seconds);
}
inline std::string asCount(double Value) {
  return Value >= 1000 && Value < 1e15 ? llvm::formatv("{0:N}", std::llround(Value)).str()
                                       : formatValue(Value, costmodel::Dimension::Count);
}
inline std::string asRate(double Value) {
  return formatValue(Value, costmodel::Dimension::ByteRate);
}
inline std::string asShare(double Value) { return formatValue(Value, costmodel::Dimension::Share); }

} // namespace offload::advice
