#include "costmodel/Machines.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace offload::costmodel {

llvm::StringRef spelling(SourceKind Kind) {
  static constexpr std::array Names = {"datasheet", "published", "measured", "derived",
                                       "estimated"};
  return Names[static_cast<unsigned>(Kind)];
}

std::string describe(const Source &From) { return spelling(From.Kind).str() + ": " + From.Text; }

llvm::StringRef spelling(DescriptionKind Kind) {
  static constexpr std::array Names = {"gpu", "host", "toolchain"};
  return Names[static_cast<unsigned>(Kind)];
}

const Figure *Description::find(llvm::StringRef Key) const {
  auto Found = llvm::find_if(Figures, [&](const Figure &Figure) { return Figure.Key == Key; });
  return Found == Figures.end() ? nullptr : &*Found;
}

double Curve::secondsAt(double Bytes) const {
  auto Above = llvm::find_if(BySize, [&](const Sample &Sample) { return Sample.Bytes >= Bytes; });
  if (Above == BySize.begin())
    return Above->Seconds;
  const Sample &Below = *std::prev(Above);
  if (Above == BySize.end())
    return Below.Seconds;
  // Samples lie far apart, so join them by straight lines on logarithmic axes.
  const double Along = std::log(Bytes / Below.Bytes) / std::log(Above->Bytes / Below.Bytes);
  return Below.Seconds * std::pow(Above->Seconds / Below.Seconds, Along);
}

} // namespace offload::costmodel
