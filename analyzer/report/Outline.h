//===- Outline.h - Which regions matter, and in what order ----------------===//
//
// A result holds every loop of every nest. A reader wants one answer a nest:
// the outermost loop that could run in parallel, or else the nest itself.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/result/Verdict.h"

namespace offload::report {

struct Entry {
  enum class Role : uint8_t {
    Candidate, ///< Answers for its nest.
    Around,    ///< Stays on the host around candidates, as a time loop does.
    Within,    ///< Part of a candidate.
  };
  const result::Region *Region = nullptr;
  const result::Estimate *On = nullptr; ///< May be null.
  result::Verdict Judgement = result::Verdict::Unknown;
  Role Plays = Role::Within;
  const result::Plan::Move *Moved = nullptr; ///< If a plan offloads it.
  /// Seconds of all its launches where it runs today; 0 if that is not known.
  double Weight = 0;

  const result::Times *times() const { return On && On->Time ? &*On->Time : nullptr; }
};

/// Points into the result.
class Outline {
public:
  /// As it looks on the device with this index.
  explicit Outline(const result::Result &R, size_t DeviceIndex = 0);
  Outline(const Outline &) = delete;
  Outline &operator=(const Outline &) = delete;

  const result::Machine *device() const { return Device; } ///< Null if the result has none.
  /// The plan for this device that saves the most time; null if none saves any.
  const result::Plan *bestPlan() const { return BestPlan; }

  /// Every region: the candidates, best first, then the loops around them, then the rest.
  llvm::ArrayRef<Entry> all() const { return Entries; }
  llvm::ArrayRef<Entry> candidates() const;
  const Entry &of(const result::Region &R) const { return *ByRegion.at(&R); }
  const Entry *find(llvm::StringRef Id) const { return ById.lookup(Id); } ///< May be null.

private:
  const result::Machine *Device = nullptr;
  const result::Plan *BestPlan = nullptr;
  std::vector<Entry> Entries;
  llvm::DenseMap<const result::Region *, const Entry *> ByRegion;
  llvm::StringMap<const Entry *> ById;
};

/// Its iterations are proved independent, but for reductions.
bool isParallel(const result::Region &R);

/// How often \p R runs in a call of its function; once if that is not known.
double launchesOf(const result::Region &R);

} // namespace offload::report
