//===- OrderPrice.h - What a nest would take in a new order ---------------===//
//
// The order becomes an effect tree with the sizes of one call, and each of its
// launches gets the price that any region would.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/schedule/Nest.h"
#include "analyzer/advice/timing/RegionPrice.h"

namespace offload::advice::plan {

class OrderPricer {
public:
  /// \p Call is the nest's instance in a forecast. The arguments must outlive it.
  OrderPricer(const Nest &Own, const Reordering &Text, const placement::Instance &Call,
              const Targets &Machines);

  /// In the order of forEachNode().
  size_t launches() const { return Launches.size(); }
  /// Of one launch, in the mean execution of the nest.
  RegionPrice priceOf(size_t Launch, unsigned GroupSize);
  /// In one execution of the nest.
  Quantity countLaunches();
  /// Of the copies of its scratch arrays.
  double scratchBytes() const { return ScratchBytes; }

private:
  class Builder;
  struct Launch {
    std::vector<const ir::Node *> Path;
    const ScheduleNode *Source = nullptr;
    bool StoresInLoops = false;
  };

  const Targets &Machines;
  ir::EffectTree Tree;
  size_t Outer = 0; ///< The nodes around the nest: the loops that its sizes vary with, and itself.
  double ScratchBytes = 0;
  std::vector<Launch> Launches;
  std::optional<polyhedral::Context> Ctx;
  std::optional<RegionPricer> Pricer;
};

} // namespace offload::advice::plan
