//===- UnseenCode.h - What code that is not followed may do ---------------===//

#pragma once

#include "analyzer/evaluate/walk/WalkPart.h"

#include "llvm/ADT/SetVector.h"

namespace offload::evaluate {

class UnseenCode : WalkPart {
public:
  explicit UnseenCode(Evaluator &Walk) : WalkPart(Walk) {}

  void opaque(ir::Opaque Made, llvm::ArrayRef<Value> Arguments, uint64_t ReadOnly);
  /// For a call or a loop that may touch globals as well as its \p Arguments.
  void notFollowed(const ir::Stmt &Subject, ir::Obstacle Why, const llvm::Twine &Reason,
                   llvm::ArrayRef<Value> Arguments, bool HidesDevice,
                   const program::Definition *Callee = nullptr);
  void obstructRegions(ir::Obstacle Kind, const llvm::Twine &Reason);
  std::vector<Value> localsInReachOf(const ir::Stmt &Subject);
  /// Code that is not followed may have kept the address of \p Object.
  void noteKept(MemoryObject &Object);
  /// Its address is in memory, as a lambda's capture is, so a call through a pointer may reach it.
  void noteStored(MemoryObject &Object);
  /// For a write or a jump that may reach any variable whose address has been given away.
  void forgetWhatIsKept();
  /// At the end of a call that began at \p Entered.
  void retireLocals(Time Entered);
  llvm::MapVector<MemoryObject *, bool> reachable(llvm::ArrayRef<Value> Arguments,
                                                  uint64_t ReadOnly, bool Deep);

private:
  void forgetNumbersIn(llvm::ArrayRef<MemoryObject *> All);
  bool mayCallBack(llvm::ArrayRef<Value> Arguments);

  llvm::SmallSetVector<MemoryObject *, 4> Kept; ///< Locals only.
  llvm::SetVector<MemoryObject *> Stored;       ///< Likewise.
  /// Local arrays whose address unseen code was given, and may have kept.
  llvm::SmallSetVector<const ir::Object *, 4> Disclosed;
};

} // namespace offload::evaluate
