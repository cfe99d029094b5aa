//===- Sections.h - The parts of a report about the whole program ---------===//
//
// Each writes its own heading, and nothing at all if it has nothing to say.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/report/Outline.h"
#include "analyzer/report/Page.h"

namespace offload::report {

/// A program with more loops than this is told by its plan, and not loop by loop.
constexpr size_t SmallProgram = 12;
/// A smaller factor is within the error of the model.
constexpr double ClearGain = 1.2;

/// The verdict on the whole run, in a sentence.
Phrase overallVerdict(const result::Result &R, const Outline &Regions);
/// What the plan would gain, in a sentence.
Phrase verdictOnPlan(const result::Plan &Best);
/// "3 files analysed. Device: h100-sxm (NVIDIA H100). Host: timing-host."
/// It names the toolchain of \p Only, if no time is shown but that plan's.
std::string setting(const result::Result &R, const Outline &Regions,
                    const result::Plan *Only = nullptr);
/// "2 errors and 1 warning", or nothing.
std::string findingCounts(llvm::ArrayRef<const result::Finding *> Findings);
/// The gravest and dearest first.
std::vector<const result::Finding *> rankFindings(const result::Result &R);

/// The plan of the one program on the outline's device; null if there are none or several.
const result::Plan *onlyPlan(const result::Result &R, const Outline &Regions);
/// Its times, its hot loops and their obstacles.
void addFirstScreen(Page &To, const result::Plan &Whole, const Outline &Regions);
void addPlansByDevice(Page &To, const result::Result &R, const result::Plan &First);
void addMissingSizes(Page &To, const result::Result &R, size_t Most);
Phrase nextStepFor(const result::Plan &Whole);

/// Lists are cut at \p Most items.
void addPlan(Page &To, const result::Plan &Program, const Outline &Regions, size_t Most);
void addWholeCalls(Page &To, const result::Result &R, size_t Most);
void addDeviceRanking(Page &To, const result::Result &R, const Outline &Regions);
void addUnknownReasons(Page &To, const result::Result &R, size_t Most);
void addStatistics(Page &To, const Outline &Regions);
/// Stand-in headers, notes and the files that failed.
void addNotes(Page &To, const result::Result &R);

/// The regions that a comparison of devices is about.
std::vector<const result::Region *> deviceBound(const Outline &Regions);

} // namespace offload::report
