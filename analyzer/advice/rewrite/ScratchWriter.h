//===- ScratchWriter.h - Private arrays that no stack has room for --------===//
//
// Each gets a block on the device, with a part for every thread. The number of
// threads is limited, so the blocks do not grow with the loop.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/rewrite/Locals.h"

namespace offload::advice::rewrite {

struct ScratchWriter {
  ScratchWriter(const plan::Kernel &Moved, llvm::ArrayRef<plan::Variable> Arrays, Locals &Names,
                Patches &Files);

  Lines Before, InBody, After;
  std::string Groups; ///< A variable with the most groups that there are parts for.
  Lines Items;        ///< The blocks, as a clause names them.
  Lines Parts;        ///< For each array, the name of a thread's own part.
};

} // namespace offload::advice::rewrite
