//===- BreakEven.h - How the verdict changes with size and reuse ----------===//

#pragma once

#include "analyzer/advice/timing/Price.h"
#include "analyzer/advice/timing/RegionModel.h"

namespace offload::advice {

/// Prices one region over its main size. What does not depend on the device is done once.
class SizeSweep {
public:
  /// Over \p Asked, if the user chose a range.
  SizeSweep(const RegionModel &Model, const Targets &Machines, const costmodel::Toolchain &Compiler,
            const Sweep *Asked);

  /// Up to the largest size that \p Device can hold.
  std::vector<result::CurvePoint> curveOn(const costmodel::Gpu &Device);

  /// \p Now is the time at the sizes given, if they all are.
  result::BreakEven breakEvenOn(const costmodel::Gpu &Device,
                                const std::optional<result::Times> &Now);

private:
  struct Point {
    RegionWork Work;
    double Host = 0;
    std::map<const costmodel::Gpu *, result::Times> On;
  };

  Point &pointAt(double Size);
  std::optional<result::Times> timeAt(double Size, const costmodel::Gpu &Device);
  std::vector<result::CurvePoint> curveOver(llvm::ArrayRef<double> Sizes,
                                            const costmodel::Gpu &Device);
  double bisect(double Slower, double Faster, const costmodel::Gpu &Device);

  const RegionModel &Model;
  const Targets &Machines;
  const costmodel::Toolchain &Compiler;
  const Sweep *Asked;
  std::map<double, Point> Points;
};

} // namespace offload::advice
