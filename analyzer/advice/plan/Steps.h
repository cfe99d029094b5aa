//===- Steps.h - One function as kernels, calls and host code between -----===//
//
// Directives go into one function and must hold for every call of it, so this
// works on the function's own tree, with no size bound.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Choices.h"
#include "analyzer/polyhedral/Sets.h"

namespace offload::advice::plan {

/// The statements from the one at First to the one at Last.
struct Stretch {
  Location First, Last;

  void include(const Location &Where);
  void include(const Stretch &Other) {
    include(Other.First);
    include(Other.Last);
  }
};

/// What a step does to one array.
struct Touch {
  bool Device = false, DeviceWrites = false;
  bool Host = false, HostWrites = false;
  bool HostInCallee = false;
  bool HostRefills = false; ///< A loop of the host's writes it after the device has used it.
  bool Born = false, Freed = false;
  /// The device uses it under no condition that is fixed for the call, so it cannot be null.
  bool Certain = false;

  Touch &operator|=(const Touch &Other);
};

struct Step {
  enum class Kind : uint8_t { Host, Kernel, Call, Nest };

  Kind Kind = Kind::Host;
  NodePath Around;
  llvm::ArrayRef<ir::Node> Nodes; ///< Only host code has several.
  /// For all but host code. Empty for the loop of a region, which its region stands for.
  Stretch Where;
  std::vector<std::vector<Step>> Blocks; ///< Of a Nest: a loop or branch that holds kernels.
  /// Of host code that is partly conditional: the same nodes, with each branch on its own.
  std::vector<Step> Pieces;
  llvm::MapVector<const ir::Object *, Touch> Touches;
  bool Unbounded = false;               ///< It calls something that may touch any global.
  std::vector<llvm::StringRef> Callees; ///< Those in it that launch kernels, at any depth.

  NodePath path() const;
};

/// Arrays that take turns behind the same names, or one array alone.
using Group = llvm::SmallVector<const ir::Object *, 2>;
using Run = llvm::ArrayRef<Step>;
Touch touchOf(const Step &At, const Group &Arrays);
Touch touchOf(Run Within, const Group &Arrays);

struct FunctionSteps {
  FunctionSteps(const Subject &Function, polyhedral::Context &Ctx, const Marks &Moved);

  const Subject &Function;
  polyhedral::Context &Ctx;
  std::vector<Step> Body;
  std::vector<Group> Groups;         ///< Every array that is touched is in one.
  std::vector<const Step *> Anchors; ///< The kernels and calls, in order.

  /// What \p At, a step of this function, does to \p Target. Remembered.
  const polyhedral::ObjectAccesses &accessesOf(const Step &At, const ir::Object *Target);
  /// The whole rows or elements of \p Arrays that \p Within touches, if a directive can name them.
  std::optional<polyhedral::Section> hullOf(Run Within, const Group &Arrays,
                                            bool WritesOnly = false);
  /// Where the host code \p At touches \p Arrays; empty if that cannot be told.
  Stretch locate(const Step &At, const Group &Arrays) const;
  bool isInFunction(const Location &Where) const;

private:
  std::vector<Step> divide(const ir::Block &Nodes, NodePath &Around, const Marks &Moved);
  void findGroups();
  std::pair<unsigned, unsigned> gapAround(const Step &Host) const;

  std::vector<Location> Calls; ///< Those of its own code that leave no node, in order.
  unsigned LastLine = 0;
  llvm::DenseMap<const Step *, std::vector<polyhedral::ObjectAccesses>> Accesses;
};

/// By its key, which then ends in the name of its file.
inline bool hasInternalLinkage(llvm::StringRef Function) { return Function.contains('@'); }

/// An access through a pointer that has several targets stands once for each, in a branch that has
/// the access's own place.
bool choosesTarget(const ir::Node &Around, const ir::Node &Access);
bool holdsMoved(llvm::ArrayRef<ir::Node> Nodes, const Marks &Moved);
/// Visits each array that \p Leaf reads or writes, with whether it writes.
void forEachTouch(const ir::Node &Leaf, llvm::function_ref<void(const ir::Object *, bool)> Visit);
/// Visits \p Nodes and all that is in them. Paths start at one of \p Nodes.
void forEachNode(llvm::ArrayRef<ir::Node> Nodes, llvm::function_ref<void(ir::Path)> Visit);

} // namespace offload::advice::plan
