//===- RegionPrice.h - What a region costs over all its executions --------===//
//
// The one price behind a plan and the time of a whole program. A loop whose
// length depends on data, a branch on data and a call that was not followed
// each take a named guess. Only a size that is not known leaves no price.
//
// To price a nest in parts, ask for the outer region with OwnWorkOnly, and for
// each region that stands directly inside it.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/timing/FirstTouch.h"
#include "analyzer/advice/timing/Price.h"
#include "analyzer/polyhedral/Context.h"

namespace offload::advice {

struct PriceRequest {
  /// Executions are those in one execution of the last of the path's first Frame nodes, or in the
  /// whole tree if it is 0.
  size_t Frame = 0;
  /// Leaves out the regions inside the subject. There is then no time on a device.
  bool OwnWorkOnly = false;

  const costmodel::Gpu *Device = nullptr;         ///< Null for the host's times alone.
  const costmodel::Toolchain *Compiler = nullptr; ///< Null for that of the region's model.
  /// This many loops, from the outermost on, become the threads of one launch, as `collapse` makes
  /// them, whether or not they are parallel. With 0, findLaunches() chooses.
  unsigned ThreadLoops = 0;
  std::map<unsigned, unsigned> InGroups; ///< As for findLaunches().
  bool SumsInCopies = false; ///< Each thread adds to its own copy of the arrays that trips share.
  std::vector<const ir::Object *> InBlocks; ///< Each thread has a copy of these, in one block.
  bool OnOneThread = false;                 ///< All of it is one launch without threads.
  /// The threads of a group, as thread_limit or num_threads would say; 0 for the toolchain's
  /// choice. Clang's choice leaves three teams in four idle in a loop of under 100,000 iterations,
  /// which groups of 32 avoid.
  unsigned GroupSize = 0;
  /// The port keeps its sums in locals, or in some other way its stores hold no load back. Without
  /// this, a directive compiler reloads and stores every array element on every trip.
  bool NoOverlap = false;
  bool WithHost = true, WithAllCores = true; ///< Each costs time.
  /// Fills in CopyTimeAlone and BytesAlone, and checks that the data fits the device. This needs
  /// the region's footprint, which costs more than all the rest.
  bool WithCopies = true;

  /// A value for all the sizes that are missing, to rank nests or to draw a curve.
  std::optional<double> MissingSizesAt;
};

/// What one execution touches of an array that migrates on demand.
struct ManagedUse {
  const ir::Object *Array = nullptr;
  double Bytes = 0, Extent = 0;
  bool Moves = false; ///< The next execution touches another part.
};

ManagedUse manageArray(const ir::Object &Array, double Bytes, bool Moves, const Bindings &Sizes);

/// Times are in seconds, for all executions. Their ranges hold the guesses and the model's error.
struct RegionPrice {
  /// Without it, only Missing, Unpriced, Guesses and Unfollowed mean anything.
  bool IsPriced = false;
  std::vector<Expr> Missing;      ///< The sizes that --param could give.
  std::optional<Remark> Unpriced; ///< Why no size would help. Its text follows "it".

  Ranged Executions;
  /// As written: on all cores in an OpenMP parallel loop and in a library, and else on one. Kernels
  /// inside the subject that already run on a device are left out.
  Ranged Host;
  Ranged AllCores;             ///< With its parallel loops spread over the cores.
  bool HostIsMeasured = false; ///< --timings gave its time, or that of a region around it.

  std::optional<Ranged> Device; ///< Kernels, launches and waits, without copies.
  double Kernel = 0;            ///< Of Device, what a profiler would show for the kernels.
  Ranged LikelyKernel;          ///< The same, with the range that holds it four times in five.
  double Launches = 0;
  double Threads = 0;   ///< Of the launch that takes longest.
  double UnitShare = 1; ///< Of the device's units, those that this launch has work for.
  result::Limit BoundBy = result::Limit::Launch;
  std::optional<Remark> WhyNoDevice; ///< The device cannot run it.
  std::string WouldChange;           ///< What would let it: "use float".
  /// If each execution made its own copies, all as large as those of the largest.
  double CopyTimeAlone = 0, BytesAlone = 0;

  std::vector<ManagedUse> Managed;
  std::vector<Guess> Guesses;
  /// Calls in it that may hide any amount of work. Their text follows "it".
  std::vector<Remark> Unfollowed;
};

/// Prices the regions of one tree. The arguments must outlive it, and it serves one thread.
class RegionPricer {
public:
  RegionPricer(polyhedral::Context &Ctx, const ir::EffectTree &Tree, const Targets &Machines)
      : Ctx(Ctx), Tree(Tree), Machines(Machines) {}

  /// \p Subject leads from the tree's body to a Region node.
  RegionPrice price(ir::Path Subject, const PriceRequest &Asked);

  /// How often any node runs, by the same guesses as a price.
  Forecast countExecutions(ir::Path Subject, size_t Frame = 0);
  /// Whether the Access node \p Write is the first to touch the pages of its array.
  bool touchesFirst(const ir::Node &Write);

private:
  llvm::ArrayRef<FirstTouch> firstTouches();
  std::vector<ManagedUse> findManaged(const RegionWork &Work) const;
  RegionPrice priceByModel(ir::Path Subject, const PriceRequest &Asked,
                           llvm::ArrayRef<const ir::Node *> LeftOut);
  double firstTouchTime(ir::Path Subject, size_t Frame, llvm::ArrayRef<const ir::Node *> LeftOut,
                        const RegionWork &Work);
  std::optional<double> measuredTime(const ir::Node &Subject) const;
  RegionPrice priceWithMeasuredParts(ir::Path Subject, const PriceRequest &Asked);

  polyhedral::Context &Ctx;
  const ir::EffectTree &Tree;
  const Targets &Machines;
  std::optional<std::vector<FirstTouch>> FirstTouches; ///< Found when first needed.
};

} // namespace offload::advice
