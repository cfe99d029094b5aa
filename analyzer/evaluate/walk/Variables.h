//===- Variables.h - Locals and globals: their memory, first values and names ===//

#pragma once

#include "analyzer/evaluate/walk/WalkPart.h"

namespace offload::evaluate {

class VariableWalk : WalkPart {
public:
  explicit VariableWalk(Evaluator &Walk) : WalkPart(Walk) {}

  Value local(int64_t Index);
  void declare(int64_t Index, std::optional<Expr> Bytes);
  void setLocal(int64_t Index, Value New);
  MemoryObject &global(llvm::StringRef Key, const ir::Unit &From);
  /// \p Text is interned.
  MemoryObject &textObject(llvm::StringRef Text) { return constantObject(Text, nullptr); }
  /// Of a function, or of a class's table.
  MemoryObject &functionObject(llvm::StringRef Key, const ir::Unit &From) {
    return constantObject(Key, &From);
  }
  Value named(Value New, ir::Type Ty, llvm::function_ref<std::vector<std::string>()> Spellings,
              Naming::Assignment How);
  /// After code that was not followed. It is \p Callee, if that is known.
  void forgetGlobals(bool StaticsToo, const program::Definition *Callee = nullptr);
  /// The addresses of the globals that the walk has met.
  llvm::SmallVector<Value> globalsMet() const;
  const MemoryObject *globalIfMet(llvm::StringRef Key, const ir::Unit &From) const;

private:
  bool mayHaveChanged(const program::Variable &Global) const;
  MemoryObject &constantObject(llvm::StringRef Key, const ir::Unit *From);
  void initialise(MemoryObject &Made, const program::Variable &Known);
  void nameAfter(MemoryObject &Pointee, llvm::StringRef Holder, size_t Depth);

  llvm::MapVector<const void *, MemoryObject *> Globals;
  llvm::DenseMap<std::pair<const void *, const char *>, MemoryObject *> Constants;
  llvm::DenseMap<const program::Definition *,
                 std::optional<llvm::DenseSet<const program::Variable *>>>
      WrittenBy;
  /// Unseen code has run, so a global may have lost its first value.
  bool GlobalsForgotten = false;
};

} // namespace offload::evaluate
