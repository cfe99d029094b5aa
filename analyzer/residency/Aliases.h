//===- Aliases.h - Arrays that are also reached through a table -----------===//
//
//     for (i = 0; i < n; ++i) rows[i] = block + i * m;
//
// In the tree, rows[i][j] and block[k] are then different objects. What is done
// to one of them may be done to any part of the other.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Effects.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace offload::residency {

class Aliases {
public:
  explicit Aliases(const ir::EffectTree &Tree);

  /// The other objects that may share memory with \p Target.
  llvm::ArrayRef<const ir::Object *> of(const ir::Object *Target) const {
    const auto Found = Others.find(Target);
    return Found == Others.end() ? llvm::ArrayRef<const ir::Object *>()
                                 : Found->second.getArrayRef();
  }

private:
  void link(const ir::Object *Left, const ir::Object *Right);

  llvm::DenseMap<const ir::Object *, llvm::SmallSetVector<const ir::Object *, 2>> Others;
};

} // namespace offload::residency
