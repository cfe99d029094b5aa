#include "analyzer/advice/schedule/Proposals.h"

#include "analyzer/advice/schedule/Account.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::advice::plan {
namespace {

using polyhedral::Scop;
using Shape = ScheduleNode::Shape;

/// Decides where each sum is kept in a local. The local is loaded and stored even if its loop has
/// no trips, which is only right where the thread writes that element anyway, or under a test.
class SumKeeper {
public:
  SumKeeper(const Nest &Own, const Reordering &Text) : Own(Own), Text(Text) {}

  /// \p Known are not negative wherever \p Nodes run.
  void keep(polyhedral::Schedule &Nodes, const std::set<unsigned> &Kept = {},
            llvm::ArrayRef<Expr> Known = {}) const {
    for (ScheduleNode &Node : Nodes) {
      llvm::erase_if(Node.Sums,
                     [&](unsigned Sum) { return Kept.contains(Sum) || !tryAt(Node, Nodes, Sum); });
      std::set<unsigned> Inside = Kept;
      Inside.insert(Node.Sums.begin(), Node.Sums.end());
      std::vector<Expr> KnownInside = Known.vec();
      if (Node.Kind == Shape::Loop) {
        Node.Condition = withoutImplied(Node.Condition, Known);
        llvm::append_values(KnownInside, Node.Counter - Node.Begin, Node.End - 1 - Node.Counter);
      }
      keep(Node.Body, Inside, KnownInside);
      keep(Node.Else, Inside, Known);
    }
  }

private:
  static Expr withoutImplied(const Expr &Condition, llvm::ArrayRef<Expr> Known) {
    auto Tests = conjuncts(Condition);
    llvm::erase_if(Tests, [&](const Expr &Test) {
      return Test.is(ExprKind::NonNegative) && llvm::any_of(Known, [&](const Expr &Fact) {
               return nonNegative(Test.operand(0) - Fact) == 1;
             });
    });
    return allOf(Tests);
  }

  /// Whether it runs once in each instance of its statement.
  bool isCertain(const Scop::NodePath &Path, unsigned Statement) const {
    return llvm::none_of(Path, [](const ir::Node *Node) { return Node->as<ir::Branch>(); }) &&
           llvm::count_if(Path, [](const ir::Node *Node) { return Node->as<ir::Loop>(); }) ==
               Own.Problem.Depths[Statement];
  }

  Expr elementAt(const ScheduleNode &Call, const ir::Access &Touch) const {
    Expr Place = Touch.At.Offset;
    if (const auto Found = llvm::find(Own.Scratch, Touch.At.Target); Found != Own.Scratch.end())
      Place += Text.Scratch[Found - Own.Scratch.begin()].First * INT32_MAX;
    return Text.valueAt(Call, Place);
  }

  bool writes(const ScheduleNode &Call, const ir::Access &Like, const Expr &Element) const {
    return Call.Kind == Shape::Statement && Like.At.Row.empty() &&
           llvm::any_of(Own.Problem.Parts, [&](const Scop::Part &Part) {
             return Part.Statement == Call.Statement &&
                    llvm::any_of(Part.Accesses, [&](const Scop::NodePath &Path) {
                      const auto &Touch = *Path.back()->as<ir::Access>();
                      return Touch.Write && Touch.At.Target == Like.At.Target &&
                             isCertain(Path, Call.Statement) && elementAt(Call, Touch) == Element;
                    });
           });
  }

  /// The condition under which \p Loop runs \p Call at all, if it does nothing where that fails.
  static std::optional<Expr> guardOf(const ScheduleNode &Loop, const ScheduleNode &Call,
                                     LoopMask Inner) {
    if (Loop.Kind != Shape::Loop || ((Loop.Begin.loops() | Loop.End.loops()) & Inner))
      return std::nullopt;
    const std::optional<Expr> Rest =
        llvm::is_contained(llvm::make_pointer_range(Loop.Body), &Call) ? 1
        : Loop.Body.size() == 1 ? guardOf(Loop.Body.front(), Call, Inner)
                                : std::nullopt;
    return Rest ? std::optional(both(less(Loop.Begin, Loop.End), *Rest)) : std::nullopt;
  }

  bool tryAt(ScheduleNode &Node, llvm::ArrayRef<ScheduleNode> Siblings, unsigned Index) const {
    const Reordering::Sum &Sum = Text.Sums[Index];
    const ir::Node *Write = Own.Problem.Sums[Index].Accesses.back();
    const Scop::NodePath &Path =
        *llvm::find_if(Own.Problem.Parts[Own.Problem.Sums[Index].Part].Accesses,
                       [&](const Scop::NodePath &One) { return One.back() == Write; });
    const ScheduleNode &Call = callOf(Node, Sum.Statement);
    const bool IsLoop = Node.Kind == Shape::Loop;
    const LoopMask Inner = IsLoop ? ~(Node.Counter.loops() - 1) : 0;
    const Expr Element = elementAt(Call, *Write->as<ir::Access>());
    const bool Repeats = llvm::count_if(Path, [](const ir::Node *Step) {
                           return Step->as<ir::Loop>();
                         }) > Own.Problem.Depths[Sum.Statement];
    if ((!IsLoop && !Repeats) || (Element.loops() & Inner) ||
        llvm::any_of(Sum.Needs.Levels,
                     [&](unsigned Level) { return Call.Counters[Level].loops() & Inner; }))
      return false;
    if (llvm::any_of(Siblings, [&](const ScheduleNode &Sibling) {
          return writes(Sibling, *Write->as<ir::Access>(), Element);
        }))
      return true;
    const auto Guard = isCertain(Path, Sum.Statement) ? guardOf(Node, Call, Inner) : std::nullopt;
    if (Guard)
      Node.Condition = both(Node.Condition, *Guard);
    return Guard.has_value();
  }

  const Nest &Own;
  const Reordering &Text;
};

/// A statement that is written more often than this makes a port that nobody would keep.
constexpr unsigned MostCopies = 2;

bool canBeWritten(const Reordering &Text) {
  bool Can = true;
  std::vector<unsigned> Copies(Text.Statements.size());
  auto Check = [&](const Expr &Value) {
    Can &= Value.denominator() == 1;
    forEachAtom(Value, [&](const Expr &Atom) {
      Can &= !Atom.symbol() || Atom.hasRole(Symbol::Role::Counter) || Text.Sizes.contains(Atom);
      return !Atom.symbol();
    });
  };
  polyhedral::forEachNode(Text.Order, [&](const ScheduleNode &Node) {
    llvm::for_each(std::array{Node.Begin, Node.End, Node.Condition}, Check);
    llvm::for_each(Node.Counters, Check);
    Can &= Node.Kind != Shape::Statement || ++Copies[Node.Statement] <= MostCopies;
  });
  for (const Reordering::ScratchArray &Array : Text.Scratch)
    Check(Array.Count);
  return Can;
}

/// Such a variable is copied at each launch, and a plan counts on one.
bool copiesVariables(const Kernel &Moved) {
  return llvm::any_of(Moved.Variables, [](const Variable &Own) {
    return Own.Role == Sharing::Reduction || Own.Role == Sharing::Copied || Own.Name->IsClass;
  });
}

bool addConditions(Legality &Proofs, Nest &Own, llvm::ArrayRef<Expr> Conditions) {
  const StatementId Loop = Own.Moved.Loop;
  const std::vector<ir::Named> Names =
      ir::namesAt(*Loop.Fn->Unit, Loop.Fn->Syntax, Loop.Fn->file(), Loop->Start);
  placement::Speller AtStart(Proofs.Words.Words, *Own.Alone, {}, *Loop.Fn, Loop->Start, Names);
  for (const Expr &Condition : Conditions) {
    const std::optional<Expr> InWords = AtStart.inWords(Condition);
    if (!InWords)
      return false;
    if (!llvm::all_of(loopsOf(Proofs, Loop), [&](const ProvedLoop &Proved) {
          const std::optional<Expr> Value = Proofs.Words.valueAt(InWords, *Proved.Launch);
          return Value && holdsInEveryBuild(*Value, Proved);
        }))
      Own.Moved.Data.Conditions.push_back(*InWords);
  }
  return true;
}

} // namespace

std::vector<Reordering> proposeOrders(Legality &Proofs, Nest &Own) {
  const Bindings Unbound;
  polyhedral::Context Ctx(Own.Alone->tree(), Unbound);
  polyhedral::Schedules Found = polyhedral::findSchedules(Ctx, Own.Problem);
  llvm::append_range(Found.Conditions, Own.Alone->tree().Conditions);
  std::vector<Reordering> Usable;
  if (Found.Proposed.empty() || !addConditions(Proofs, Own, Found.Conditions))
    return Usable;
  for (polyhedral::Schedule &Order : Found.Proposed) {
    Reordering Made = Own.Text;
    Made.Order = std::move(Order);
    SumKeeper(Own, Made).keep(Made.Order);
    const bool IsOneSimpleLaunch =
        Made.isOneLaunch() && !Made.Order.front().threads().empty() && Made.Scratch.empty();
    if (canBeWritten(Made) && (IsOneSimpleLaunch || !copiesVariables(Own.Moved))) {
      Made.Account = accountOf(Made, *Own.Moved.Loop.Fn);
      Usable.push_back(std::move(Made));
    }
  }
  return Usable;
}

} // namespace offload::advice::plan
