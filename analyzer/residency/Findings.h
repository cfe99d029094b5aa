//===- Findings.h - What is wasted or wrong in offloaded code -------------===//
//
// The rules in rules/ ask the timeline about copies, each with a budget of its
// own (see TimelineQuery.h). Those in queues/ follow the order of commands, and
// those in threads/ run a sample of a kernel's threads. docs/findings.md says
// what they report, and when they stay quiet.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Timeline.h"
#include "analyzer/residency/Traffic.h"
#include "analyzer/result/FindingKinds.h"

namespace offload::residency {

using result::FindingId;

struct Repair {
  std::string Title;
  std::vector<Remark> Edits; ///< Each text replaces its range.

  bool operator==(const Repair &) const = default;
};

struct Finding {
  enum class Per : uint8_t { Launch, Copy, Call };

  FindingId Id{};
  Location Where;
  std::string Subject;
  std::string Message;
  std::vector<Remark> Notes;
  std::vector<const ir::Node *> Path; ///< To the node that it is reported at.
  /// What is copied in vain, or what would have to be copied. A Call is one of the root.
  std::optional<ArrayTraffic> Cost;
  Per CostIsPer = Per::Launch;
  std::optional<Repair> Fix;

  bool isAboutSameAs(const Finding &Other) const {
    return Where == Other.Where && Subject == Other.Subject;
  }
};

using Findings = std::vector<Finding>;

/// What the rules need to know of the device.
struct DeviceLimits {
  std::string Name;
  int64_t WarpSize = 0; ///< Which is also the number of banks of group memory.
  int64_t BankBytes = 0;
  int64_t GroupBytes = 0; ///< The most group memory that one group can have.
  int64_t SmallCopy = 0;  ///< Below this many bytes, a copy's time is mostly its fixed cost.
};

/// The findings about copies, allocations and waits. Each is reported once, however often the code
/// that it is about is inlined. With \p ForEveryInput, only those are found whose fixes hold for
/// small sizes and overlapping arguments too.
Findings findProblems(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                      const MappingTable &Table, const Timeline &Events, const DeviceLimits &Device,
                      bool ForEveryInput = false);

/// Adds \p New, or merges it into the finding of its kind that has its place and subject.
void addOnce(Findings &Out, Finding New);

/// Where a finding about \p Cause is shown: its list item if that is on the directive's first line.
Location placeOf(const DataOp &Cause);
/// Where a finding about a whole region is shown.
Location placeOf(const ir::Region &Marked);
inline std::string quoted(llvm::StringRef Name) { return ("'" + Name + "'").str(); }

} // namespace offload::residency
