//===- Accesses.h - The loads, stores and atomics of a launch -------------===//

#pragma once

#include "analyzer/advice/timing/DataDependence.h"
#include "analyzer/advice/timing/Storage.h"
#include "analyzer/advice/timing/Values.h"

namespace offload::advice {

/// Appends accesses to a Code, each outside the loops that a compiler could move it out of.
class Accesses {
public:
  Accesses(const Launch &Subject, LoopMask Nest, Code &Out, Values &Numbered,
           const FactTable &Facts, Formulas &Table)
      : Subject(Subject), Nest(Nest), Out(Out), Numbered(Numbered), Facts(Facts), Table(Table),
        Placed(Subject, Nest, Facts),
        WidestAccess(
            std::max<int64_t>(1, std::llround(Facts[FactKind::WidestAccess].Number.Value))) {}

  void enter(const ir::Loop &Source, const TripCount &Trips);
  void leave() { Loops.pop_back(); }
  /// Whether the stores of the current loop are simple enough to be vectorised.
  bool allowsVectors() const { return Loops.back().AllowsVectors; }

  void add(const ir::Access &Touch, const Location &Where);
  /// Of the arrays that unrolling keeps in registers, the most that are in use at once.
  double mostBytesInRegisters() const;

private:
  struct Level {
    const ir::Loop *Source = nullptr;
    LoopMask Moves = 0, Scatters = 0; ///< The loops with which its start changes, and by data.
    bool AllowsVectors = true, HasBarrier = false;
    /// One access for each object that it touches, at any depth.
    llvm::DenseMap<const ir::Object *, const ir::Access *> Touched{};
    /// What it stores to, with the offsets that it moves.
    llvm::DenseMap<const ir::Object *, llvm::SmallDenseSet<Expr, 2>> Stored{};
  };

  /// When an array in registers is in use, counted in accesses to such arrays.
  struct LiveRange {
    unsigned First = 0, Last = 0;
    bool HoldsValues = false; ///< Else it has only constants, which are folded.
  };

  unsigned arrayOf(const ir::Object &Target);
  bool mayOverlap(const ir::Access &One, const ir::Access &Other) const;
  LoopMask pinnedIn(const ir::Access &Touch) const;
  std::optional<unsigned> storeBefore(const ir::Access &Load) const;
  void keepInRegisters(const ir::Access &Touch, const Values::Inputs &Stored);
  unsigned innermostLoop() const; ///< The scope.
  int64_t pieceOf(const ir::Access &Touch) const;
  Expr openPieces(const Expr &Bytes, int64_t Piece, const Location &Where);
  void placeAccess(CodeInstruction &Made, const Expr &Offset);
  void notePicks(CodeInstruction &Made, const Expr &Value);
  void notePeriods(const Expr &Offset);
  void linkAccess(const ir::Access &Touch, unsigned Index, LoopMask Pinned);

  const Launch &Subject;
  LoopMask Nest;
  Code &Out;
  Values &Numbered;
  const FactTable &Facts;
  Formulas &Table;
  ArrayStorage Placed;
  int64_t WidestAccess; ///< In bytes. A longer block is moved in pieces.
  std::vector<Level> Loops;
  llvm::DenseMap<const ir::Object *, unsigned> ArrayIndex;
  llvm::DenseMap<const ir::Object *, std::pair<const ir::Access *, unsigned>> LastStore;
  llvm::DenseMap<const ir::Object *, LiveRange> InRegisters;
  unsigned RegisterAccesses = 0;
  std::map<std::pair<const ir::Object *, Expr>, unsigned> Loaded;
};

} // namespace offload::advice
