//===- Tables.h - The tables of a report ----------------------------------===//
//
// A table with no rows has nothing to say and is not shown.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/report/Outline.h"
#include "analyzer/report/Page.h"

namespace offload::report {

/// Shows \p Cells under \p Caption, unless it has no rows.
void addTable(Page &To, const std::string &Caption, const Table &Cells);
/// Says how many of \p Count items are left out past \p Most.
void addRemainder(Page &To, size_t Count, size_t Most);
/// Shows up to \p Most rows, if there are any, under a heading or a caption as \p Open says.
void addCutTable(Page &To, void (Page::*Open)(const std::string &), const std::string &Title,
                 Table Cells, size_t Most);

/// One line a region.
Table regionsTable(llvm::ArrayRef<const Entry *> Entries);

/// \p Call, if given, adds what each array needs in a whole call of the region's function.
Table arraysTable(const result::Region &R, const result::Function *Call);
Table sizesTable(const result::Region &R);
Table workTable(const result::Region &R);
/// Each term of the time, under its caption.
void addTerms(Page &To, const result::Estimate &On);
Table curveTable(const result::Region &R, const result::Estimate &On);

/// What \p Regions take on one device, over all their launches.
struct DeviceTotal {
  std::string Device;
  result::Times Time;
  double BaselineKernel = 0;
  std::string WhyNoTime; ///< If it cannot run one of them.
};
/// Fastest first. Regions that no device has a time for are left out.
std::vector<DeviceTotal> rankDevices(llvm::ArrayRef<const result::Region *> Regions,
                                     bool AllLaunches);
Table devicesTable(llvm::ArrayRef<DeviceTotal> Ranked, const std::string &Baseline);

} // namespace offload::report
