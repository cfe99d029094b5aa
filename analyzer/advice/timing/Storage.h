//===- Storage.h - Where a kernel keeps the arrays that it declares -------===//

#pragma once

#include "analyzer/advice/timing/FactTable.h"
#include "analyzer/advice/timing/Launches.h"

namespace offload::advice {

enum class Storage : uint8_t {
  Registers, ///< Small, and with subscripts that unrolling makes constant.
  Thread,
  Table, ///< Only ever holds its initial constants, so one copy serves all threads.
  Group, ///< Declared outside a parallel loop that uses it.
  Global,
};

/// Whether the compiler of a kernel lacks a bound of \p Subject, whatever number the tree has.
bool endsAtRunTime(const ir::Loop &Subject);
/// The addition that steps it, if the compiler lacks that step, as of a grid-stride loop.
const ir::Work *runTimeStep(const ir::Loop &Subject);
/// Of the kernel that \p Subject is part of; that of no model for code that is still on the host.
const ir::Dialect &dialectOf(const Launch &Subject);

class ArrayStorage {
public:
  ArrayStorage(const Launch &Subject, LoopMask Nest, const FactTable &Facts);

  Storage of(const ir::Object &Target) const;

private:
  struct Declared {
    Storage Kind = Storage::Registers;
    bool Constant = true;
    size_t Depth = 0; ///< Of its declaration, in nodes.
  };
  llvm::DenseMap<const ir::Object *, Declared> Objects;
  bool SharesTables;
};

} // namespace offload::advice
