//===- Effects.h - What one call of a function does -----------------------===//
//
// The evaluator makes this tree by inlining every callee and replacing
// variables with their values. What is left is structured control flow over
// accesses, arithmetic and copies. There are no jumps: what follows an
// `if (c) continue;` stands in a Branch on !c.
//
// An expression that varies with a loop (Expr::loops) through anything but its
// Counter depends on data. One that varies with no loop of a region is a
// parameter of that region, whatever it is made of.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Annotations.h"
#include "analyzer/symbolic/Bindings.h"

#include <deque>
#include <variant>

namespace offload::ir {

/// A piece of memory. Different objects are taken not to overlap.
struct Object {
  enum class Storage : uint8_t {
    Local,
    Global,
    Heap,
    Foreign, ///< Reached through a pointer from outside; that it overlaps nothing is assumed.
    Rows,    ///< All that a table of pointers points to; Pointer::Row says which of them.
  };

  unsigned Id = 0;
  Storage Kind = Storage::Local;
  std::string Name; ///< An expression for its first element's address: "a", "grid->u", "a[]".
  Space AddressSpace = Space::Host;
  Location Declared;
  std::optional<Expr> Bytes; ///< Its extent, where known; of one row for Rows.
  int64_t ElementBytes = 0;  ///< Of the innermost elements it is indexed by; 0 if it is not.
  std::vector<Expr> Strides; ///< Byte strides of its outer dimensions, where types give them.
  /// The least stride of a subscript that no row's type confines, as p[k] is for p = &a[0][0].
  int64_t FlatStride = INT64_MAX;
  const Object *Table = nullptr; ///< For Rows.
  bool Escapes = false;          ///< It can be seen after the root function returns.
  /// Its address is where code or pointers that were not followed can find it.
  bool Exposed = false;
  bool Constant = false;
  bool Registered = false;       ///< The host allocated it, and a runtime has pinned it since.
  bool InContainer = false;      ///< Name is a library container that holds it, not its address.
  bool Restrict = false;         ///< The program itself promises that it overlaps nothing.
  bool ResidentOnDevice = false; ///< A global with a device copy for the program's whole life.
  bool PerThread = false;        ///< Each thread of a team may have one of its own.
};

struct Pointer {
  const Object *Target = nullptr;
  /// For Rows, the byte offset of the pointer in each table on the way. Rows with different
  /// subscripts are taken not to overlap.
  llvm::SmallVector<Expr, 0> Row;
  Expr Offset; ///< In bytes.
};

struct Node;
using Block = std::vector<Node>;

/// Touches the bytes [At.Offset, At.Offset + Bytes). Local scalars have none, unless mapped.
struct Access {
  Pointer At;
  Expr Bytes; ///< A constant, except for block copies and fills. If not positive, no access.
  Type Ty;
  bool Write = false;
  /// Not an array's element but p->n, *sum or a global: it would travel as a kernel argument or
  /// result. Region::Results and Loop::Carried account for it, so footprints and dependences
  /// skip it.
  bool Scalar = false;
  bool Atomic = false;
  bool Restrict = false; ///< Made in a call on the device that has its array as `restrict`.
  bool Bulk = false; ///< One end of a block copy or fill, which a device's runtime may carry out.
  /// Set on both halves of `a[k] = a[k] op x` when the old value has no other use.
  Op Update = Op::None;
  Expr Value; ///< What is read or written; 0 for a block.
};

/// One operation of the source. A compiler does those with equal Results once, and outside every
/// loop that Result does not vary with.
struct Work {
  Op Opcode = Op::None;
  Type Ty;                  ///< Of the operands.
  llvm::StringRef Function; ///< For Math: "sqrt", for every precision.
  llvm::SmallVector<Expr, 2> Operands;
  Expr Result;
};

enum class CarriedKind : uint8_t {
  Induction,   ///< Has a closed form, which stands in its place.
  Private,     ///< Each trip writes it before reading it.
  Reduction,   ///< Only accumulated into.
  Conditional, ///< Never read, written on some trips, and used afterwards.
  Recurrence,  ///< A trip reads what an earlier one may have written.
};

/// A scalar that is declared outside a loop and written in it.
struct CarriedScalar {
  CarriedKind Kind = CarriedKind::Private;
  std::string Name;
  Type Ty;
  Op Reduces = Op::None;
  Location Read, Written;
  bool LiveAfter = false;
  unsigned Liveness = 0; ///< The evaluator's handle on LiveAfter.
  Expr Head, Next;       ///< Its value at the start of a trip (a Data symbol), and at the end.
  Pointer At;
  std::optional<Expr> First; ///< Head on the first trip, for a Recurrence of integers.
};

/// Runs Body for each Counter in [Begin, End); not at all if End <= Begin. A loop that steps by
/// one keeps the source's counter, and any other counts its trips from 0.
struct Loop {
  Expr Counter;
  unsigned Depth = 0; ///< Its bit in Expr::loops.
  Expr Begin, End;    ///< Where nothing limits the loop, End is a Trips symbol.
  bool Descending = false;
  std::optional<Remark> StopsEarly; ///< Data may end it sooner, even before the first trip.
  /// The program says that its trips are independent: a kernel's index, or `omp parallel for`.
  bool DeclaredParallel = false;
  std::optional<Expr> GroupSize; ///< Work-items in a group along this index, where prescribed.
  std::optional<Expr> Groups;    ///< That share its trips, where prescribed; each takes turns.
  const Concurrency *Threads = nullptr; ///< Null unless a conflict between trips is a data race.
  std::vector<CarriedScalar> Carried;
  Block Body;
};

struct Branch {
  Expr Condition;
  Block Then, Else;
};

/// A scalar that outlives a region and is written in it.
struct ScalarResult {
  std::string Name;
  int64_t Bytes = 0;
  bool Live = false;     ///< Something may read it afterwards.
  unsigned Liveness = 0; ///< The evaluator's handle on Live.
  Pointer At;
};

/// One execution of a marked region. Its outermost loop, if it has one, is the first Loop in Body.
/// A kernel's index space is a nest of DeclaredParallel loops, the fastest index innermost. The
/// maps of a kernel's own construct stand first and last in Body.
struct Region {
  const RegionMark *Mark = nullptr;
  Expr OnDevice;   ///< The condition under which the program as written runs it on a device.
  Expr GroupBytes; ///< The dynamic group memory that the launch asks for.
  std::vector<ScalarResult> Results;
  std::map<std::string, Binding> Constants; ///< Named constants in the tests of its loops.
  Block Body;
};

/// An inlined call whose callee has regions or copies. Other calls leave no trace of their own.
struct Call {
  struct Argument {
    Expr Size;  ///< A symbol of the callee's own tree.
    Expr Value; ///< In this tree.
    Remark Origin;
  };

  std::string Callee; ///< Its key.
  std::vector<Argument> Sizes;
  bool Overlaps = false; ///< Objects that the callee's own tree keeps apart are one here.
  uint64_t Targets = 0;  ///< A hash of the functions and extents that its pointers lead to.
  Block Body;
};

/// Something that was not followed, or that a device cannot do. With no objects and not
/// Unbounded, it leaves the byte figures as they are.
struct Opaque {
  Obstacle Kind = Obstacle::Unsupported;
  std::string Reason; ///< For the user: "calls 'relax', which has no body here".
  std::vector<const Object *> Reads, Writes; ///< Any part of these may be touched.
  bool Unbounded = false;                    ///< So may memory that is not listed.
  bool HidesDevice = false; ///< A callee that was not inlined may copy data or launch kernels.
  std::vector<Expr> Arguments;
};

/// The object starts to exist, with no defined contents. Inside a loop, each trip has its own.
struct Alloc {
  const Object *Target = nullptr;
};

struct Free {
  const Object *Target = nullptr;
  Deallocator By = Deallocator::Any;
};

/// A copy call between two allocations, at least one of them on a device.
struct Transfer {
  Pointer To, From;
  Expr Bytes;
  Direction Way = Direction::ToDevice; ///< Never BySpaces or OnHost.
};

/// Node::Where is the directive, or the accessor's or buffer's declaration.
struct Map {
  const MapRequest *Request = nullptr;
  Pointer At; ///< Without a Target if the pointer was not followed.
  Expr Bytes;
  std::vector<Expr> Sizes; ///< Values that an edit may name; see MapWording::Sizes.
};

/// A barrier between work-items.
struct Sync {
  SyncScope Scope = SyncScope::Group;
};

/// Queue starts to exist. It differs from every constant and every other queue that is made here;
/// any other name for a queue may stand for any of them. Inside a loop, each trip has its own.
struct NewQueue {
  Expr Queue;
  QueueKind Kind = QueueKind::Independent;
};

/// What Waiter does from here on comes after all that Awaited has been given so far, and after all
/// that Awaited has waited for.
struct Wait {
  std::optional<Expr> Waiter;  ///< Nothing for the host.
  std::optional<Expr> Awaited; ///< Nothing for every queue.
  WaitKind Kind = WaitKind::Explicit;
};

/// Moves managed memory ahead of its use. With BySpaces, it only advises where to keep it.
struct Prefetch {
  Pointer At;
  Expr Bytes;
  Direction Way = Direction::ToDevice;
};

/// How a node runs that the host does not wait for: after the earlier commands of Queue, and after
/// all that the host has done so far.
struct Command {
  Expr Queue;
  /// The host does wait for a copy if its end of it is not pinned: until the values are staged, or
  /// have arrived.
  bool StagesPageable = false;
};

/// Integers are mathematical here, so figures hold only if Value stays within its C type.
struct Fits {
  Expr Value;
  Type Ty;
};

struct Function;

/// A source statement in one inlined call. Site 0 is the call of the tree's own function.
struct Site {
  unsigned Caller = 0; ///< The site that makes the call.
  const Function *Code = nullptr;
  unsigned Statement = 0; ///< As in Stmt::Statement.
};

struct Node {
  template <class T>
  Node(Location Where, T &&Access) : Where(Where), Data(std::forward<T>(Access)) {}
  Node(const Node &) = default;
  Node &operator=(const Node &) = default;
  // LLVM's containers do not promise this, and a growing Block would copy whole subtrees.
  Node(Node &&) noexcept = default;
  Node &operator=(Node &&) noexcept = default;

  Location Where;    ///< In the user's code: the call, for what happens inside a library.
  unsigned Site = 0; ///< Indexes EffectTree::Sites, in the trees that record them.
  std::variant<Access, Work, Loop, Branch, Region, Call, Opaque, Alloc, Free, Transfer, Map, Sync,
               NewQueue, Wait, Prefetch, Fits>
      Data;
  /// Only on a Region, a Transfer, a Map, a Prefetch, an Alloc, a Free, an Access or an Opaque
  /// outside regions. It holds for all that is inside a Region.
  std::optional<Command> Queued;

  template <class T> const T *as() const { return std::get_if<T>(&Data); }
  template <class T> T *as() { return std::get_if<T>(&Data); }
};

/// Calls the one of \p Cases that takes \p Subject's kind of node. It does not compile unless every
/// kind has a case, so a new kind cannot be skipped in silence.
template <class NodeT, class... CaseTs> decltype(auto) visit(NodeT &Subject, CaseTs &&...Cases) {
  return std::visit(llvm::makeVisitor(std::forward<CaseTs>(Cases)...), Subject.Data);
}

/// Points into the program it was made from, which must outlive it.
struct EffectTree {
  std::string Function; ///< The root's key.
  std::string Name;     ///< Unqualified.
  Location Where;
  bool IsMain = false;
  bool UnifiedMemory = false; ///< The program requires it: maps copy nothing.
  std::deque<Object> Objects;
  std::vector<Site> Sites;
  Block Body;
  std::vector<ScalarResult> Results; ///< Scalars of the caller's that it writes or returns.
  Bindings Sizes;                    ///< From --param and --argv.
  std::vector<Expr> Conditions;      ///< On sizes; the tree is right only where they hold.
};

} // namespace offload::ir
