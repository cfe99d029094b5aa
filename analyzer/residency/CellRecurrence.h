//===- CellRecurrence.h - How a cell of the runtime's table changes over a loop -===//
//
// The mapping table unrolls nothing. It guesses a cell's value at the head of any trip,
// walks the body, and revises the guess until it holds. For a reference count
// that is 0 before `for (t = 0; ...)`:
//
//     enter(a); exit(a);           0                  constant
//     if (t == 0) enter(a);        t == 0 ? 0 : 1     settles
//     enter(a);                    t                  grows
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Mappings.h"

namespace offload::residency {

struct CellRecurrence {
  /// From the first guess to the last.
  enum Shape : uint8_t { Constant, Settles, Grows, Alternates, Unknown };
  /// Makes a new symbol for a value that is not known.
  using MakeUnknown = llvm::function_ref<Expr()>;

  Shape Kind = Constant;
  Expr Before; ///< The loop.
  Expr Head;   ///< At the start of a trip.
  Expr Next;   ///< At its end.

  /// Returns whether the guess was wrong. \p Found is the cell after a trip that started from Head.
  bool revise(const Expr &Found, const ir::Loop &Repeated, MakeUnknown Fresh);
  Expr afterLoop(const ir::Loop &Repeated, MakeUnknown Fresh) const;
};

/// Of the cells of one Mapping.
using CellCourses = std::array<CellRecurrence, Mapping::CellCount>;

/// Where buffers take turns in \p Loop, steps the unknown cells through two rounds. If they all
/// come back to their values after the first, makes them alternate and returns true.
bool solveByTurns(const ir::Node &Loop, llvm::MutableArrayRef<CellCourses> Courses);

} // namespace offload::residency
