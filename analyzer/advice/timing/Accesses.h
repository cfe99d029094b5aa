//===- Accesses.h - The loads, stores and atomics of a launch -------------===//

#pragma once

#include "analyzer/advice/timing/DataDependence.h"
#include "analyzer/advice/timing/Values.h"

namespace offload::advice {

/// Appends accesses to a Code, each outside the loops that a compiler could move it out of.
class Accesses {
public:
  Accesses(const Launch &Subject, LoopMask Nest, Code &Out, Values &Numbered, Formulas &Table)
      : Subject(Subject), Nest(Nest), Out(Out), Numbered(Numbered), Table(Table) {}

  void enter(const ir::Loop &Source, const TripCount &Trips);
  void leave() { Loops.pop_back(); }
  /// Whether the stores of the current loop are simple enough to be vectorised.
  bool allowsVectors() const { return Loops.back().AllowsVectors; }

  /// Each thread has its own \p Target.
  void notePrivate(const ir::Object *Target) { Private.insert(Target); }
  void add(const ir::Access &Touch, const Location &Where);

private:
  struct Level {
    const ir::Loop *Source = nullptr;
    LoopMask Moves = 0, Scatters = 0; ///< The loops with which its start changes, and by data.
    bool AllowsVectors = true;
    /// What it stores to, at any depth, with the offsets that it moves.
    llvm::DenseMap<const ir::Object *, llvm::SmallDenseSet<Expr, 2>> Stored{};
  };

  unsigned arrayOf(const ir::Object &Target);
  bool mayOverlap(const ir::Object &One, const ir::Object &Other) const;
  LoopMask pinnedIn(const ir::Access &Touch) const;
  bool isInRegisters(const ir::Access &Touch) const;
  Expr openPieces(const Expr &Bytes, const Location &Where);
  void placeAccess(CodeInstruction &Made, const Expr &Offset);
  void notePeriods(const Expr &Offset);
  void linkAccess(const ir::Access &Touch, unsigned Index, LoopMask Pinned);

  const Launch &Subject;
  LoopMask Nest;
  Code &Out;
  Values &Numbered;
  Formulas &Table;
  std::vector<Level> Loops;
  llvm::DenseMap<const ir::Object *, unsigned> ArrayIndex;
  llvm::DenseSet<const ir::Object *> Private;
  std::map<std::pair<const ir::Object *, Expr>, unsigned> Loaded;
};

} // namespace offload::advice
