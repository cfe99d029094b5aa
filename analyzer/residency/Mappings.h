//===- Mappings.h - The runtime's table of mapped sections ----------------===//

#pragma once

#include "analyzer/residency/MappingTable.h"

#include <array>

namespace offload::residency {

/// Compares values inside some loops, for the bound sizes and for large values of the others.
class Comparer {
public:
  Comparer(const Bindings &Sizes, ir::Path Around) : Sizes(Sizes), Around(Around) {}
  /// On every trip.
  bool atMost(const Expr &Left, const Expr &Right) const;

private:
  const Bindings &Sizes;
  ir::Path Around;
};

/// \p Value where \p Condition is known to hold.
Expr given(const Expr &Condition, const Expr &Value);

struct Mapping {
  enum Cell : uint8_t {
    References,
    // Conditions, which are only kept for tracked buffers.
    DeviceIsCurrent,
    DeviceIsNewer,
    HasValues,
    DynamicReferences, ///< Those among References that a dynamic request may drop.
    CellCount
  };
  struct Range {
    Expr Counter, Begin, End;
  };

  ir::Pointer At;
  Expr Bytes;
  /// A finished loop that maps one piece a trip leaves one entry for all of them. Outermost last.
  llvm::SmallVector<Range, 0> Pieces;
  std::array<Expr, CellCount> Cells;
  const ir::Node *Maker = nullptr;

  bool isSameStorage(const Mapping &Other) const;
  LoopMask loops() const; ///< Those with which its place varies.
};

enum class Overlap : uint8_t { Apart, Inside, SticksOut, Unknown };

/// How the bytes that a request names lie to \p Entry, an entry of the same object.
Overlap overlap(const Mapping &Entry, const ir::Pointer &At, const Expr &Bytes,
                const Comparer &Order);

/// The state at one point of the program. Entries with no references are absent.
struct Mappings {
  std::vector<Mapping> Entries;
  /// Objects of which it is no longer known what is mapped.
  llvm::SmallDenseSet<const ir::Object *, 2> Lost;

  const Mapping *find(const Mapping &Like) const;
  void dropUnreferenced();
  void rewriteCells(llvm::function_ref<Expr(const Expr &)> Rewrite);
  /// Each cell is Combine(Left's, Right's); an absent entry's cells are zero.
  static Mappings merge(const Mappings &Left, const Mappings &Right,
                        llvm::function_ref<Expr(const Expr &, const Expr &)> Combine);

  /// Makes the entries for all the pieces of a range stand for the piece of one trip.
  void enterLoop(const ir::Loop &Repeated);
  /// The reverse, for entries whose place varies with the loop.
  void leaveLoop(const ir::Loop &Repeated, const Comparer &Order);
};

} // namespace offload::residency
