// The header of a counted loop, reworded where OpenMP needs another form.

#include "analyzer/frontend/syntax/Scanner.h"

#include "clang/AST/StmtCXX.h"

namespace offload::frontend::syntax {

using namespace clang;

void Scanner::moveMargin(const Counting &Counts) {
  if (!Counts.Margin)
    return;
  const BinaryOperator &Test = *Counts.Test;
  const clang::Expr &End = *Test.getRHS();
  const auto *Sum = dyn_cast<BinaryOperator>(End.IgnoreImplicit());
  const ir::Wording Margin = wordingOf(*Counts.Margin),
                    Limit = operandOf(End, End.IgnoreUnlessSpelledInSource()->getType(),
                                      Sum && !Sum->isShiftOp());
  ir::Wording Less = join({Limit, text(" - "), Margin});
  if (End.getType()->isUnsignedIntegerType())
    Less = join({text("("), Limit, text(" > "), Margin, text(" ? "), Less, text(" : 0)")});
  if (!reword(Fn.tokensOf(Test), join({text(Counts.Counter->getName() + " < "), Less})))
    refuse(Test, "its test is written in a macro");
}

/// `while (i < n) { ...; i++; }` becomes `for (i = i_first; i < n; i++) { ...; }`.
void Scanner::completeHeader(const Stmt &Loop, const Counting &Counts) {
  if (assignedIn(*Counts.Body, Counts.Step).contains(Counts.Counter))
    return refuse(Loop, "its body changes its counter");
  if (Counts.isCanonical())
    return;
  const auto *For = dyn_cast<ForStmt>(&Loop);
  const clang::Expr &Steps = For ? *For->getInc() : *Counts.Step;
  const auto Test = Fn.tokensOf(*Counts.Test), Stepping = Fn.tokensOf(Steps);
  if (!Test || !Stepping || Steps.getBeginLoc().isMacroID())
    return refuse(Loop, "its test or its step is written in a macro");
  const ir::Wording Step = wordingOf(*Counts.Step);
  if (!Counts.First)
    reword(ir::TextRange{Start, Test->Begin},
           join({text("for (" + Counts.Counter->getName() + " = "), word(ir::FirstValueWord),
                 text("; ")}));
  if (For) {
    reword(Stepping, Step);
    return;
  }
  const unsigned Bracket = Fn.Places.at(cast<WhileStmt>(Loop).getRParenLoc()).Begin;
  reword(ir::TextRange{Bracket, Bracket + 1}, join({text("; "), Step, text(")")}));
  const unsigned End = Fn.rangeOf(Steps).End;
  const llvm::StringRef Before = Fn.fileOf(Loop).take_front(Stepping->Begin).rtrim(" \t"),
                        After = Fn.fileOf(Loop).drop_front(End).ltrim(" \t\r");
  const bool IsAlone = Before.ends_with("\n") && After.starts_with("\n");
  reword(ir::TextRange{static_cast<unsigned>(Before.size()),
                       IsAlone ? static_cast<unsigned>(Fn.fileOf(Loop).size() - After.size() + 1)
                               : End},
         text(""));
}

/// `for (auto &x : v)` becomes a counted loop whose body starts with `auto &x = v[i];`.
bool Scanner::indexRange(const CXXForRangeStmt &Loop) {
  const clang::Expr &Range = *Loop.getRangeInit();
  const std::optional<NamePath> Path = pathOf(Range);
  const bool IsContainer = addressMethod(Range.getType()) == "data";
  const auto *Block = dyn_cast<CompoundStmt>(Loop.getBody());
  const Stmt *First = !Block ? Loop.getBody() : Block->body_empty() ? nullptr : Block->body_front();
  if (!Path || !isOuter(*Path) || !(IsContainer || Range.getType()->isConstantArrayType()) ||
      isNestedVector(Range.getType(), Fn.Context) || Current || !First || Loop.getInit() ||
      Loop.getForLoc().isMacroID() || !addUse(Range, Range, {}))
    return false;
  visit(Loop.getBody(), {});
  const std::string Index = newIndex(Loop);
  const unsigned Begin = Fn.rangeOf(*Loop.getLoopVarStmt()).Begin;
  const llvm::StringRef Variable =
      Fn.fileOf(Loop).slice(Begin, Fn.Places.at(Loop.getColonLoc()).Begin).rtrim();
  Found.Prefaces.emplace_back(Fn.rangeOf(*First), join({text(Variable + " = "), wordingOf(Range),
                                                        text("[" + Index + "];")}));
  return reword(
      ir::TextRange{Begin, Fn.Places.at(Loop.getRParenLoc()).Begin},
      join({text((IsContainer ? "std::size_t " : "unsigned ") + Index + " = 0; " + Index + " < "),
            sizeOf(Range), text("; ++" + Index)}));
}

static void describeCounter(const Body &Fn, const Stmt &Loop, const Counting &Counts,
                            ir::CountedLoop &Into) {
  auto TextOf = [&](const clang::Expr &Source) {
    const auto Tokens =
        Source.HasSideEffects(Fn.Context, false) ? std::nullopt : Fn.tokensOf(Source);
    return Tokens ? Fn.fileOf(Source).slice(Tokens->Begin, Tokens->End).str() : "";
  };
  const BinaryOperator &Test = *Counts.Test;
  const auto *Step = dyn_cast<UnaryOperator>(Counts.Step);
  const bool HasUpperLimit = llvm::is_contained({BO_LT, BO_LE}, Test.getOpcode()) &&
                             mentions(Test.getLHS(), Counts.Counter);
  Into.Counter = Counts.Counter->getName();
  Into.CounterType = Fn.declare(Counts.Counter->getType(), "");
  Into.StepsByOne = Counts.StepsByOne;
  Into.Ascends = Step ? Step->isIncrementOp() : HasUpperLimit;
  if (!Counts.Margin && Counts.isCanonical() && cast<ForStmt>(Loop).getRParenLoc().isFileID())
    Into.HeaderEnd =
        Fn.Context.getSourceManager().getFileOffset(cast<ForStmt>(Loop).getRParenLoc()) + 1;
  Into.First = Counts.First ? TextOf(*Counts.First) : Into.Counter;
  if (HasUpperLimit && Into.Ascends && !Counts.Margin)
    Into.Limit = TextOf(*Test.getRHS());
  if (Test.getOpcode() == BO_LE && !Into.Limit.empty())
    Into.Limit = "(" + Into.Limit + ") + 1";
  for (const Stmt *Header : std::array<const Stmt *, 3>{Counts.First, &Test, Counts.Step})
    forEachPart(Header, [&](const Stmt &Part) {
      if (const auto *Use = dyn_cast<DeclRefExpr>(&Part))
        Into.Tested.push_back(Use->getDecl()->getNameAsString());
      return true;
    });
  for (const VarDecl *Other : Counts.AlsoSteps)
    Into.AlsoSteps.push_back(Other->getNameAsString());
}

std::optional<ir::CountedLoop> Body::countedLoop(const Stmt &Loop) const {
  if (Loop.getBeginLoc().isMacroID() || (!countingOf(Loop) && !isa<CXXForRangeStmt>(Loop)))
    return std::nullopt;
  Scanner Scan(*this, Loop);
  Scan.scan();
  ir::CountedLoop Made{.Counter = Scan.Indexes.lookup(&Loop),
                       .CounterType = "long",
                       .Ascends = true,
                       .StepsByOne = true};
  std::vector<const VarDecl *> Counters;
  for (const Stmt *Level = &Loop; const auto Counts = countingOf(*Level);
       Level = Counts->Body->IgnoreContainers()) {
    if (!Counters.empty() &&
        (!Counts->isCanonical() || assignedIn(*Counts->Body).contains(Counts->Counter)))
      break;
    if (llvm::any_of(Counters, [&](const VarDecl *Outer) {
          return mentions(Counts->First, Outer) || mentions(Counts->Test, Outer) ||
                 mentions(Counts->Step, Outer);
        }))
      break;
    Scan.moveMargin(*Counts);
    if (Counters.empty()) {
      Scan.completeHeader(Loop, *Counts);
      describeCounter(*this, Loop, *Counts, Made);
    }
    Counters.push_back(Counts->Counter);
    Made.Depth = Counters.size();
  }
  Made.Code = std::move(Scan).finish();
  return Made.Counter.empty() ? std::nullopt : std::optional(std::move(Made));
}

} // namespace offload::frontend::syntax
