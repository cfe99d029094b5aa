//===- DeadSends.cpp - Sends whose values the device never sees -----------===//
//
//     a[5] = x;                      // No update is needed after this,
//     for (i = 0; i < n; ++i)        // since the kernel fills all of a.
//       a[i] = b[i];
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/placement/Holds.h"
#include "analyzer/symbolic/Prover.h"

namespace offload::residency::placement {
namespace {

/// `f(a, n);`, as against a call that an operator may skip.
bool isOnlyCall(const Instance &Statement) {
  return Statement.Source->IsOneCall && Statement.Children.size() == 1;
}

class DeadSendFinder {
public:
  explicit DeadSendFinder(Layout &State)
      : State(State), Index(State.Index), Words(Index.Words), Clauses(State.Made.Clauses) {
    for (const DataClause &Clause : Clauses)
      if (Clause.Kind == ClauseKind::Update)
        Bracketed.insert(Clause.Over.first());
  }

  void run() {
    for (DataClause &Clause : Clauses)
      if (Clause.Kind == ClauseKind::Update && Clause.To)
        Clause.To =
            !llvm::all_of(Index.Runs.instancesOf(Clause.Over.first()),
                          [&](const Instance *Call) { return isOverwritten(Clause, *Call); });
    llvm::erase_if(Clauses, [](const DataClause &Clause) {
      return Clause.Kind == ClauseKind::Update && !Clause.To && !Clause.From;
    });
  }

private:
  /// The next statement to touch \p Array after \p Statement, if every run comes to that one and
  /// meets no directive for the array on the way.
  Instance *nextUser(const ir::Object *Array, const Instance &Statement) const {
    const auto Later = inSpan(Index[Array].Touches, {Statement.OrderEnd, UINT_MAX});
    if (Later.empty())
      return nullptr;
    Instance *Next = Later.front();
    for (Instance *Outer = Next; !Outer->holds(Statement); Outer = Outer->Parent)
      if (Index.kernelAt(Outer->Source) || Bracketed.contains(Outer->Source))
        Next = Outer;
    // A call or a block is entered and left in order; a branch or a loop need not be.
    auto IsStraight = [&](const Instance *Inner, const Instance &Other) {
      for (Inner = Inner->Parent;; Inner = Inner->Parent) {
        if (repeats(*Inner) || !(runsInOrder(*Inner) || isOnlyCall(*Inner)))
          return false;
        if (Inner->holds(Other))
          return true;
      }
    };
    auto Interferes = [&](const Instance *Between) {
      return Between->Source->Kind == ir::SourceKind::Jump || Between->CallsUnseen ||
             Between->Throws || llvm::any_of(Clauses, [&](const DataClause &Other) {
               return Other.Over.first() == Between->Source &&
                      leadsTo(Words.targetsOf(Other.Part.Array, *Between), Array);
             });
    };
    const Hold *Held = State.holdAround(Array, Statement);
    return Held && Span(Held->Over).holds(*Next) && IsStraight(&Statement, *Next) &&
                   IsStraight(Next, Statement) &&
                   llvm::none_of(inSpan(Next->Owner->InOrder, {Statement.OrderEnd, Next->Order}),
                                 Interferes)
               ? Next
               : nullptr;
  }

  bool covers(const Section &Outer, const Instance &At, const Section &Inner,
              const Instance &InnerAt) const {
    auto EndsOf = [&](const Section &Part, const Instance &Statement) {
      const ir::Targets Found = Words.targetsOf(Part.Array, Statement);
      const auto Offset = Words.valueAt(Part.Offset, Statement),
                 Bytes = Words.valueAt(Part.Bytes, Statement);
      return Offset && Bytes && !Part.MayBeWhole && Found.Places.size() == 1 &&
                     Found.Places.front().Row.empty()
                 ? std::optional(std::pair(Found.Places.front().Offset + *Offset, *Bytes))
                 : std::nullopt;
    };
    const auto Large = EndsOf(Outer, At), Small = EndsOf(Inner, InnerAt);
    if (!Large || !Small)
      return false;
    // No section passes the end of its array.
    const std::optional<Expr> &All = Words.targetsOf(Outer.Array, At).Places.front().Target->Bytes;
    return Large == Small || (All && Large->first == 0 && !mayBeNegative(Large->second - *All));
  }

  /// Whether the device gets new values for all that \p Send gives it, before anything looks there.
  bool isOverwritten(const DataClause &Send, const Instance &Statement) const {
    const ir::Targets Found = Words.targetsOf(Send.Part.Array, Statement);
    if (Found.MayBeOther || Found.Places.size() != 1 || Send.Part.Array.MeansRows)
      return false;
    const ir::Object *Array = Found.Places.front().Target;
    const Instance *Next = nextUser(Array, Statement);
    if (!Next || State.Made.guardAround(StatementRange(Next->Source)))
      return false;
    auto IsForArray = [&](const ir::Named &Name) {
      return leadsTo(Words.targetsOf(Name, *Next), Array);
    };
    if (!Index.kernelAt(Next->Source)) {
      const auto Own = llvm::make_filter_range(Clauses, [&](const DataClause &Other) {
        return Other.Over.first() == Next->Source && IsForArray(Other.Part.Array);
      });
      return !Index.launches(*Next->Owner, *Next) &&
             llvm::none_of(
                 inSpan(Next->Owner->InOrder, *Next).drop_front(),
                 [&](const Instance *Inner) { return Bracketed.contains(Inner->Source); }) &&
             llvm::none_of(Own, std::mem_fn(&DataClause::From)) &&
             llvm::any_of(Own, [&](const DataClause &Other) {
               return Other.Kind == ClauseKind::Update && Other.To &&
                      covers(Other.Part, *Next, Send.Part, Statement);
             });
    }
    const Accesses &Touched = Words.accessesOf(StatementRange(Next->Source));
    const auto Own = llvm::filter_to_vector<1>(
        Touched.Arrays, [&](const NamedAccess &Access) { return IsForArray(Access.Array); });
    return Touched.AllAreNamed && Own.size() == 1 && Own.front().FillsTouched &&
           Own.front().Touched && covers(*Own.front().Touched, *Next, Send.Part, Statement);
  }

  Layout &State;
  const Uses &Index;
  Sections &Words;
  std::vector<DataClause> &Clauses;
  std::set<StatementId> Bracketed; ///< The statements with updates around them.
};

} // namespace

void dropDeadSends(Layout &From) { DeadSendFinder(From).run(); }

} // namespace offload::residency::placement
