//===- Launch.h - The threads of a concurrent loop, and what they share ---===//

#pragma once

#include "analyzer/residency/Survey.h"
#include "analyzer/residency/threads/Lanes.h"

namespace offload::residency {

/// The loops that one launch or one directive spreads over threads.
struct ThreadNest {
  /// \p At ends at the outermost of them.
  explicit ThreadNest(ir::Path At);

  std::vector<const ir::Node *> Path;           ///< To the outermost loop.
  llvm::SmallVector<const ir::Loop *, 3> Loops; ///< The fastest last.
  const ir::Node *Region = nullptr;             ///< The innermost around it, if any.

  const ir::Concurrency &threads() const { return *Loops.front()->Threads; }
  const ir::Block &body() const { return Loops.back()->Body; }
  /// Whether \p Touch is to memory that the threads have in common, or those of a group.
  bool isShared(const ir::Access &Touch) const;

  /// Whether only elements that the threads load, and never their own numbers, move \p Offset.
  bool isPickedByData(const Expr &Offset) const;

  /// Local variables that a clause maps. Any other that a kernel is given is its own copy.
  const llvm::DenseSet<const ir::Object *> *Mapped = nullptr;
  /// An array of which the device holds only the first SectionEnd bytes.
  const ir::Object *Section = nullptr;
  int64_t SectionEnd = 0;

private:
  llvm::DenseSet<const ir::Object *> MadeByThread, MadeByKernel, Copied;
  bool OnDevice = false;
};

struct Lane {
  llvm::SmallVector<int64_t, 3> Counters; ///< Of the nest's loops.
  unsigned Group = 0;   ///< The first is 0. Without groups, each lane has its own.
  unsigned InGroup = 0; ///< Its number there, by which warps are formed.
};

/// Chooses the threads that show most: all of the first group, the start of its neighbours and the
/// end of the last group. Without groups, the first and last few trips of each loop. Binds their
/// counters in \p Evaluate. None if the nest's extent is not known.
std::vector<Lane> chooseLanes(const ThreadNest &Nest, const Bindings &Sizes,
                              LaneEvaluator &Evaluate);

/// \p Condition without the parts that ask only about options with no value, such as which solver
/// to run. A guess for those would hide the kernels of all but one choice.
Expr withoutOpenFlags(const Expr &Condition, const Bindings &Sizes);
/// As runsAtTheseSizes(), for any values of such options.
bool runsWithSomeOptions(ir::Path At, const Bindings &Sizes);

/// No device has groups of more threads.
constexpr int64_t MostGroupSize = 1024;

} // namespace offload::residency
