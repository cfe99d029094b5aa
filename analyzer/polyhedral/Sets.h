//===- Sets.h - Sets of one object's bytes --------------------------------===//
//
// Data can leave a set in doubt, so each is known between two limits: the bytes
// that are certainly in it, and those that may be. Every operation keeps both
// sound: what may be in A - B is what may be in A less what is certainly in B.
//
// Combining sets is free. The work is done when a question is asked, and all
// the sets involved are then laid out in one shape, so that [0, 8*n*m) can be
// compared with a[i*m + j].
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Context.h"

namespace offload::polyhedral {

enum class Answer : uint8_t { No, Maybe, Yes };

/// The bytes [Begin, End) of an object, which one copy could move. For Rows, of each row.
struct Section {
  Expr Begin, End;

  Expr bytes() const { return max(End - Begin, 0); }
};

/// Cheap to copy. Its expressions may mention the counters of the loops around the code that it
/// came from, and it then stands for any one trip.
class ByteSet {
public:
  struct Node;

  ByteSet() = default; ///< Empty.
  explicit ByteSet(std::shared_ptr<const Node> Root) : Root(std::move(Root)) {}

  /// [At.Offset, At.Offset + Bytes)
  static ByteSet interval(const ir::Pointer &At, const Expr &Bytes);
  /// Every byte of \p Target: of its extent where that is known, else without end.
  static ByteSet whole(const ir::Object &Target);

  /// The bytes that may be in this set, as a set without doubt.
  ByteSet possible() const;
  /// The bytes that are certainly in this set, as a set without doubt.
  ByteSet certain() const;
  /// This set or none of it, because of \p Reason: what a branch on data leaves.
  ByteSet perhaps(const Remark &Reason) const;

  friend ByteSet operator|(const ByteSet &Left, const ByteSet &Right);
  friend ByteSet operator&(const ByteSet &Left, const ByteSet &Right);
  friend ByteSet operator-(const ByteSet &Left, const ByteSet &Right);
  /// Made in the same way, which is enough for equal contents but not needed.
  bool isSameAs(const ByteSet &Other) const;

  /// Null if the set is empty on its face.
  const Node *root() const { return Root.get(); }

private:
  std::shared_ptr<const Node> Root;
};

/// Yes holds on every trip of the loops around, and No on at least one. Both hold for the bound
/// sizes and for large values of the others.
Answer isEmpty(Context &Ctx, const ByteSet &Bytes);
/// In bytes. Unlike a footprint, it may mention the counters of the loops around.
Quantity sizeOf(Context &Ctx, const ByteSet &Bytes);
/// A section around all that may be in \p Bytes; nothing if it has no known ends.
std::optional<Section> hullOf(Context &Ctx, const ByteSet &Bytes);

struct ObjectAccesses {
  const ir::Object *Target = nullptr;
  ByteSet Read;
  ByteSet Written;
  ByteSet Exposed; ///< Read before being written.
};

/// What the Access and Opaque nodes of \p Nodes touch in one execution, by object in order of first
/// use. \p Nodes are consecutive nodes of a block directly inside \p Around. Scalar accesses count
/// here; Transfer and Map nodes do not.
std::vector<ObjectAccesses> accessesOf(Context &Ctx, ir::Path Around,
                                       llvm::ArrayRef<ir::Node> Nodes);

} // namespace offload::polyhedral
