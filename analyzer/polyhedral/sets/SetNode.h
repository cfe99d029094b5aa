//===- SetNode.h - How a byte set was made --------------------------------===//
//
// A set is the expression that made it, with accesses as leaves; Solved.h turns
// it into points. Nodes are immutable and shared. Their hash stands for their
// structure, and is the key under which answers about them are remembered.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Sets.h"
#include "analyzer/polyhedral/nest/Nest.h"

namespace offload::polyhedral {

/// One access with the loops and branches around it, up to the code that was asked about.
struct Site {
  const ir::Object *Target = nullptr;
  Location Where;
  Nest Points; ///< Its Values are the row subscripts and the byte offset; none for "anywhere".
  int64_t Width = 1;             ///< The bytes at each offset.
  const Frame *Around = nullptr; ///< Null for a set that came from no code.

  /// A block of a length that is no constant gets a loop over its elements.
  static Site of(const ir::Pointer &At, const Expr &Bytes, Nest Loops, const Frame *Around,
                 const Location &Where);
  LoopMask varying() const { return Around ? Around->Inner : OwnLoop; }
};

enum class SetNodeKind : uint8_t {
  Leaf,
  Union,
  Intersection,
  Difference,
  Either, ///< Data chooses between Left and Right.
  Over,   ///< The union of Left over the trips of a loop.
  Possible,
  Certain,
  Perhaps,
};

struct ByteSet::Node {
  SetNodeKind Kind = SetNodeKind::Leaf;
  ByteSet Left, Right;
  std::shared_ptr<const Site> At; ///< Of a Leaf.
  unsigned Free = 0;              ///< Of a Leaf, in place of its site's own.
  Expr Counter;                   ///< Of an Over.
  Expr MayBeLeft, MayBeRight;     ///< Of an Either: what is known to hold on each side.
  Remark Reason;                  ///< Of an Either or a Perhaps.
  uint64_t Hash = 0;
};

ByteSet leaf(std::shared_ptr<const Site> At, unsigned Free);
ByteSet eitherSet(const ByteSet &Left, const ByteSet &Right, const Expr &MayBeLeft,
                  const Expr &MayBeRight, const Remark &Reason);

/// The union of \p Trip over \p Loop, which has \p Depth loops around it in the sites' nests.
/// With \p DataBounds, its trips are only known within limits.
ByteSet overTrips(const ByteSet &Trip, const Range &Loop, unsigned Depth, bool DataBounds);
/// The union of \p Trip, whose sites it takes as they are, over the trips before the current one.
ByteSet overEarlierTrips(const ByteSet &Trip, const Range &Loop, unsigned Depth, bool Descending,
                         bool DataBounds);

/// Visits each distinct leaf once.
void forEachLeaf(const ByteSet &Set, llvm::function_ref<void(const ByteSet::Node &)> Visit);
/// The same, but not those that are only ever subtracted.
void forEachAddedLeaf(const ByteSet &Set, llvm::function_ref<void(const ByteSet::Node &)> Visit);

} // namespace offload::polyhedral
