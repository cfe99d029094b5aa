//===- Evaluator.h - The walk over one root's code ------------------------===//
//
// Running a statement appends its effects to the block being built, updates
// the memory, and returns the condition under which control falls through.
//
// The files of walk/ implement this class, one kind of construct each.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Arithmetic.h"
#include "analyzer/evaluate/Facts.h"
#include "analyzer/evaluate/Memory.h"
#include "analyzer/evaluate/Overlaps.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

#include <set>

namespace offload::evaluate {

/// What an earlier walk found out too late.
struct RetryState {
  llvm::StringSet<> Arrays; ///< Objects that were used as *p before they were as p[i].
  bool MayAssume = true;    ///< Else an assumption was made against a size that was bound later.
};

class Evaluator {
public:
  Evaluator(const program::Program &Linked, const Inputs &Given, const Interfaces &Callees,
            const Inlining &Affordable, RetryState &Retry, Evaluation &Result);
  /// False if it learned something that calls for another walk.
  bool run();

private:
  friend class LoopWalk;
  using Flow = Expr; ///< The condition under which control falls through.
  using Arm = llvm::function_ref<Flow()>;

  struct Frame {
    const program::Definition *Running;
    /// A register's value, or the address of any other local.
    std::vector<std::optional<Value>> Locals;
    Time Entered;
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
  /// An entry in the table of getopt_long.
  struct LongOption {
    Expr Code;
    bool TakesValue;
  };

  Facts facts() { return {Tree.Sizes, Retry.MayAssume ? &Tree.Conditions : nullptr}; }
  /// Outside loops and regions, an integer that data chooses at a join may well be a size.
  bool joinsMakeSizes() const { return Regions.empty() && Mem.Open.empty(); }

  // walk/Root.cpp
  std::vector<Value> rootArguments();
  Value pointerArgument(const ir::Variable &Parameter, const Interface::Source &Source);
  Value programArguments(const ir::Variable &Parameter);
  void listRegionsUnknown();
  void markEscapes(const std::optional<Value> &Returned);
  void completeInterface();
  void listResults(size_t Mark, Time Entered, const std::optional<Value> &Returned);
  // walk/Statements.cpp
  Flow run(llvm::ArrayRef<ir::Stmt> Body);
  Flow run(const ir::Stmt &Subject);
  Flow into(ir::Block &Target, const Expr &Guard, Arm Body);
  Flow ifStatement(const ir::Stmt &Subject);
  Expr decide(const Expr &Condition);
  Flow fork(const Expr &Condition, Arm Then, Arm Else);
  Flow block(const ir::Stmt &Subject);
  Flow leave(size_t To);
  Flow region(const ir::Stmt &Subject);
  std::vector<ir::ScalarResult> resultsSince(size_t Mark, Time Start);
  template <class T> void emit(T &&Effect) { Out->push_back({Here, std::forward<T>(Effect)}); }
  Location where(const Location &Own) const { return Own ? Own : Here; }
  // walk/Values.cpp
  Value evaluate(const ir::Value &Subject);
  Value operation(const ir::Value &Subject);
  Value unknown(ir::Type Ty, const llvm::Twine &Name);
  void requireFits(const Expr &Number, ir::Type Ty);
  Expr heldIn(ir::Type Ty, const Expr &Number, bool Check);
  const Remark *origin(const Location &Where, llvm::StringRef Text);
  void noteConstant(llvm::StringRef Name, const Value &Constant);
  // walk/Pointers.cpp
  Value member(const ir::Value &Subject);
  Value decay(const ir::Value &Subject);
  Value index(const ir::Value &Subject);
  void makeArray(MemoryObject &Subject);
  Expr isNotNull(const Expr &Pointer);
  Expr bytesBetween(const Place &First, const Place &Last, int64_t ElementBytes);
  std::optional<Expr> comparePointers(const Computation &Asked, int64_t ElementBytes);
  // walk/Variables.cpp
  Frame &frame() { return Frames.back(); }
  const ir::Variable &variable(int64_t Local) { return frame().Running->Code->Locals[Local]; }
  Value local(int64_t Index);
  void declare(int64_t Index, std::optional<Expr> Bytes);
  void setLocal(int64_t Index, Value New);
  MemoryObject &global(llvm::StringRef Key, const ir::Unit &From);
  void initialise(MemoryObject &Made, const program::Variable &Known);
  MemoryObject &constantObject(llvm::StringRef Key, bool IsText);
  Value named(Value New, ir::Type Ty, llvm::function_ref<std::vector<std::string>()> Spellings,
              Naming::Assignment How);
  void nameAfter(MemoryObject &Pointee, llvm::StringRef Holder, size_t Depth);
  // walk/Accesses.cpp
  Value load(const ir::Value &Subject);
  void assign(const ir::Stmt &Subject);
  llvm::SmallVector<Target, 1> resolve(const Value &Pointer, llvm::StringRef Slot = {});
  void forEachTarget(const Value &Pointer, llvm::StringRef Slot,
                     llvm::function_ref<void(const Place &)> Visit);
  void access(const Place &At, const Expr &Bytes, ir::Type Ty, bool Write,
              const Expr &Content = {});
  void store(const Place &At, ir::Type Ty, Value New);
  void escape(const Value &Pointer);
  // walk/Intrinsics.cpp
  void copy(const ir::Stmt &Subject);
  void copyBetween(const Place &To, const Place &From, const Expr &Bytes, const ir::Stmt &Subject);
  void accessCopied(const Place &To, const Place &From, const Expr &Bytes, const ir::Stmt &Subject);
  void fill(const ir::Stmt &Subject);
  void allocate(const ir::Stmt &Subject);
  void release(const ir::Stmt &Subject);
  void map(const ir::Stmt &Subject);
  void input(const Value &Pointer, ir::Type Ty);
  llvm::MapVector<MemoryObject *, bool> reachable(llvm::ArrayRef<Value> Arguments,
                                                  uint64_t ReadOnly, bool Deep);
  void opaque(ir::Opaque Made, llvm::ArrayRef<Value> Arguments, uint64_t ReadOnly);
  void forgetGlobals(bool StaticsToo);
  void obstructRegions(ir::Obstacle Kind, const llvm::Twine &Reason);
  // walk/Calls.cpp
  Flow call(const ir::Stmt &Subject);
  Flow callFunction(const ir::Stmt &Subject, llvm::StringRef Key, const ir::Unit &From,
                    llvm::ArrayRef<Value> Arguments, std::optional<Value> &Returned);
  bool mayHideDevice(const ir::Stmt &Subject) const;
  llvm::StringRef overrider(const ir::Stmt &Subject, const Value &Object);
  Flow inlineCall(const program::Definition &Callee, llvm::ArrayRef<Value> Arguments,
                  std::optional<Value> &Returned);
  void callWithoutBody(const ir::Stmt &Subject, llvm::StringRef Name,
                       llvm::ArrayRef<Value> Arguments, std::optional<Value> &Returned);
  void notFollowed(const ir::Stmt &Subject, ir::Obstacle Why, const llvm::Twine &Reason,
                   llvm::ArrayRef<Value> Arguments, bool HidesDevice);
  ir::Call describeCall(const program::Definition &Callee, llvm::ArrayRef<Value> Arguments);
  // walk/Arguments.cpp
  void textCall(const ir::Stmt &Subject);
  std::optional<llvm::StringRef> textAt(const Value &Pointer);
  std::optional<Value> computeText(const ir::Stmt &Subject, llvm::ArrayRef<Value> Arguments);
  std::optional<Value> parseNumber(llvm::StringRef &Text, ir::Type Ty, int Base);
  std::optional<Value> scanText(llvm::StringRef Text, llvm::StringRef Format,
                                llvm::ArrayRef<Value> Places);
  std::optional<LongOption> findLongOption(const Value &Table, llvm::StringRef Name);
  int64_t moveOperandsLast(const Value &Table);
  std::optional<Value> nextOption(llvm::ArrayRef<Value> Arguments, bool Long);
  std::optional<Flow> unrollOverArguments(const ir::Stmt &Subject);
  // walk/Loops.cpp
  Flow loop(const ir::Stmt &Subject);
  std::vector<Value> localsInReachOf(const ir::Stmt &Subject);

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

  std::vector<Frame> Frames;
  std::vector<Label> Labels;
  std::vector<Exit> Exits;
  std::vector<Expr> Guards;          ///< The conditions that hold on the present path.
  std::vector<size_t> LoopMarks;     ///< The trail's mark at the head of each open loop.
  std::vector<ir::Region *> Regions; ///< Those that are open.
  ir::Block *Out;
  Location Here; ///< The last place in the user's code.
  uint64_t Steps = 0;
  unsigned Landmarks = 0; ///< Regions and copies so far.
  bool InKernel = false, InAtomic = false, InLoopTest = false;
  bool Unrolling = false; ///< In or just after a loop over --argv, whose region is then dropped.
  /// Unseen code has run, so a global may have lost its first value.
  bool GlobalsForgotten = false;
  bool WalkAgain = false; ///< Learned has grown.

  llvm::MapVector<const void *, MemoryObject *> Globals;
  llvm::DenseMap<std::pair<const void *, const char *>, MemoryObject *> Constants;
  llvm::DenseMap<Expr, Expr> Strays;     ///< An address for each pointer that was not followed.
  llvm::DenseMap<Expr, Expr> RangeBytes; ///< By the difference of two objects' addresses.
  std::deque<Remark> Origins;
  /// Local arrays whose address unseen code was given, and may have kept.
  llvm::SmallSetVector<const ir::Object *, 4> Disclosed;
  /// The members of locals that each loop was found to change, so that it is not found again.
  struct Changing {
    int64_t Local, Offset;
    llvm::StringRef Slot;
    ir::Type Ty;
    const PathElement *Path;
  };
  std::unordered_map<const ir::Stmt *, std::vector<Changing>> ChangedByLoop;
  /// Likewise of objects that are older than the outermost open loop, for as long as it is open.
  /// Without this, each level of a nest would double the walks.
  std::unordered_map<const ir::Stmt *, std::vector<std::pair<Place, ir::Type>>> ChangedInNest;
  std::optional<Expr> ArgumentCount;
  std::set<int64_t> SkippedWords; ///< The positions in argv of the operands that getopt has passed.
};

} // namespace offload::evaluate
