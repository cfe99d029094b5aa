//===- Scopes.h - Cleanups, and the jumps that run them -------------------===//

#pragma once

#include "analyzer/frontend/lower/CodeBuilder.h"

namespace offload::frontend {

struct Cleanup {
  ir::Value Place;
  clang::QualType Ty;
  /// The function of a `cleanup` attribute. Without one, the object is destroyed.
  const clang::FunctionDecl *Function = nullptr;
};

struct JumpTarget {
  int64_t Label = 0;
  size_t Cleanups = 0; ///< How many stay pending after a jump here.
};

class Scopes {
public:
  explicit Scopes(Lowering &Lowerer) : Lowerer(Lowerer) {}

  /// Runs the cleanups that \p Body adds, once it is done.
  void scoped(Builder Body);
  void atScopeEnd(Cleanup Action) { Cleanups.push_back(std::move(Action)); }
  size_t pendingCleanups() const { return Cleanups.size(); }

  /// Each destroys the temporaries that \p Body makes, once it is done.
  ir::Value withCleanups(llvm::function_ref<ir::Value()> Body);
  void fullExpression(Builder Body);
  void atFullExpressionEnd(Cleanup Action) { Temporaries.push_back(std::move(Action)); }

  /// Inside \p Body, a jump to \p Target leaves it.
  void labelled(JumpTarget &Target, Builder Body);
  void jump(const JumpTarget &To);

private:
  void runCleanups(size_t DownTo);

  Lowering &Lowerer;
  std::vector<Cleanup> Cleanups, Temporaries;
  llvm::DenseMap<int64_t, unsigned> Jumps; ///< How many exits name each label.
  int64_t NextLabel = 1;
};

} // namespace offload::frontend
