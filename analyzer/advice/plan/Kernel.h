//===- Kernel.h - A loop as one launch ------------------------------------===//
//
// Plain data, which holds for every call and every input. It says what each
// thread must have to itself, and not how any language spells that.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/placement/Placement.h"

namespace offload::advice::plan {

namespace placement = residency::placement;
using placement::StatementId;

/// Why a loop stays on the host.
struct Refusal {
  Remark Reason;
  std::string WouldChange;
};

/// What becomes of a variable from outside the loop.
enum class Sharing : uint8_t {
  ReadOnly,
  Mapped,    ///< An array on the device.
  Counter,   ///< Of a loop whose trips become threads.
  Private,   ///< Each thread has one, with no value at first.
  Copied,    ///< Each thread has one, with the host's value at first.
  Last,      ///< Private, and the last trip's value comes back.
  Reduction, ///< The threads' parts are combined into it.
  Extreme,   ///< Part of the loop's ArgExtreme.
  Alias,     ///< Another name for a variable that the loop writes.
  Member,    ///< Of a record that is Copied.
  Stepped,   ///< It moves by the same step on every trip, so each computes it from the counter.
  Scratch,   ///< A private array that is too large for a stack. Each thread has a part of a block.
};

struct Variable {
  const ir::Named *Name = nullptr;
  Sharing Role = Sharing::ReadOnly;
  ir::Op Reduces = ir::Op::None;
  const ir::Named *SameAs = nullptr; ///< For an Alias.
  Expr Step;                         ///< For a Stepped one: in words, and in elements.
  std::optional<Expr> Count; ///< In words: the elements of a Scratch array that is not declared.
  bool IsUsedAfter = false;  ///< For a Stepped one.

  /// Whether each thread writes a copy of its own.
  bool isPrivate() const { return Role == Sharing::Private || Role == Sharing::Counter; }
};

struct Reordering;

struct Kernel {
  StatementId Loop;
  unsigned ThreadLoops = 1;     ///< This many loops, from the outermost on, become threads.
  unsigned GroupSize = 0;       ///< The threads of a group, or 0 for the compiler's choice.
  unsigned Groups = 0;          ///< At most this many, or 0 for the compiler's choice.
  int64_t ScratchBytes = 0;     ///< What the blocks for its Scratch arrays may take.
  bool UsesLanes = true;        ///< Its trips may also run in step, as the lanes of a vector.
  bool RestoresCounter = false; ///< Later code reads the counter.
  /// If set, its statements run in this order, perhaps in several launches.
  std::shared_ptr<const Reordering> Order;
  /// If there are any, each trip of ThreadLoops goes to a group, whose threads share these loops.
  std::vector<Kernel> Inner;
  std::vector<Variable> Variables;
  ir::Op CallReduces = ir::Op::None; ///< How the result of an algorithm is put together.
  std::vector<unsigned> Atomic;      ///< The statements that update elements which trips share.
  std::vector<const ir::SourceFunction *> Callees;
  /// The bytes of each array on a thread's stack, by its declaration.
  std::map<std::pair<llvm::StringRef, unsigned>, int64_t> Stack;

  /// The host's teams of threads that it is reached in. Each must be left with one thread.
  std::vector<StatementId> Teams;
  /// It is reached in a team that stays, so one of its threads launches. That is a team whose code
  /// counts on its threads, or one of a caller who is not seen.
  bool IsInTeam = false;
  /// Another build offloads it, or a loop in or around it, and must keep its own directives.
  bool HasForeignPort = false;

  placement::KernelUse Data;
  std::vector<Remark> Assumptions;

  const ir::DeviceCode &code() const { return Loop->Loop->Code; }
  /// The statements of ThreadLoops, outermost first.
  std::vector<unsigned> threadLoops() const {
    std::vector<unsigned> Levels;
    for (unsigned Index = Loop.Index; Levels.size() < ThreadLoops; ++Index)
      if (Levels.empty() || (*Loop.Fn)[Index].Kind == ir::SourceKind::Loop)
        Levels.push_back(Index);
    return Levels;
  }
  int64_t stackBytes() const { return llvm::sum_of(llvm::make_second_range(Stack), int64_t{0}); }
  /// Null unless the loop uses \p Name and it is declared outside.
  const Variable *variableNamed(llvm::StringRef Name) const {
    const auto Found =
        llvm::find_if(Variables, [&](const Variable &Own) { return Own.Name->Text == Name; });
    return Found == Variables.end() ? nullptr : &*Found;
  }
};

/// Neighbouring kernels over the same trips, as one launch in which each thread does its trip of
/// one after another.
struct Fusion {
  placement::StatementRange Over; ///< Each of its statements is a kernel, or an `if` around one.
  std::vector<const Kernel *> Parts;
};

/// All that a rewrite prints.
struct Port {
  std::vector<const Kernel *> Kernels;
  std::vector<Fusion> Fused;
  placement::Placement Data;
  /// Conditions for the preprocessor. A build in which one fails has code that was not analysed.
  std::vector<std::string> Requires;
  /// If set, the file of this function asks the runtime to keep freed device memory for reuse.
  const ir::SourceFunction *PoolsMemory = nullptr;
};

inline std::string quoted(llvm::StringRef Name) { return "'" + Name.str() + "'"; }

} // namespace offload::advice::plan
