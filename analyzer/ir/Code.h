//===- Code.h - A translation unit, reduced to what the analysis needs ----===//
//
// Each function is lowered alone and nothing is inlined, so a unit depends on
// its own sources only and can be cached.
//
// A place is its address, and a reference is a pointer. Only scalars are
// values: a record is built in place, passed as a pointer to the caller's copy,
// and returned through a pointer that comes before all other arguments.
// Destructors are explicit calls. Values have no effects but their loads, and
// each is evaluated once, so an operator in the source is one operation here.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Annotations.h"

#include <memory>

namespace offload::ir {

enum class ValueKind : uint8_t {
  None,
  Integer,  ///< Number. Text names the macro or enumerator that it came from.
  Real,     ///< The bits of a double in Number.
  String,   ///< The address of the constant Text.
  Local,    ///< The address of local Number.
  Global,   ///< The address of the global whose key is Text.
  Function, ///< The address of the function, or of the class's table, whose key is Text.
  Field, ///< Operand 0 plus Number bytes. Text is the member's name, then any accessor: "n_ n()".
  /// Names state that a library model keeps for the record at operand 0, such as a vector's
  /// size. Text is how users spell it: "size()". It moves with the record and has no address.
  Slot,
  /// The address of an array's first element: operand 0, with operand 1 bytes in elements of
  /// Number bytes.
  Decay,
  Index, ///< Operand 0 plus operand 1 elements of operand 2 bytes each.
  /// From operand 0. For a Slot, any operand 1 is what it holds if unseen code made its record.
  Load,
  Operation, ///< Operator on the operands. Text names a Math function; Number is a pointee's
             ///< size.
  /// As Operation, but not the program's own arithmetic: no work is counted.
  Derived,
  Unknown, ///< Text says why.
};

struct Value {
  ValueKind Kind = ValueKind::None;
  Op Operator = Op::None;
  Type Ty;
  int64_t Number = 0;
  llvm::StringRef Text; ///< Interned.
  Location Where;
  std::vector<Value> Operands;
  /// An Integer whose name a build can give another value, as -DN=8 does under `#ifndef N`.
  bool Configurable = false;

  explicit operator bool() const { return Kind != ValueKind::None; }
};

struct Stmt;
using Stmts = std::vector<Stmt>;

enum class StmtKind : uint8_t {
  Declare,  ///< (bytes) Local Number starts to exist.
  Assign,   ///< (place, value)
  Evaluate, ///< (value) For its loads and work.
  /// (callee, arguments...) For Virtual, the callee is the method as the caller names it, and
  /// argument Number the object.
  Call,
  If, ///< (condition) Body, else Other.
  /// (condition[, group size, groups]) Each trip runs Other, tests, and runs Body. With TestLast,
  /// Body comes first. The last two are for DeclaredParallel, each 0 if it is not prescribed.
  Loop,
  /// (begin, end[, group size]) Body for each value of local Number, the trips independent. One
  /// that holds only another, and has a single trip, leaves no loop in the effect tree.
  ParallelFor,
  Block,  ///< Body, with the label Number.
  Exit,   ///< Leaves the Block labelled Number.
  Abort,  ///< Does not come back. Number is the Obstacle: an error exit or a throw.
  Region, ///< (on device[, bytes of dynamic group memory]) Body, marked by Mark.

  Copy, ///< (to, from, bytes) Number is a Direction. Of is the element type, if known. With a
        ///< null `to`, it only reads.
  Fill, ///< (to, bytes, value)
  /// (bytes[, old]) Number is a Space. With old, the contents carry over, as for realloc.
  Alloc,
  Free, ///< (pointer) Number is a Deallocator.
  Map,  ///< (pointer, bytes, sizes...) by Request.
  Sync, ///< Number is a SyncScope.
  /// Gives a queue that differs from every other. Number is a QueueKind.
  NewQueue,
  /// (queue) The kernels, copies and accesses of Body are commands, which the host does not wait
  /// for.
  Enqueue,
  /// ([waiter, ][awaited]) Number is a WaitKind. The host waits, or with ByQueue a queue does, for
  /// all that the awaited queue has been given so far. Without one, it waits for every queue.
  Wait,
  /// (pointer, bytes, to the host after all?) Moves managed memory in the Direction Number.
  /// BySpaces is advice on where to keep it.
  Prefetch,
  /// (arguments...) Number is an Obstacle and Text the reason. What the pointers among the
  /// arguments lead to may be read, and written unless their bit in ReadOnly is set. An
  /// IndirectCall outside a kernel may also copy data and launch kernels.
  Opaque,
  /// (place) The host gives the scalar there a value from outside, such as a file.
  Input,
  /// (arguments...) The C library function Text, followed if its strings are known: atoi.
  TextCall,
};

/// Each kind lists its operands. Those that give a scalar put it in the local Result, if any.
struct Stmt {
  enum Flag : uint32_t {
    Initialises = 1,       ///< Assign: gives a local its first value.
    Atomic = 2,            ///< Block: its accesses to arrays are atomic.
    Virtual = 4,           ///< Call
    TestLast = 8,          ///< Loop
    DeclaredParallel = 16, ///< Loop
    InExpression = 32,     ///< If: made from ?:, && or ||.
    Unbounded = 64,        ///< Opaque: may also touch any global.
    Accessor = 128,        ///< Call: of a method without arguments, which --param may name.
    Pure = 256,            ///< Call: declared to write no memory.
    OfScalars = 512,       ///< Copy: of one record without arrays.
    OfArrays = 1024,       ///< Copy: of an array, or of a record with one.
    OnlyIfKnown = 2048,    ///< If: tests for a special value, which a size without a number is not.
    Try = 4096,        ///< Block: Other holds its handlers, each of which may run if Body throws.
    ByQueue = 1 << 13, ///< Wait
    StagesPageable = 1 << 14, ///< Enqueue: see Command::StagesPageable.
    Team = 1 << 15,           ///< Block: several threads run it, and each makes its own objects.
  };

  StmtKind Kind = StmtKind::Block;
  uint32_t Flags = 0;
  Type Ty;
  int64_t Number = 0;
  int Result = -1;
  /// The offset in its function's file of the innermost source statement that it comes from.
  unsigned Statement = 0;
  uint64_t ReadOnly = 0; ///< Call, Opaque: a bit for each argument that points to constant data.
  llvm::StringRef Text;  ///< Interned. For a Call, the callee's plain name.
  Location Where;
  std::vector<Value> Operands;
  Stmts Body, Other;
  std::shared_ptr<RegionMark> Mark;
  std::shared_ptr<MapRequest> Request;
  std::shared_ptr<Concurrency> Threads; ///< Loop, ParallelFor

  bool has(Flag Wanted) const { return Flags & Wanted; }
};

struct Variable {
  enum class Shape : uint8_t {
    Scalar,
    Record,    ///< Without arrays.
    Aggregate, ///< An array, or a record with one.
    Reference, ///< A pointer that the source spells as what it points to.
    Owned,     ///< A Reference to a record that was passed by value.
    This,
  };

  llvm::StringRef Name; ///< Interned; empty for a temporary.
  Type Ty;
  Shape Kind = Shape::Scalar;
  Space AddressSpace = Space::Host;
  /// A scalar that is set once and whose address is never taken, so it needs no memory.
  bool Register = false;
  bool Restrict = false;
  /// For a parameter declared as `double a[N][M]`, the bytes that this promises; else 0.
  int64_t DeclaredBytes = 0;
  Location Where;
};

struct Function {
  /// Its mangled name, with the file for internal linkage. Also what calls name it by.
  std::string Key;
  std::string Name;          ///< Unqualified.
  std::string QualifiedName; ///< With template arguments.
  std::string Maker;         ///< For a lambda, the key of the function it is written in.
  Location Where;
  bool InLibrary = false;  ///< From a system header: it has no regions, and is never reported.
  bool IsKernel = false;   ///< Only ever launched.
  unsigned Parameters = 0; ///< The first of Locals.
  int Result = -1;         ///< The local that holds a scalar result.
  std::vector<Variable> Locals;
  Stmts Body;
  std::string Syntax;  ///< A packed FunctionSyntax, which only a plan reads. See Syntax.h.
  uint64_t Digest = 0; ///< Of all the above, once it has been through a summary.
};

struct Global {
  std::string Key;
  Variable As;
  int64_t Bytes = 0; ///< 0 if its type is incomplete.
  bool Defined = false;
  bool Constant = false;
  bool ResidentOnDevice = false;
  /// The key of a function that gives it its first value; without one, that is zero.
  std::string Initialiser;
};

/// The methods that virtual calls reach for objects of one class.
struct ClassTable {
  struct Entry {
    std::string Method, Overrider;
  };
  std::string Key;
  std::vector<Entry> Entries;
};

/// `// offload-estimate: Text`
struct Comment {
  Location Where;
  std::string Text;
  bool AboveDirective = false; ///< An #include or a #define follows, which is no function's.
};

struct Unit {
  std::string File;
  std::vector<std::string> FilesRead; ///< Every file that the parse opened, headers included.
  std::vector<std::string> StandIns;  ///< Libraries for which our own headers were used.
  bool UnifiedMemory = false;
  std::vector<Function> Functions;
  std::vector<Global> Globals;
  std::vector<ClassTable> Classes;
  std::vector<Comment> Comments;
  std::string Syntax; ///< A packed UnitSyntax.
  /// The first offload directive that the compile command leaves off, with the flag that it needs.
  std::vector<Remark> IgnoredDirectives;
};

} // namespace offload::ir
