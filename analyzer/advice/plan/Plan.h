//===- Plan.h - Which loops a program should offload, and its data scopes -===//
//
// The search prices ideal copies for the loops that are proved safe. Its choice
// is then laid out in the functions as they are written; a loop whose data cannot
// be mapped is left behind, and the search runs again. Where the copies of the
// layout cost more, nearby choices are laid out too. A report gives the figures
// of that layout, and a rewrite prints it.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Choices.h"
#include "analyzer/advice/plan/Totals.h"
#include "analyzer/advice/schedule/Tuner.h"

namespace offload::advice {

struct PlanRequest {
  bool FromReported = false;      ///< Start from the reported functions, and not from main.
  bool All = false;               ///< Take every safe loop, whether or not it pays.
  Location Only;                  ///< If set, the one loop that may move.
  std::vector<Location> Withheld; ///< Loops that stay. A place with no line stands for its file.
};

/// The id under which a region is reported.
using plan::RegionIds;
inline std::string ownId(const ir::RegionMark &Mark) { return Mark.Id; }

/// What the plans for all devices share. Not for several threads.
struct Evidence {
  Evidence(llvm::ArrayRef<Subject> Subjects, ir::Tracer &Source)
      : Subjects(Subjects), Proofs(Source) {}

  polyhedral::Context &contextOf(const ir::EffectTree &Tree);
  residency::placement::Run &forecastOf(const ir::Function &Root);

  llvm::ArrayRef<Subject> Subjects;
  plan::Legality Proofs;

private:
  std::map<const ir::EffectTree *, polyhedral::Context> Contexts;
  std::map<const ir::Function *, residency::placement::Run> Forecasts;
};

/// Plans for the first device of its Targets.
class Planner {
public:
  /// The arguments must outlive it.
  Planner(Evidence &Known, const Targets &Machines, const PlanRequest &Asked);

  /// One for each program with a loop that moves or has a price.
  std::vector<result::Plan> describe(RegionIds IdOf = ownId);
  const plan::Port &port() const { return Chosen; }
  /// Why each loop that is left on the host is, at the loop's place.
  std::vector<Remark> listRefused();

private:
  void findPrograms();
  void refuseUnasked();
  void search();
  plan::Port layOut(const plan::Marks &Tried);
  std::vector<plan::placement::Copies> copiesOf(const plan::Program &Whole,
                                                const plan::Marks &Tried, const plan::Port &Laid);
  result::Plan addUp(const plan::Program &Whole, const plan::Marks &Tried, const plan::Port &Laid);
  void fuseKernels();
  void askForPool();
  void improve(const plan::Choices &Posed);
  bool refuseFlagsThatAreOn();
  bool refuseUnmapped();
  bool refuseUnprofitable();

  Evidence &Known;
  const Targets &Machines;
  const PlanRequest &Asked;
  std::deque<plan::Program> Programs;
  plan::Tuner Forms;
  plan::Refusals Refused;
  plan::Marks Moved, Crowded;
  plan::Port Chosen;
};

/// The plans of each device, the first device's first.
std::vector<result::Plan> planPrograms(llvm::ArrayRef<Subject> Subjects, ir::Tracer &Source,
                                       const Targets &Machines, const PlanRequest &Asked,
                                       RegionIds IdOf = ownId);

/// One program, seen apart from the others. Programs affect each other only through loops that
/// move, so one that runs none of these needs no Planner.
struct StandalonePlan {
  bool Gains = false;              ///< A loop is faster on a device. If none is, none moves.
  std::vector<std::string> Owners; ///< The keys of the functions whose loops it might move.
  std::vector<result::Plan> WithoutMoves;
};

StandalonePlan standalonePlanOf(const Subject &Root, ir::Tracer &Source, const Targets &Machines,
                                RegionIds IdOf);

} // namespace offload::advice
