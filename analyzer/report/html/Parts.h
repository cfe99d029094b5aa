//===- Parts.h - The larger parts of the HTML report ----------------------===//

#pragma once

#include "analyzer/report/Outline.h"
#include "analyzer/report/html/HtmlPage.h"

namespace offload::report::html {

/// One result, seen from each of its devices.
struct Report {
  explicit Report(const result::Result &R);

  const Outline &regions() const { return ByDevice.front(); }
  /// \p E's place in regions(), by which the page and its data know it.
  size_t indexOf(const Entry &E) const { return &regions().of(*E.Region) - regions().all().data(); }
  /// Runs \p Write for each device, in a block that is shown while that device is chosen.
  void forEachDevice(llvm::raw_ostream &OS, llvm::function_ref<void(const Outline &)> Write) const;

  const result::Result &R;
  Sources Files;
  ShownLines Lines;
  std::deque<Outline> ByDevice; ///< Never empty.
};

/// The first few candidates of \p Regions, linked to their rows.
void writeBestRegions(const Report &Whole, const Outline &Regions, HtmlPage &To);
/// The table of all regions, each with its details.
void writeRegions(const Report &Whole, HtmlPage &To);
/// The figures for every device and size, as JSON for the script.
void writeFigureData(const Report &Whole, llvm::raw_ostream &OS);
/// The source files, with figures and findings at their lines.
void writeSources(const Report &Whole, HtmlPage &To);

} // namespace offload::report::html
