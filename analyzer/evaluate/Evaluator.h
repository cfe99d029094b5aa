//===- Evaluator.h - The state of the walk over one root's code -----------===//
//
// Running a statement appends its effects to the block being built, updates
// the memory, and returns the condition under which control falls through.
//
// Each class of walk/ handles one kind of construct and keeps what only it needs.
// The constructs nest in one another, so the classes meet here.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/CloserLook.h"
#include "analyzer/evaluate/LikelyCounts.h"
#include "analyzer/evaluate/Overlaps.h"
#include "analyzer/evaluate/walk/Accesses.h"
#include "analyzer/evaluate/walk/Calls.h"
#include "analyzer/evaluate/walk/HostPointers.h"
#include "analyzer/evaluate/walk/Intrinsics.h"
#include "analyzer/evaluate/walk/Pointers.h"
#include "analyzer/evaluate/walk/Queues.h"
#include "analyzer/evaluate/walk/StartUp.h"
#include "analyzer/evaluate/walk/Statements.h"
#include "analyzer/evaluate/walk/UnseenCode.h"
#include "analyzer/evaluate/walk/Values.h"
#include "analyzer/evaluate/walk/Variables.h"
#include "analyzer/symbolic/Prover.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace offload::evaluate {

class LoopWalk;
class ProofMode;
class SiteRecorder;

/// What an earlier walk found out too late.
struct RetryState {
  llvm::StringSet<> Arrays; ///< Objects that were used as *p before they were as p[i].
  bool MayAssume = true;    ///< Else an assumption was made against a size that was bound later.
  std::optional<Remark> NeededFile; ///< The name of one that is absent, and stopped the program.
  LoopPlaces Unrolled;              ///< To be walked trip by trip: see CloserLook.h.
  LoopPlaces NotUnrolled; ///< Those of them that numbers did not settle. The walk is then void.
};

struct Frame {
  const program::Definition *Running;
  /// A register's value, or the address of any other local.
  std::vector<std::optional<Value>> Locals;
  Time Entered;
  uint64_t StepsBefore = 0;
  uint64_t Calls = 0; ///< A hash of the calls that lead here.
};

/// A block that exits may name.
struct Label {
  int64_t Number;
  size_t Frame;         ///< How many frames were open.
  size_t Mark;          ///< Of the trail, at its start.
  const ir::Stmt *Last; ///< If this is a loop, an exit to the label is its `break`.
};

/// A path that has left for the end of a block.
struct Exit {
  static constexpr size_t Halt = SIZE_MAX;
  size_t To; ///< In Labels, or Halt.
  std::vector<Expr> Guards;
  Changes Changed; ///< Since its block began, or the loop between if there is one.
  Location Where;
};

/// What loops were found to change, so that a later walk of the same loop starts with it.
struct LoopMemo {
  struct Changing {
    int64_t Local, Offset;
    llvm::StringRef Slot;
    ir::Type Ty;
    const PathElement *Path;
  };
  /// The members of locals.
  std::unordered_map<const ir::Stmt *, std::vector<Changing>> ChangedByLoop;
  /// Objects that are older than the outermost open loop, for as long as it is open. Without this,
  /// each level of a nest would double the walks.
  std::unordered_map<const ir::Stmt *, std::vector<std::pair<Place, ir::Type>>> ChangedInNest;
  /// The pointers that go from object to object, for as long. See LoopWalk::keyOfPointer.
  llvm::DenseSet<uint64_t> LostInNest;
  LoopWalk *Innermost = nullptr; ///< Of the loops whose bodies are being walked.
};

class Evaluator {
public:
  Evaluator(const program::Program &Linked, const Inputs &Given, const Interfaces &Callees,
            const Inlining &Affordable, RetryState &Retry, Evaluation &Result);

  Prover facts() {
    return {Tree.Sizes, Retry.MayAssume ? &Tree.Conditions : nullptr, Proof != nullptr};
  }
  /// Outside loops and regions, an integer that data chooses at a join may well be a size.
  bool joinsMakeSizes() const { return Regions.empty() && Mem.Open.empty(); }
  /// Only a whole program has a forecast, and a proof takes no guess.
  bool guessesCounts() const { return Tree.IsMain && !Proof && !InKernel; }
  Frame &frame() { return Frames.back(); }
  const ir::Variable &variable(int64_t Local) { return frame().Running->Code->Locals[Local]; }
  Location where(const Location &Own) const { return Own ? Own : Here; }
  template <class T> void emit(T &&Effect) { emitAt(Here, std::forward<T>(Effect)); }
  template <class T> void emitAt(const Location &Where, T &&Effect) {
    Out->emplace_back(Where, std::forward<T>(Effect)).Site = Site;
  }
  /// Runs \p Body with its effects going to \p Target, on a path where \p Guard holds.
  Flow into(ir::Block &Target, const Expr &Guard, Arm Body);

  const program::Program &Linked;
  const Inputs &Given;
  const Interfaces &Callees;
  const Inlining &Affordable;
  RetryState &Retry;
  Evaluation &Result;
  ir::EffectTree &Tree;

  Symbols Names;
  ObjectTable Objects;
  Naming Namer;
  Memory Mem;
  Arithmetic Maths;
  Overlaps Shared{Objects};
  LoopMemo Loops;
  LikelyCounts Likely;

  // Where the walk stands.
  std::vector<Frame> Frames;
  std::vector<Label> Labels;
  std::vector<Exit> Exits;
  std::vector<Expr> Guards;          ///< The conditions that hold on the present path.
  std::vector<size_t> LoopMarks;     ///< The trail's mark at the head of each open loop.
  std::vector<ir::Region *> Regions; ///< Those that are open.
  ir::Block *Out;
  Location Here;                 ///< The last place in the user's code.
  SiteRecorder *Sites = nullptr; ///< Only while a trace is made.
  unsigned Site = 0;
  ProofMode *Proof = nullptr; ///< Only while an edit is to rest on the walk.
  uint64_t Steps = 0;
  unsigned Landmarks = 0; ///< Regions and copies so far.
  bool InKernel = false, InAtomic = false, InLoopTest = false;
  /// The arrays that the open calls on the device have as `restrict` parameters.
  llvm::SmallVector<const ir::Object *, 4> Restricted;
  bool Interpreted = false; ///< The last loop left no Loop node, so its region is to be dropped.
  bool WalkAgain = false;   ///< Retry has grown.

  StatementWalk Statements{*this};
  ValueWalk Values{*this};
  PointerWalk Pointers{*this};
  VariableWalk Variables{*this};
  AccessWalk Accesses{*this};
  IntrinsicWalk Intrinsics{*this};
  QueueWalk Queues{*this};
  HostPointers Captures{*this};
  CallWalk Calls{*this};
  UnseenCode Unseen{*this};
  StartUpWalk StartUp{*this};
};

/// Walks the root's function and completes its tree. False if the walk learned something that calls
/// for another.
bool walkRoot(Evaluator &Walk);
/// Walks a Loop or a ParallelFor.
Flow walkLoop(Evaluator &Walk, const ir::Stmt &Subject);

} // namespace offload::evaluate
