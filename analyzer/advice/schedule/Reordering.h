//===- Reordering.h - A nest's statements in a new order ------------------===//
//
// Plain data, which holds for every size. Numbers of statements index the
// function's syntax, and expressions are over Sizes and the loops' counters.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Syntax.h"
#include "analyzer/polyhedral/Schedule.h"

#include <set>

namespace offload::advice::plan {

using polyhedral::ScheduleNode;

struct Reordering {
  /// One of the source's.
  struct Loop {
    unsigned Source = 0;
    Expr Counter, Begin, End;
    bool Descending = false;
    bool UsesDefinitions = false;        ///< Its header does, so it cannot stand anywhere else.
    std::vector<unsigned> OuterCounters; ///< The levels of those that its header names.
  };
  /// What must be declared before some code can stand in a new place.
  struct Preface {
    std::set<unsigned> Levels;      ///< The counters of these loops.
    std::set<unsigned> Definitions; ///< Declarations that give a value once, and may be repeated.
    std::set<unsigned> Scratch;
  };
  /// Source statements that share a variable, with the loops between them.
  struct Statement {
    std::vector<Loop> Loops; ///< Those that it is scheduled over.
    std::vector<unsigned> Parts;
    Preface Needs;
    std::set<std::string> Names; ///< Of all the locals and counters that it has.
  };
  struct Sum {
    unsigned Statement = 0, Source = 0;
    Preface Needs; ///< For the element alone.
  };
  /// An array that each trip of some loops works in, and that now has a copy for each.
  struct ScratchArray {
    std::string Name;
    Expr Count, Copies;
    Expr First; ///< The index at which the copy of a trip starts.
  };
  struct Size {
    std::string Name;
    bool IsUnsigned = false;
  };

  std::vector<Statement> Statements;
  std::vector<Sum> Sums;
  std::vector<ScratchArray> Scratch;
  std::map<Expr, Size> Sizes;
  polyhedral::Schedule Order;
  std::string Account; ///< "interchange k and j, spread i and j over threads"

  /// \p Value, which is over the counters of the statement at \p Call, in those of Order.
  Expr valueAt(const ScheduleNode &Call, const Expr &Value) const;
  bool isOneLaunch() const {
    return Order.size() == 1 && Order.front().Kind == ScheduleNode::Shape::Launch;
  }
};

/// The node in \p Outer that runs \p Statement. There must be one.
const ScheduleNode &callOf(const ScheduleNode &Outer, unsigned Statement);

} // namespace offload::advice::plan
