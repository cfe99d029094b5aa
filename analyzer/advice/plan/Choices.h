//===- Choices.h - Programs as a problem for the search -------------------===//
//
// A loop has one directive however many calls reach it, so it is one choice in
// all of them, in every instantiation, and in every program that shares it.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Program.h"
#include "analyzer/advice/plan/Search.h"

namespace offload::advice::plan {

class Choices {
public:
  /// With \p TakeAll, every safe loop gains and copies are free.
  Choices(std::deque<Program> &Programs, bool TakeAll);

  /// The loops that become kernels: those chosen, less those inside them.
  Marks choose() const;
  /// The same, by the seconds that each choice really adds; see refine().
  Marks choose(double Margin, llvm::function_ref<double(const Marks &)> RealCost) const;
  /// The loops that only a device with more memory would take.
  Marks crowdedOut() const;

private:
  Marks outermost(const Assignment &Chosen) const;
  void addLoops(const Program &Whole, bool TakeAll);
  /// Prices the ideal copies of \p Whole. Its moments start at \p Moment, which is moved past them.
  void addCopies(const Program &Whole, unsigned &Moment);

  const std::deque<Program> &Programs;
  llvm::DenseMap<const ir::RegionMark *, Problem::Choice> Numbers;
  Problem Posed;
};

} // namespace offload::advice::plan
