//===- Parts.h - The larger parts of the HTML report ----------------------===//

#pragma once

#include "analyzer/report/html/HtmlPage.h"
#include "analyzer/report/html/States.h"

namespace offload::report::html {

/// The verdict, where the time goes, what stands in the way, and the devices side by side.
void writeSummary(const States &All, const State &Shown, HtmlPage &To);
/// The first few rows of the table of regions, linked to it.
void writeBestRegions(const State &Shown, HtmlPage &To);
/// The table of all regions, each with its details, which take about \p Budget bytes at most.
void writeRegions(const State &Shown, uint64_t Budget, HtmlPage &To);
/// The source files, with each state's verdicts and findings at their lines.
void writeSources(const States &All, const Sources &Files, const ShownLines &Lines, HtmlPage &To);

} // namespace offload::report::html
