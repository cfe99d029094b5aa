//===- LoopWalk.h - One loop, from a walk of its body ---------------------===//
//
// The body is walked for an arbitrary trip. Each scalar that the loop changes
// holds a placeholder at the start; at the end, how it changed gives a closed
// form or a classification, and the placeholders are replaced.
//
// The variables that the loop assigns by name are known beforehand. If the
// walk turns out to have read something else that it later changed, that gets
// a placeholder too and the body is walked again.
//
// What an inner loop turns out to carry, the loops around it mostly carry too, and
// each would walk the inner one once more. So it tells them at once. Their present
// walks are then drafts, which only gather what the next walk is to start with:
// in a draft, no loop that holds others is walked twice.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/Stepping.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

class LoopWalk {
public:
  LoopWalk(Evaluator &Walk, const ir::Stmt &Subject);
  Expr run();

private:
  /// A scalar that a trip may get from the one before.
  struct Carried {
    enum class Form : uint8_t {
      Placeholder, ///< Head; for a pointer, its first value plus Head.
      InTurn,      ///< A pointer that takes turns with others.
      Lost,        ///< A pointer that goes from object to object.
      Element,     ///< Part of an array, which loses its cell.
    };
    Place At;
    ir::Type Ty;
    Form Kind = Form::Placeholder;
    Value First;
    Expr Head;
    Expr Start; ///< What it holds at the start of a trip.
    /// Of a pointer that was known to be Lost before the first walk: where a trip leaves it.
    std::optional<Expr> LeftAt;
  };
  /// A cell from outside the loop, as the loop leaves it.
  struct Written {
    MemoryObject *Object;
    Cell Last;
    bool OnlyOnExit;

    Place place() const { return Last.placeIn(*Object); }
  };

  // Loops.cpp
  void evaluateShape();
  void seed();
  bool carry(const Place &At, ir::Type Ty);
  void install(Carried &Scalar);
  void walkBody();
  bool settle();
  void countSparedWalks(uint64_t Steps, bool IsLast);
  bool isInDraft() const { return Outer && (Outer->IsDraft || Outer->isInDraft()); }
  bool outlastsNest(const Place &At) const;
  void tellOuterLoops(const OpenLoop::Read &Read, bool IsLost) const;
  std::vector<OpenLoop::Read> findMoreCarried();
  uint64_t keyOfPointer(const Place &At) const;
  void lose(Carried &Pointer);
  void noteLeadsTo(const Carried &Lost, const Expr &Target);
  bool reformPointers(bool MayPutOff);
  void markLostPointers();
  void passUsesOutward(Rewriter &Replace);
  Expr leaveLoop();
  Expr raiseExits();
  // LoopTrips.cpp
  void solveUnwrittenVersions();
  void solveLoop();
  void stepOnNumbers(TripCount &Count, const Expr &TestAtStart, const Expr &TestAtEnd);
  Expr steppedSize(const Expr &Number, const llvm::Twine &Name, ir::Type Ty);
  void chooseCounter(const TripCount &Count, const Expr &Tested);
  void noteLikelyTrips(const Expr &Trips, const Expr &Tested);
  Rewriter replacer() const;
  // LoopResults.cpp
  std::vector<Written> writtenCells() const;
  void forgetWrittenMemory();
  void keepCleared();
  void classify(const std::vector<Written> &Cells);
  bool feedsAnother(const Expr &Head, const std::vector<Written> &Cells) const;
  void classifyRecords(const std::vector<Written> &Cells);
  Value valueAfter(const Written &Written, const ir::CarriedScalar &Scalar, const Expr &Trips,
                   Rewriter &Replace, bool RanToEnd);
  void storeResults(const std::vector<Written> &Cells, const Expr &Trips, Rewriter &Replace,
                    bool RanToEnd);
  void recordLiveness();

  /// This loop and those around it.
  LoopMask loopsToHere() const { return ~loopsFrom(Space.Depth + 1); }

  Evaluator &Walk;
  Memory &Mem;
  const ir::Stmt &Subject;
  LoopWalk *const Outer;
  unsigned Walks = 0;
  uint64_t PutOffInside = 0; ///< The steps that were counted for walks that inner loops put off.
  bool HoldsLoops = false;
  /// No further walk is made for the pointers that are lost, or for the scalars that were found.
  bool SparesPointers = false, PutsOff = false;
  bool IsDraft = false; ///< Another walk is to follow the present one.
  TripSpace Space;
  ir::Loop Made;
  llvm::MapVector<CellKey, Carried> Scalars;

  // From the last walk of the body.
  OpenLoop Seen;
  unsigned RecordedBody = 0; ///< See SiteRecorder::leaveBody.
  Expr Test = 1, Again = 1;  ///< As for countTrips.
  bool ReachesEnd = true;
  Changes AtEnd;
  std::vector<Exit> Exits;
  std::vector<Recurrence> Recurrences; ///< One for each of Scalars.
  llvm::DenseMap<Expr, Expr> Solved;   ///< What replaces each placeholder.
  std::optional<Stepped> OnNumbers;
  Expr TripInCounter; ///< The trip's number, in terms of Made.Counter.
};

} // namespace offload::evaluate
