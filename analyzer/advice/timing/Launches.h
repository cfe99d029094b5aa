//===- Launches.h - Which loops of a region become threads ----------------===//
//
// A kernel runs as it is written. In other code, the outermost parallel loops
// that are perfectly nested become one launch. A serial loop around such nests
// stays on the host and launches them on every trip, with the data resident.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Context.h"

namespace offload::advice {

struct Launch {
  std::vector<const ir::Node *> Path;      ///< To the node that runs.
  std::vector<const ir::Node *> Innermost; ///< To the last of Threads.
  std::vector<const ir::Loop *> Threads;   ///< Outermost first; none for a single thread.
  bool AsWritten = false;                  ///< It is part of a kernel.

  std::vector<const ir::Object *> Contended; ///< Arrays whose updates must become atomic.
  std::vector<const ir::Node *> LeftOut;     ///< Nests inside it that are launches of their own.
};

/// The launches that together make one execution of the node at the end of \p Subject.
std::vector<Launch> findLaunches(polyhedral::Context &Ctx, ir::Path Subject);

} // namespace offload::advice
