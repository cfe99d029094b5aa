//===- Accesses.h - Loads and stores --------------------------------------===//

#pragma once

#include "analyzer/evaluate/walk/WalkPart.h"

namespace offload::evaluate {

class AccessWalk : WalkPart {
public:
  explicit AccessWalk(Evaluator &Walk) : WalkPart(Walk) {}

  Value load(const ir::Value &Subject);
  void assign(const ir::Stmt &Subject);
  /// Visits each place that \p Pointer may hold, under the condition that it does.
  void forEachTarget(const Value &Pointer, llvm::StringRef Slot,
                     llvm::function_ref<void(const Place &)> Visit);
  /// Records an access in the tree. The memory's contents stay as they are.
  void access(const Place &At, const Expr &Bytes, ir::Type Ty, bool Write,
              const Expr &Content = {});
  void store(const Place &At, ir::Type Ty, Value New);
  void escape(const Value &Pointer);
  /// \p Pointer goes where it may come back from as one that is not followed.
  void noteRegistered(const Value &Pointer);

private:
  llvm::SmallVector<Target, 1> resolve(const Value &Pointer, llvm::StringRef Slot = {});
  void forgetAliases(const Place &At, ir::Type Ty);

  /// Scalars whose addresses were put into records or arrays, from where they may come back
  /// unknown.
  llvm::SetVector<std::pair<MemoryObject *, int64_t>> Registered;
  llvm::DenseMap<Expr, Expr> Strays; ///< An address for each pointer that was not followed.
};

} // namespace offload::evaluate
