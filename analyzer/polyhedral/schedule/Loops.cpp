#include "analyzer/polyhedral/schedule/Loops.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/Support/FormatVariadic.h"

#include <isl/ast_build.h>
#include <isl/id.h>

namespace offload::polyhedral {
namespace {

using Shape = ScheduleNode::Shape;

/// The 3 of "c3", "p3" or "S3".
unsigned numberIn(const isl::ast_expr &Name) {
  return std::stoul(Name.as<isl::ast_expr_id>().id().name().substr(1));
}

void substituteIn(Schedule &Nodes, const Expr &Counter, const Expr &Value) {
  for (ScheduleNode &Node : Nodes) {
    for (Expr *Own : {&Node.Begin, &Node.End, &Node.Condition})
      *Own = substitute(*Own, Counter, Value);
    for (Expr &Own : Node.Counters)
      Own = substitute(Own, Counter, Value);
    substituteIn(Node.Body, Counter, Value);
    substituteIn(Node.Else, Counter, Value);
  }
}

/// Undoes a shift, a skew or a reversal, so that the loop counts as one of the source's does.
void countAsSource(ScheduleNode &Loop) {
  std::optional<Linear> Best;
  size_t BestDepth = 0;
  forEachNode(Loop.Body, [&](const ScheduleNode &Inner) {
    for (const Expr &Value : Inner.Counters) {
      const std::optional<Linear> Form = linearIn(Value, Loop.Counter);
      if (!Form || (Form->Slope != 1 && Form->Slope != -1) ||
          Form->Rest.loops() >= Loop.Counter.loops())
        continue;
      if (!Best || std::pair(BestDepth, Form->Rest.terms().size()) <
                       std::pair(Inner.Counters.size(), Best->Rest.terms().size()))
        std::tie(Best, BestDepth) = std::pair(Form, Inner.Counters.size());
    }
  });
  if (!Best)
    return;
  const auto &[Sign, Rest] = *Best;
  substituteIn(Loop.Body, Loop.Counter, Sign * (Loop.Counter - Rest));
  std::tie(Loop.Begin, Loop.End) = Sign == 1
                                       ? std::pair(Loop.Begin + Rest, Loop.End + Rest)
                                       : std::pair(Rest - Loop.End + 1, Rest - Loop.Begin + 1);
  Loop.Descending = Sign == -1 && !Loop.Parallel;
}

void countAllAsSource(Schedule &Nodes) {
  for (ScheduleNode &Node : Nodes) {
    if (Node.Kind == Shape::Loop)
      countAsSource(Node);
    countAllAsSource(Node.Body);
    countAllAsSource(Node.Else);
  }
}

void makeSerial(Schedule &Nodes) {
  for (ScheduleNode &Node : Nodes) {
    Node.Parallel = false;
    makeSerial(Node.Body);
    makeSerial(Node.Else);
  }
}

/// A test between two parallel loops moves inside. Whatever else stands between them makes the
/// inner one serial.
void keepPerfectNest(ScheduleNode &Loop) {
  auto OnlyIn = [](ScheduleNode &Outer) {
    return Outer.Body.size() == 1 && Outer.Else.empty() ? &Outer.Body.front() : nullptr;
  };
  ScheduleNode *Inner = OnlyIn(Loop);
  if (Inner && Inner->Kind == Shape::Branch && OnlyIn(*Inner) && OnlyIn(*Inner)->Parallel) {
    ScheduleNode Test = std::move(*Inner);
    *Inner = std::move(Test.Body.front());
    Test.Body = std::move(Inner->Body);
    Inner->Body = {std::move(Test)};
  }
  Inner && Inner->Parallel ? keepPerfectNest(*Inner) : makeSerial(Loop.Body);
}

/// What stands between the parallel loops runs on one thread of the device, where its data is.
Schedule withLaunches(Schedule Nodes) {
  Schedule Made;
  bool LastIsSerial = false;
  for (ScheduleNode &Node : Nodes) {
    bool HasThreads = false;
    forEachNode(Node, [&](const ScheduleNode &Inner) { HasThreads |= Inner.Parallel; });
    if (HasThreads && !Node.Parallel) {
      Node.Body = withLaunches(std::move(Node.Body));
      Node.Else = withLaunches(std::move(Node.Else));
      Made.push_back(std::move(Node));
    } else {
      if (Node.Parallel)
        keepPerfectNest(Node);
      if (HasThreads || !LastIsSerial)
        Made.emplace_back();
      Made.back().Body.push_back(std::move(Node));
    }
    LastIsSerial = !HasThreads;
  }
  return Made;
}

class AstReader {
public:
  AstReader(Variables &Names, const Scop &Nest, const Relations &Sets, const Timetable &Chosen)
      : Names(Names), Nest(Nest), Sets(Sets), Chosen(Chosen), Iterators(Chosen.Dimensions) {
    for (const Scop::Sum &Sum : Nest.Sums)
      KeptFrom.push_back(firstDimensionToKeep(Sum));
  }

  void read(const isl::ast_node &Node, unsigned Depth, Schedule &Into) {
    if (Node.isa<isl::ast_node_block>()) {
      Node.as<isl::ast_node_block>().children().foreach (
          [&](const isl::ast_node &Child) { read(Child, Depth, Into); });
    } else if (Node.isa<isl::ast_node_if>()) {
      const auto If = Node.as<isl::ast_node_if>();
      ScheduleNode Made{.Kind = Shape::Branch, .Condition = isTrue(read(If.cond()))};
      read(If.then_node(), Depth, Made.Body);
      if (If.has_else_node())
        read(If.else_node(), Depth, Made.Else);
      Into.push_back(std::move(Made));
    } else if (Node.isa<isl::ast_node_for>()) {
      readLoop(Node.as<isl::ast_node_for>(), Depth, Into);
    } else {
      const auto Call = Node.as<isl::ast_node_user>().expr().as<isl::ast_expr_op>();
      ScheduleNode Made{.Kind = Shape::Statement, .Statement = numberIn(Call.arg(0))};
      for (unsigned Index = 1; Index < Call.n_arg(); ++Index)
        Made.Counters.push_back(read(Call.arg(Index)));
      noteSums(Made, Chosen.Dimensions);
      Into.push_back(std::move(Made));
    }
  }

private:
  /// From this dimension on, the element stays the same and nothing else touches it.
  unsigned firstDimensionToKeep(const Scop::Sum &Sum) const {
    const auto Own = std::ranges::find(Sets.Accesses, Sum.Accesses.back(), &Relations::Access::At);
    isl::union_map Others = isl::union_map::empty(Own->Elements.ctx());
    for (const Relations::Access &Other : Sets.Accesses)
      if (!llvm::is_contained(Sum.Accesses, Other.At))
        Others = Others.unite(Other.Elements);
    unsigned First = Chosen.Dimensions + 1;
    // A place in the source has a counter in every second dimension.
    for (unsigned Tried = Chosen.Dimensions; Tried > Chosen.firstInThread(); Tried -= 2) {
      const isl::union_map Prefix = Chosen.upTo(Tried);
      const isl::union_map Kept = Own->Elements.apply_domain(Prefix);
      if (!Kept.is_single_valued() || !Kept.is_disjoint(Others.apply_domain(Prefix)))
        break;
      First = Tried;
    }
    return First;
  }

  void noteSums(ScheduleNode &Node, unsigned Dimension) const {
    for (const auto &[Index, Sum] : llvm::enumerate(Nest.Sums)) {
      unsigned Occurrences = 0;
      forEachNode(Node, [&](const ScheduleNode &Inner) {
        Occurrences +=
            Inner.Kind == Shape::Statement && Inner.Statement == Nest.Parts[Sum.Part].Statement;
      });
      if (Occurrences == 1 && Dimension >= KeptFrom[Index])
        Node.Sums.push_back(Index);
    }
  }

  void readLoop(const isl::ast_node_for &For, unsigned Depth, Schedule &Into) {
    const unsigned Dimension = numberIn(For.iterator());
    if (For.is_degenerate()) {
      Iterators[Dimension] = read(For.init());
      return read(For.body(), Depth, Into);
    }
    const auto Test = For.cond().as<isl::ast_expr_op>();
    const bool Includes = Test.isa<isl::ast_expr_op_le>();
    if (read(For.inc()) != 1 || (!Includes && !Test.isa<isl::ast_expr_op_lt>()))
      throw TooComplex();
    ScheduleNode Made{.Kind = Shape::Loop,
                      .Counter = ownCounter('s', loopBit(Depth)),
                      .Begin = read(For.init()),
                      .End = read(Test.arg(1)) + Includes,
                      .Parallel =
                          Dimension >= Chosen.HostDimensions && Dimension < Chosen.firstInThread()};
    Iterators[Dimension] = Made.Counter;
    read(For.body(), Depth + 1, Made.Body);
    noteSums(Made, Dimension);
    Into.push_back(std::move(Made));
  }

  Expr read(const isl::ast_expr &Value) const {
    if (Value.isa<isl::ast_expr_int>())
      return Value.as<isl::ast_expr_int>().val().num_si();
    if (Value.isa<isl::ast_expr_id>())
      return Value.as<isl::ast_expr_id>().id().name().front() == 'c' ? Iterators[numberIn(Value)]
                                                                     : Names.value(numberIn(Value));
    const auto Operation = Value.as<isl::ast_expr_op>();
    const isl_ast_expr_op_type Kind = isl_ast_expr_op_get_type(Value.get());
    Expr Left = read(Operation.arg(0));
    if (Kind == isl_ast_expr_op_minus)
      return -Left;
    if (Kind == isl_ast_expr_op_cond || Kind == isl_ast_expr_op_select)
      return select(isTrue(Left), read(Operation.arg(1)), read(Operation.arg(2)));
    for (unsigned Index = 1; Index < Operation.n_arg(); ++Index)
      Left = combine(Kind, Left, read(Operation.arg(Index)));
    return Left;
  }

  static Expr combine(isl_ast_expr_op_type Kind, const Expr &Left, const Expr &Right) {
    switch (Kind) {
    case isl_ast_expr_op_and:
    case isl_ast_expr_op_and_then:
      return both(isTrue(Left), isTrue(Right));
    case isl_ast_expr_op_or:
    case isl_ast_expr_op_or_else:
      return either(isTrue(Left), isTrue(Right));
    case isl_ast_expr_op_max:
      return max(Left, Right);
    case isl_ast_expr_op_min:
      return min(Left, Right);
    case isl_ast_expr_op_add:
      return Left + Right;
    case isl_ast_expr_op_sub:
      return Left - Right;
    case isl_ast_expr_op_mul:
      return Left * Right;
    case isl_ast_expr_op_div:
    case isl_ast_expr_op_fdiv_q:
    case isl_ast_expr_op_pdiv_q:
      return floorDiv(Left, Right);
    case isl_ast_expr_op_pdiv_r:
    case isl_ast_expr_op_zdiv_r:
      return mod(Left, Right);
    case isl_ast_expr_op_eq:
      return equal(Left, Right);
    case isl_ast_expr_op_le:
      return lessEqual(Left, Right);
    case isl_ast_expr_op_lt:
      return less(Left, Right);
    case isl_ast_expr_op_ge:
      return lessEqual(Right, Left);
    case isl_ast_expr_op_gt:
      return less(Right, Left);
    default:
      throw TooComplex();
    }
  }

  Variables &Names;
  const Scop &Nest;
  const Relations &Sets;
  const Timetable &Chosen;
  std::vector<Expr> Iterators;    ///< For each dimension.
  std::vector<unsigned> KeptFrom; ///< For each sum.
};

} // namespace

isl::union_map Timetable::upTo(unsigned Count) const {
  isl_map *Same = isl_map_identity(isl_space_alloc(When.ctx().get(), 0, Dimensions, Dimensions));
  return When.apply_range(
      isl::manage(isl_map_project_out(Same, isl_dim_out, Count, Dimensions - Count)));
}

Schedule generateLoops(Variables &Names, const Scop &Nest, const Relations &Sets,
                       const Timetable &Chosen) {
  // One loop for each dimension of a launch, and within a thread no test that a split would spare.
  std::string Tuple = "d0";
  for (unsigned Dimension = 1; Dimension < Chosen.Dimensions; ++Dimension)
    Tuple += ", d" + std::to_string(Dimension);
  const isl::union_map Options(
      Chosen.When.ctx(),
      llvm::formatv("{{ [{0}] -> atomic[x] : x < {1}; [{0}] -> separate[x] : x >= {1} }", Tuple,
                    Chosen.firstInThread())
          .str());
  const isl::ast_build Build = isl::manage(
      isl_ast_build_set_options(isl::ast_build(Chosen.When.ctx()).release(), Options.copy()));
  Schedule Made;
  AstReader(Names, Nest, Sets, Chosen).read(Build.node_from_schedule_map(Chosen.When), 0, Made);
  countAllAsSource(Made);
  return withLaunches(std::move(Made));
}

} // namespace offload::polyhedral
