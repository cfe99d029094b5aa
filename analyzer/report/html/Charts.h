//===- Charts.h - The figures of the HTML report --------------------------===//
//
// Each is inline SVG, and tells its series apart by pattern and label as well
// as by colour.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/report/Outline.h"

namespace offload::report::html {

struct Bar {
  std::string Label;
  double Host = 0, Copies = 0, Launch = 0, Kernel = 0; ///< Seconds.

  static Bar of(std::string Label, const result::Times &T) {
    return {std::move(Label), 0, T.Transfer, T.Overhead, T.Kernel};
  }
};

/// The patterns that bars are filled with. Once a page.
void writePatterns(llvm::raw_ostream &OS);
void writeBars(llvm::raw_ostream &OS, llvm::ArrayRef<Bar> Bars);

/// Whether \p E has a place in the roofline chart.
bool isUnderRoofs(const Entry &E);
void writeRoofline(llvm::raw_ostream &OS, const result::Machine &Device,
                   llvm::ArrayRef<Entry> Regions);

/// Speed-up against size. All of \p Regions have a curve over the same size.
void writeCurves(llvm::raw_ostream &OS, llvm::ArrayRef<Entry> Regions);

} // namespace offload::report::html
