//===- Tuner.h - The best form for each loop that could move --------------===//
//
// A loop is first priced as it stands. Where it matters, the same model then
// prices other groups of threads and the orders that the scheduler proposes.
// A loop has one text, so it gets the form that is best over all its calls.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Program.h"
#include "analyzer/advice/schedule/Nest.h"

namespace offload::advice::plan {

/// The nests of \p Whole that take long enough for another order to matter, and may have one.
Marks findNestsToReorder(const Program &Whole, Legality &Proofs);

/// For one device. It owns the kernels that it makes.
class Tuner {
public:
  using ForecastOf = std::function<placement::Run &(const ir::Function &)>;

  Tuner(Legality &Proofs, ForecastOf Forecasts) : Proofs(Proofs), Forecasts(std::move(Forecasts)) {}

  /// Gives the loops of \p Programs, which have just been found, their best kernels and prices.
  void tune(std::deque<Program> &Programs, const Refusals &Refused);

private:
  struct Use {
    Program *Whole;
    PricedLoop *Loop;

    const RegionPrice &priceAs(const Kernel &Moved) const {
      return Whole->priceOf(Loop->Path, Moved);
    }
  };
  /// A new order, with what one execution takes at each place.
  struct Reordered {
    Kernel Moved;
    std::map<const ir::Node *, std::pair<RegionPrice, Quantity>> Prices;
  };

  Kernel findBestGroups(llvm::ArrayRef<Use> Uses, const Kernel &Plain);
  void tryGroups(llvm::ArrayRef<Use> All);
  void tryOrders(llvm::ArrayRef<Use> Uses);
  std::optional<Reordered> findBestOrder(llvm::ArrayRef<Use> Uses);
  /// The seconds of all its executions; infinite if it has no price.
  double price(const Nest &Own, Reordering &Text, llvm::ArrayRef<Use> Uses, Reordered &Into);
  const placement::Instance *instanceOf(const Use &At);

  Legality &Proofs;
  ForecastOf Forecasts;
  std::map<const Kernel *, Kernel> WithOwnGroups;
  std::map<const Kernel *, std::vector<Kernel>> InnerLoops;
  std::map<const ir::RegionMark *, std::optional<Reordered>> Orders;
};

} // namespace offload::advice::plan
