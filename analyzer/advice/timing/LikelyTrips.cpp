#include "analyzer/advice/timing/LikelyTrips.h"

#include "analyzer/advice/timing/Wording.h"
#include "analyzer/ir/Likely.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

namespace offload::advice {

bool isChangingElement(const Expr &Count) {
  return Count.is(ExprKind::Load) && Count.loops() && Count.operands().size() == 2 &&
         !Count.operand(0).loops();
}

std::optional<Guess> guessCount(const Expr &Count, const Bindings &Sizes, const FactTable &Facts) {
  if (isChangingElement(Count)) {
    const Expr Fixed = Count.withOperands({Count.operand(0), 0});
    const Binding *Given = Sizes.find(Fixed);
    if (!Given)
      return std::nullopt;
    return Guess{Count.symbol()->Where,
                 "'" + toString(Fixed) + "' changes as the program runs, and is taken as given",
                 {"likely-count", {toDouble(Given->Value)}, FactOrigin::Option}};
  }
  const std::optional<double> Likely = ir::likelyValue(Count, Sizes);
  if (!Likely)
    return std::nullopt;
  const std::string Name = toString(Count);
  const double Spread = std::max(1.0, Facts[FactKind::CountSpread].Number.Value);
  const bool CanBeGiven = llvm::is_contained(sizesIn(Count), Count);
  return Guess{Count.symbol()->Where,
               "the program counts '" + Name + "' as it runs, which is taken to give " +
                   asCount(*Likely) +
                   (CanBeGiven ? "; give it with --param '" + Name + "=COUNT'" : ""),
               {"likely-count", {*Likely, *Likely / Spread, *Likely * Spread}, FactOrigin::Source}};
}

bool runsForEachElement(const ir::Loop &Subject, llvm::ArrayRef<const ir::Loop *> Around,
                        const Bindings &Sizes, const FactTable &Facts) {
  if (Around.empty())
    return false;
  llvm::ArrayRef<const ir::Loop *> Outside = Around; // Around all that subscripts mention.
  ir::walk(Subject.Body, [&](ir::Path At) {
    const auto *Touch = At.back()->as<ir::Access>();
    if (Touch && !Touch->Scalar)
      for (const Expr &Subscript :
           llvm::concat<const Expr>(llvm::ArrayRef(Touch->At.Offset), Touch->At.Row))
        Outside = Outside.take_until([&](const ir::Loop *Outer) {
          return (Subscript.loops() & loopBit(Outer->Depth)) && contains(Subscript, Outer->Counter);
        });
    return !Outside.empty() && !At.back()->as<ir::Loop>();
  });
  // The loops between the outermost such loop and the subject run for each element too.
  double Elements = 1;
  for (const ir::Loop *Outer : Around.drop_front(Outside.size())) {
    const std::optional<Integer> Trips = Sizes.evaluate(Outer->End - Outer->Begin);
    Elements *= Trips ? toDouble(*Trips) : Facts[FactKind::RowLength].Number.Value;
  }
  return Elements >= Facts[FactKind::ManyElements].Number.Value;
}

/// How many of the arms of \p Next are constants; nothing if any is neither that nor \p Head.
static std::optional<unsigned> countSettings(const Expr &Next, const Expr &Head) {
  if (Next.is(ExprKind::Or) || Next.is(ExprKind::And))
    return Next.operands().size() - (contains(Next, Head) ? 1 : 0);
  if (!Next.is(ExprKind::Select))
    return Next == Head                            ? 0
           : Next.constant() || Next.isCondition() ? std::optional(1U)
                                                   : std::nullopt;
  const auto Then = countSettings(Next.operand(1), Head),
             Else = countSettings(Next.operand(2), Head);
  return Then && Else ? std::optional(*Then + *Else) : std::nullopt;
}

bool endsOnFlag(const ir::Loop &Subject, const Location &Where) {
  return llvm::any_of(Subject.Carried, [&](const ir::CarriedScalar &Flag) {
    return Flag.Ty.isInteger() && Flag.Read.File == Where.File && Flag.Read.Line == Where.Line &&
           countSettings(Flag.Next, Flag.Head) > 1U;
  });
}

bool drawsEvent(const Expr &Test) {
  const Expr &Compared = Test.is(ExprKind::Not) ? Test.operand(0).operand(0) : Test;
  if (!Compared.is(ExprKind::Apply) || Compared.operands().size() != 2 ||
      !ir::isComparison(static_cast<ir::Op>(Compared.symbol()->Code)))
    return false;
  auto Mentions = [](const Expr &Value, ExprKind Kind, llvm::StringRef Part) {
    bool Found = false;
    forEachAtom(Value, [&](const Expr &Atom) {
      Found |= Atom.is(Kind) && llvm::StringRef(Atom.symbol()->Name).contains(Part);
      return !Found && !Atom.is(ExprKind::Load);
    });
    return Found;
  };
  return Mentions(Compared.operand(0), ExprKind::Symbol, "()") &&
         Mentions(Compared.operand(1), ExprKind::Apply, "exp");
}

} // namespace offload::advice
