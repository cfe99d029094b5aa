//===- Uses.h - The memory that a command or some host code uses ----------===//

#pragma once

#include "analyzer/residency/MappingTable.h"

#include <unordered_map>

namespace offload::residency {

/// What one action does to one object. For mapped memory, to its copy on one side.
struct MemoryUse {
  const ir::Object *Target = nullptr;
  Side On = Side::Host;
  Location Read, Written; ///< The first such places.
  bool OnlyAtomic = true;
  bool Frees = false;
  bool IsCertain = true; ///< Else a reference count or unseen code decides whether it happens.
  LoopMask Varies = 0;   ///< The loops around on whose trips it may touch other bytes.
  /// The bytes of a copy. Those of code are only worked out when two uses may collide.
  std::optional<polyhedral::ByteSet> Bytes;
};

/// A kernel, a copy, a free, or host code with none of these in it.
struct Action {
  std::vector<const ir::Node *> Path;
  std::vector<MemoryUse> Uses;

  const ir::Node &node() const { return *Path.back(); }
};

class UseFinder {
public:
  UseFinder(polyhedral::Context &Ctx, const MappingTable &Table);

  /// Of the node at the end of \p At. It lives as long as this object.
  const Action &actionAt(ir::Path At);
  /// Whether \p Left and \p Right are of the same memory, and one of them writes.
  static bool mayCollide(const MemoryUse &Left, const MemoryUse &Right);
  /// Whether they then also have a byte in common, for certain.
  bool certainlyCollide(const Action &First, const MemoryUse &Left, const Action &Second,
                        const MemoryUse &Right);

private:
  void addCopy(const DataOp &Copy, Action &Into) const;
  void addCode(Action &Into) const;
  Side sideOf(const ir::Object &Target, bool InKernel) const;
  /// What \p Use of \p Done writes, and all that it touches.
  std::pair<polyhedral::ByteSet, polyhedral::ByteSet> bytesOf(const Action &Done,
                                                              const MemoryUse &Use);

  polyhedral::Context &Ctx;
  const MappingTable &Table;
  llvm::DenseSet<const ir::Object *> Mapped, Tracked;
  std::unordered_map<const ir::Node *, Action> Actions;
  unsigned Questions = 0;
};

} // namespace offload::residency
