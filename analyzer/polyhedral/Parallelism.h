//===- Parallelism.h - Whether a loop's trips can run at once -------------===//
//
// Parallel needs no possible dependence after privatisation, and serial a
// certain one. Whatever lies between is unknown.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Context.h"

namespace offload::polyhedral {

/// A variable or an array that needs a clause when the loop runs in parallel.
struct Shared {
  std::string Name;
  const ir::Object *Array = nullptr;         ///< Null for a scalar.
  const ir::CarriedScalar *Scalar = nullptr; ///< Null for an array.
  ir::Op Reduces = ir::Op::None;             ///< For a reduction.
  bool LiveAfter = false;                    ///< For a private scalar: its last value is used.
  bool Atomic = false;                       ///< The program already updates it atomically.
};

/// Two accesses on different trips that touch the same place, at least one of them a write.
struct Conflict {
  std::string Name;         ///< The array or scalar.
  Remark First;             ///< On the earlier trip: "writes x[i]".
  Remark Second;            ///< On the later one: "reads x[i - 1]".
  bool IsPerThread = false; ///< Each thread of the host has an array of that name.
};

/// From best to worst.
enum class ParallelismKind : uint8_t { Parallel, Reduction, Unknown, Serial };

struct Parallelism {
  ParallelismKind Kind = ParallelismKind::Parallel;
  std::optional<Conflict> Between; ///< The certain one if Serial; a possible one if Unknown.
  std::vector<Remark> Reasons;     ///< Why it is Serial or Unknown.
  std::vector<Remark> Assumptions;
  std::vector<Expr> Conditions; ///< On sizes, such as m <= lda. True of the bound ones.
  /// Those of them that only keep a subscript within a row's type, as the language requires.
  std::vector<Expr> TypedRows;
  std::vector<Shared> Private; ///< Declared outside the loop; each trip needs its own.
  std::vector<Shared> Reductions;
};

/// Classifies the Loop at the end of \p Subject. The result lives as long as \p Ctx.
const Parallelism &classifyLoop(Context &Ctx, ir::Path Subject);

/// The same, if each trip had its own copy of every array that it writes before it reads. A port
/// cannot do that where later code may read the array, but a person can.
Parallelism classifyWithOwnScratch(Context &Ctx, ir::Path Subject);

/// The same, as if it touched no array.
Parallelism classifyScalars(Context &Ctx, ir::Path Subject);

} // namespace offload::polyhedral
