#include "analyzer/evaluate/Finish.h"
#include "analyzer/evaluate/Reductions.h"
#include "analyzer/evaluate/walk/Queues.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

namespace {

class Finisher {
public:
  Finisher(const Prover &Known, llvm::function_ref<bool(unsigned)> IsLive)
      : Known(Known), IsLive(IsLive), Settle([this](const Expr &Atom) {
          return this->Known.settle(Atom, /*Clamps=*/false, Settle);
        }) {}

  void run(ir::Block &Nodes) {
    dropPassedChecks(Nodes);
    for (ir::Node &Node : Nodes)
      run(Node);
  }

private:
  /// An accessor's complaint about its index is no obstacle where the loops keep that in range.
  void dropPassedChecks(ir::Block &Nodes) const {
    auto IsObstacle = [](const ir::Node &Node) { return Node.as<ir::Opaque>() != nullptr; };
    llvm::SmallDenseMap<Expr, Expr> Decided;
    for (const ir::Node &Node : Nodes)
      if (const auto *Check = Node.as<ir::Branch>();
          Check && Check->Condition.loops() &&
          llvm::any_of(llvm::concat<const ir::Node>(Check->Then, Check->Else), IsObstacle))
        if (const std::optional<bool> Holds = Known.prove(Check->Condition)) {
          Decided[Check->Condition] = *Holds;
          Decided[negation(Check->Condition)] = !*Holds;
        }
    std::erase_if(Nodes, [&](const ir::Node &Node) {
      const auto *Thrown = Node.as<ir::Opaque>();
      return Thrown && Thrown->Kind == ir::Obstacle::Throw && Thrown->Arguments.size() == 1 &&
             Known.prove(Thrown->Arguments.front()) == false;
    });
    if (Decided.empty())
      return;
    Rewriter Replace([&](const Expr &Atom) {
      const auto Found = Decided.find(Atom);
      return Found == Decided.end() ? std::nullopt : std::optional(Found->second);
    });
    ir::rewriteExprs(Nodes, Replace);
    ir::Block Kept;
    for (ir::Node &Node : Nodes) {
      if (auto *Check = Node.as<ir::Branch>(); Check && Check->Condition.constant())
        llvm::move(Check->Condition == 0 ? Check->Else : Check->Then, std::back_inserter(Kept));
      else
        Kept.push_back(std::move(Node));
    }
    Nodes = std::move(Kept);
  }

  void run(ir::Node &Subject) {
    if (auto *Own = Subject.as<ir::Access>()) {
      for (Expr *Part : {&Own->At.Offset, &Own->Bytes})
        *Part = Settle(*Part);
      for (Expr &Row : Own->At.Row)
        Row = Settle(Row);
    } else if (auto *Repeated = Subject.as<ir::Loop>()) {
      Repeated->Begin = Settle(Repeated->Begin);
      Repeated->End = Settle(Repeated->End);
      if (Repeated->GroupSize)
        Repeated->GroupSize = Settle(*Repeated->GroupSize);
      if (Repeated->Groups)
        Repeated->Groups = Settle(*Repeated->Groups);
      for (ir::CarriedScalar &Scalar : Repeated->Carried)
        classify(Scalar);
      Finisher(Known.givenCounter(Repeated->Counter, Repeated->Begin, Repeated->End), IsLive)
          .run(Repeated->Body);
    } else if (auto *Choice = Subject.as<ir::Branch>()) {
      Choice->Condition = Settle(Choice->Condition);
      for (const auto &[Arm, Holds] : {std::pair(&Choice->Then, Choice->Condition),
                                       std::pair(&Choice->Else, negation(Choice->Condition))})
        if (!Arm->empty())
          Finisher(Known.given(Holds), IsLive).run(*Arm);
    } else if (!Subject.as<ir::Work>()) {
      ir::forEachExpr(Subject, [&](Expr &Value) { Value = Settle(Value); });
      if (auto *Marked = Subject.as<ir::Region>())
        for (ir::ScalarResult &Result : Marked->Results)
          Result.Live = IsLive(Result.Liveness);
      for (ir::Block *Child : ir::children(Subject))
        run(*Child);
    }
  }

  void classify(ir::CarriedScalar &Scalar) const {
    Scalar.LiveAfter = IsLive(Scalar.Liveness);
    if (Scalar.Kind == ir::CarriedKind::Conditional && !Scalar.LiveAfter)
      Scalar.Kind = ir::CarriedKind::Private;
  }

  Prover Known;
  llvm::function_ref<bool(unsigned)> IsLive;
  Rewriter Settle;
};

Bindings::Uses usesIn(const ir::Block &Nodes) {
  Bindings::Uses Found;
  auto Add = [&](const Expr &Value) {
    forEachAtom(Value, [&](const Expr &Atom) {
      return !Atom.isCondition() && Found.Amounts.insert(Atom).second && !Atom.is(ExprKind::Load);
    });
  };
  ir::walk(Nodes, [&](ir::Path At) {
    if (const auto *Element = At.back()->as<ir::Access>()) {
      Add(Element->At.Offset);
    } else if (const auto *Repeated = At.back()->as<ir::Loop>()) {
      Add(Repeated->End);
      Found.Lengths.insert(Repeated->End - Repeated->Begin);
    }
    return true;
  });
  return Found;
}

} // namespace

void finish(ir::EffectTree &Tree, const Prover &Known, llvm::function_ref<bool(unsigned)> IsLive) {
  markUpdates(Tree.Body);
  dropIdleWaits(Tree.Body);
  Finisher(Known, IsLive).run(Tree.Body);
  Tree.Sizes.setUses(usesIn(Tree.Body));
  for (ir::Object &Object : Tree.Objects) {
    if (Object.Bytes && !Object.Bytes->constant())
      Object.Bytes = Known.simplify(*Object.Bytes, /*Clamps=*/false);
    // An extent that differs from trip to trip is in terms of symbols that are gone.
    if (Object.Bytes && Object.Bytes->loops())
      Object.Bytes.reset();
  }
}

} // namespace offload::evaluate
