//===- Findings.h - Copies that are wasted or missing ---------------------===//
//
// Each rule in rules/ puts its own questions to the timeline, with a budget of its
// own (see TimelineQuery.h). docs/findings.md says what they report, and when they stay
// quiet.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Timeline.h"
#include "analyzer/residency/Traffic.h"

namespace offload::residency {

struct Repair {
  std::string Title;
  std::vector<Remark> Edits; ///< Each text replaces its range.

  bool operator==(const Repair &) const = default;
};

struct Finding {
  enum class Per : uint8_t { Launch, Copy, Call };

  llvm::StringRef Name;
  Location Where;
  std::string Subject;
  std::string Message;
  std::vector<Remark> Notes;
  ir::Path Path; ///< To the node that it is reported at.
  /// What is copied in vain, or what would have to be copied. A Call is one of the root.
  std::optional<ArrayTraffic> Cost;
  Per CostIsPer = Per::Launch;
  std::optional<Repair> Fix;
};

/// Each is reported once, however often the code that it is about is inlined.
std::vector<Finding> findProblems(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                                  const MappingTable &Table, const Timeline &Events);

/// Where a finding about \p Cause is shown: its list item if that is on the directive's first line.
Location placeOf(const DataOp &Cause);

} // namespace offload::residency
