//===- Launches.h - Which loops of a region become threads ----------------===//
//
// A kernel runs as it is written. In other code, the outermost parallel loops
// that are perfectly nested become one launch. A serial loop around such nests
// stays on the host and launches them on every trip, with the data resident.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Dialects.h"
#include "analyzer/polyhedral/Context.h"
#include "costmodel/Times.h"

namespace offload::advice {

/// Which arrays the compiler must take to overlap, so that their loads stay behind stores.
enum class Overlap : uint8_t { None, UnlessRestrict, All };

struct Launch {
  std::vector<const ir::Node *> Path;      ///< To the node that runs.
  std::vector<const ir::Node *> Innermost; ///< To the last of Threads.
  std::vector<const ir::Loop *> Threads;   ///< Outermost first; none for a single thread.
  bool AsWritten = false;                  ///< It is part of a kernel.
  Overlap Arrays = Overlap::None;
  unsigned GroupSize = 0;                          ///< That a port asks for, if any.
  costmodel::Cores OnHost = costmodel::Cores::One; ///< That the program as written runs it on.

  polyhedral::Context *Ctx = nullptr;        ///< Of the tree that it is in. Its model sets it.
  std::vector<const ir::Object *> Contended; ///< Arrays whose updates must become atomic.
  std::vector<const ir::Object *> InBlocks;  ///< Arrays of which each thread has its own, in a row.
  std::vector<const ir::Node *> LeftOut;     ///< Nests inside it that are launches of their own.
};

/// The loops inside a kernel that the threads of a group share: where each starts in its file, and
/// how many levels from there on.
using GroupLoops = std::map<unsigned, unsigned>;

/// The launches that together make one execution of the node at the end of \p Subject. If
/// \p ThreadLoops is not 0, there is one, with that many of the outermost loops as its threads, and
/// then one more for each of \p InGroups.
std::vector<Launch> findLaunches(polyhedral::Context &Ctx, ir::Path Subject,
                                 const costmodel::Toolchain &Compiler = {},
                                 unsigned ThreadLoops = 0, const GroupLoops &InGroups = {});

/// The same node as the host runs it now, without the nodes \p LeftOut and without the kernels
/// inside it that run on a device: each threaded loop, then the serial rest.
std::vector<Launch> findHostLaunches(polyhedral::Context &Ctx, ir::Path Subject,
                                     llvm::ArrayRef<const ir::Node *> LeftOut);

/// Whether it is a loop construct with `simd`.
inline bool asksForSimd(const ir::RegionMark &Mark) {
  return Mark.Kind == ir::RegionKind::ParallelLoop && ir::dialectOf(Mark.Model).HasSimdDirectives &&
         llvm::StringRef(Mark.Name).ends_with("simd");
}

} // namespace offload::advice
