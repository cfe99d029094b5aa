//===- Outline.h - What other functions need to know of a tree ------------===//
//
// With the outlines at hand, a run makes only the trees that it measures in.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/figures/Reach.h"
#include "analyzer/evaluate/Evaluate.h"
#include "analyzer/result/Packed.h"

namespace offload::driver {

struct Outline {
  bool UsesDevice = false;
  bool HasThreads = false;
  std::vector<advice::CallSite> Calls;           ///< Only of a root.
  std::vector<result::MissingSize> MissingSizes; ///< Likewise.
  std::vector<Remark> Warnings;
  // Each list is sorted. Regions and parameters go by their nameOf().
  std::vector<std::string> Owners; ///< The keys of the functions whose regions it holds.
  std::vector<std::string> OwnRegions;
  std::vector<std::string> InsideKernels;
  std::vector<std::string> UsedParams;
};

Outline outlineOf(const evaluate::Evaluation &Done);

/// The same in every run. It starts with ownerPrefix().
std::string nameOf(const ir::RegionMark &Mark);
inline std::string ownerPrefix(const std::string &FunctionKey) { return FunctionKey + '\n'; }
std::string nameOf(const evaluate::Param &Given);

void members(auto &Io, Outline &It) {
  Io(It.UsesDevice, It.HasThreads, It.Calls, It.MissingSizes, It.Warnings, It.Owners, It.OwnRegions,
     It.InsideKernels, It.UsedParams);
}

} // namespace offload::driver
