//===- Shares.h - Each region's part in the whole run ---------------------===//

#pragma once

#include "analyzer/report/Outline.h"

namespace offload::report::html {

/// Times are in seconds, over all runs. What is not known is left out.
struct RegionShare {
  const Entry *Subject = nullptr;
  std::optional<double> Share, Now, Offloaded;
  std::optional<result::Figure> Runs;
  const result::Plan::Stay *Stays = nullptr; ///< If a plan says why it stays on the host.
};

struct Shares {
  /// What the shares are of: the program as written or as planned, or else the listed regions.
  std::string Whole;
  std::vector<RegionShare> Rows; ///< Every region, the largest share first.
};

Shares sharesOf(const result::Result &R, const Outline &Regions);

} // namespace offload::report::html
