//===- Plan.h - Which loops a program should offload, and its data scopes -===//
//
// The search prices ideal copies. Its choice is then laid out in the functions
// as they are written; a loop that cannot be is left behind and the search runs
// again. Where the copies that the layout needs cost more, nearby choices are
// laid out too. The figures that are reported are those of the layout.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Layout.h"

namespace offload::advice {

struct PlanRequest {
  bool FromReported = false;    ///< Start from the reported functions, and not from main.
  bool All = false;             ///< Take every safe loop, whether or not it pays.
  Location Only;                ///< If set, the one loop that may move.
  std::vector<Remark> Withheld; ///< Loops that must stay, and why.
};

/// The id under which a region is reported.
using RegionIds = llvm::function_ref<std::string(const ir::RegionMark &)>;
inline std::string ownId(const ir::RegionMark &Mark) { return Mark.Id; }

class Planner {
public:
  /// The arguments must outlive it.
  Planner(llvm::ArrayRef<Subject> Subjects, const Targets &Machines, const PlanRequest &Asked,
          plan::Notation &Source);

  void run(const Runner &Run);

  /// One for each program with a loop that moves or has a price.
  std::vector<result::Plan> describe(RegionIds IdOf = ownId);
  llvm::ArrayRef<plan::FunctionLayout> functions() const { return Arranged->Functions; }
  /// Why each loop that is left on the host is, at the loop's place.
  std::vector<Remark> listRefused();

private:
  void findPrograms();
  void refuseUnasked();
  void addUnreached();
  bool improve(const plan::Choices &Posed);
  void refuseUnsafeCalls();
  bool refuseUnprofitable();

  llvm::ArrayRef<Subject> Subjects;
  const Targets &Machines;
  const PlanRequest &Asked;
  std::deque<plan::Program> Programs;
  std::vector<const Subject *> Entries;
  std::optional<plan::Layouts> Arranged;
  plan::Refusals Refused;
  plan::Marks Moved, Crowded;
};

/// The plans as a report shows them, without a look at the source.
std::vector<result::Plan> planPrograms(llvm::ArrayRef<Subject> Subjects, const Targets &Machines,
                                       const PlanRequest &Asked, const Runner &Run,
                                       RegionIds IdOf = ownId);

/// One program, seen apart from the others. Programs affect each other only through loops that
/// move, so one that runs none of these needs no Planner.
struct StandalonePlan {
  bool Gains = false;              ///< A loop is faster on the device. If none is, none moves.
  std::vector<std::string> Owners; ///< The keys of the functions whose loops it might move.
  std::optional<result::Plan> WithoutMoves;
};

StandalonePlan standalonePlanOf(const Subject &Root, const Targets &Machines, RegionIds IdOf);

} // namespace offload::advice
