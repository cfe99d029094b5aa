//===- Comments.h - What the source says to us ----------------------------===//
//
//   // offload-estimate: n=1e6 grid.nx=512    in or directly above a function: its sizes;
//                                             anywhere else: those of every function
//   // offload-estimate: ignore round-trip    on or directly above the finding's line
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Inputs.h"
#include "analyzer/ir/Code.h"
#include "analyzer/result/Result.h"

namespace offload::driver {

struct SourceComments {
  struct Silence {
    Location Where;
    unsigned LastLine = 0; ///< The line of code below the comment.
    std::string Finding;   ///< Empty for every finding.
  };

  std::vector<evaluate::Param> Sizes;
  std::vector<Silence> Silences;
  std::vector<Remark> Mistakes;

  bool silences(const result::Finding &Found) const;
};

SourceComments readComments(llvm::ArrayRef<ir::Unit> Units);

} // namespace offload::driver
