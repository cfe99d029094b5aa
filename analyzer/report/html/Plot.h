//===- Plot.h - An inline SVG chart with two logarithmic axes -------------===//

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace offload::report::html {

struct Point {
  double X = 0, Y = 0;

  /// It has a place on logarithmic axes.
  bool plottable() const;
};

struct Axis {
  std::string Title;
  std::string (*Label)(double);
};

/// Opens the chart when made and closes it when destroyed. Skips what is not plottable.
class Plot {
public:
  /// The axes run over whole powers of ten and cover \p Extent.
  Plot(llvm::raw_ostream &OS, llvm::StringRef Description, llvm::ArrayRef<Point> Extent,
       const Axis &Across, const Axis &Up);
  ~Plot();
  Plot(const Plot &) = delete;
  Plot &operator=(const Plot &) = delete;

  Point least() const;
  Point most() const;

  void line(llvm::ArrayRef<Point> Points, llvm::StringRef Class);
  /// \p Attributes is markup; \p Tip is text.
  void dot(Point At, llvm::StringRef Attributes, llvm::StringRef Tip);
  /// Beside \p At, where it covers no earlier label. False if there is no such place.
  bool label(Point At, llvm::StringRef Text, llvm::StringRef Class = "");

private:
  struct Box {
    double Left, Top, Width;
  };
  Point pixel(Point At) const;
  void grid(const Axis &Across, const Axis &Up);

  llvm::raw_ostream &OS;
  Point Low, High; ///< Exponents.
  std::vector<Box> Labels;
};

} // namespace offload::report::html
