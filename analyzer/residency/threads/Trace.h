//===- Trace.h - Running a sample of a loop's threads on numbers ----------===//
//
// The lanes go through the tree together, and each access is entered in a shadow
// of the memory, as a race detector would at run time. What this finds is a
// witness: two threads, one address, and no barrier between. Accesses that data
// decides on are left out, and a barrier that data decides on counts, so doubt
// only hides a race.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Findings.h"
#include "analyzer/residency/threads/Launch.h"

namespace offload::residency {

struct Race {
  const ir::Node *First = nullptr, *Second = nullptr; ///< Accesses; the same for a lost update.
  Lane FirstThread, SecondThread;
  int64_t Offset = 0;
};

struct Overrun {
  const ir::Node *Access = nullptr;
  int64_t Offset = 0, Extent = 0;
};

struct BankConflict {
  const ir::Node *Access = nullptr;
  int64_t Ways = 0; ///< How many times as long as without the conflict it takes.
};

struct ThreadTrace {
  /// At most one of each for an object.
  llvm::MapVector<const ir::Object *, Race> Races;
  llvm::MapVector<const ir::Object *, Overrun> Overruns;
  llvm::MapVector<const ir::Object *, BankConflict> BankConflicts;
  bool GuessedSizes = false;
  /// The code may take locks or wait for other threads, so a conflict need not be a race.
  bool MaySynchronise = false;
};

ThreadTrace traceThreads(const ThreadNest &Nest, const Bindings &Sizes, Scenario Guess,
                         const DeviceLimits &Device);

/// The races between two loops that the same threads run with no barrier between them. Trips with
/// the same number are taken to go to the same thread, as a static schedule has it.
llvm::MapVector<const ir::Object *, Race> traceHandover(const ThreadNest &Earlier,
                                                        const ThreadNest &Later,
                                                        const Bindings &Sizes, Scenario Guess);

} // namespace offload::residency
