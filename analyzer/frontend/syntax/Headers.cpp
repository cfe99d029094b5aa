// The header of a counted loop, reworded where OpenMP needs another form.

#include "analyzer/frontend/syntax/Scanner.h"

#include "clang/AST/ExprCXX.h"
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

ir::Wording Scanner::indexedHeader(const clang::Expr &Range, const std::string &Index) {
  const bool IsContainer = addressMethod(Range.getType()) == "data";
  return join(
      {text((IsContainer ? "std::size_t " : "unsigned ") + Index + " = 0; " + Index + " < "),
       sizeOf(Range), text("; ++" + Index)});
}

/// In the copy of a function, whose statements take no lines of their own.
bool Scanner::indexRangeInCopy(const CXXForRangeStmt &Loop) {
  const clang::Expr &Range = *Loop.getRangeInit();
  const auto *Block = dyn_cast<CompoundStmt>(Loop.getBody());
  const std::array Ends{Loop.getLoopVariable()->getBeginLoc(), Loop.getColonLoc(),
                        Loop.getBody()->getBeginLoc()};
  if (!Current->IsCopy || !Block || Loop.getInit() || addressMethod(Range.getType()) != "data" ||
      isNestedVector(Range.getType(), Fn.Context) ||
      llvm::any_of(Ends, std::mem_fn(&SourceLocation::isMacroID)) || !addUse(Range, Range, {}))
    return false;
  visit(Block, {});
  const std::string Index = newIndex(Loop);
  const unsigned Begin = Fn.Places.at(Ends[0]).Begin;
  const llvm::StringRef Variable =
      Fn.fileOf(Loop).slice(Begin, Fn.Places.at(Ends[1]).Begin).rtrim();
  return reword(ir::TextRange{Begin, Fn.Places.at(Ends[2]).Begin + 1},
                join({indexedHeader(Range, Index), text(") { " + Variable + " = "),
                      wordingOf(Range), text("[" + Index + "];")}));
}

/// `for (auto &x : v)` becomes a counted loop whose body starts with `auto &x = v[i];`.
bool Scanner::indexRange(const CXXForRangeStmt &Loop) {
  if (Current)
    return indexRangeInCopy(Loop);
  const clang::Expr &Range = *Loop.getRangeInit();
  const std::optional<NamePath> Path = pathOf(Range);
  const bool IsContainer = addressMethod(Range.getType()) == "data";
  const auto *Block = dyn_cast<CompoundStmt>(Loop.getBody());
  const Stmt *First = !Block ? Loop.getBody() : Block->body_empty() ? nullptr : Block->body_front();
  if (!Path || !isOuter(*Path) || !(IsContainer || Range.getType()->isConstantArrayType()) ||
      (isNestedVector(Range.getType(), Fn.Context) && !isNameOfRow(*Loop.getLoopVariable())) ||
      !First || Loop.getInit() || Loop.getForLoc().isMacroID() || !addUse(Range, Range, {}))
    return false;
  visit(Loop.getBody(), {});
  const std::string Index = newIndex(Loop);
  const unsigned Begin = Fn.rangeOf(*Loop.getLoopVarStmt()).Begin;
  const llvm::StringRef Variable =
      Fn.fileOf(Loop).slice(Begin, Fn.Places.at(Loop.getColonLoc()).Begin).rtrim();
  Found.Prefaces.emplace_back(Fn.rangeOf(*First), join({text(Variable + " = "), wordingOf(Range),
                                                        text("[" + Index + "];")}));
  return reword(ir::TextRange{Begin, Fn.Places.at(Loop.getRParenLoc()).Begin},
                indexedHeader(Range, Index));
}

/// The pointer or iterator of `for (auto it = begin; it != end; ++it)`, with its end.
static std::tuple<const VarDecl *, const clang::Expr *> iteratorOf(const Stmt &Source) {
  const auto *Loop = dyn_cast<ForStmt>(&Source);
  const auto *Declared = Loop ? dyn_cast_or_null<DeclStmt>(Loop->getInit()) : nullptr;
  const auto *Own =
      Declared && Declared->isSingleDecl() ? dyn_cast<VarDecl>(Declared->getSingleDecl()) : nullptr;
  if (!Own || !Own->hasInit() || Own->getType()->isArithmeticType() || !Loop->getCond() ||
      !Loop->getInc())
    return {};
  auto IsOwn = [&](const clang::Expr *Operand) {
    return Operand->IgnoreUnlessSpelledInSource()->getReferencedDeclOfCallee() == Own;
  };
  const clang::Expr *Step = Loop->getInc()->IgnoreUnlessSpelledInSource();
  const auto *Plain = dyn_cast<UnaryOperator>(Step);
  const auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(Step);
  if (Plain ? !Plain->isIncrementOp() || !IsOwn(Plain->getSubExpr())
            : !Overloaded || Overloaded->getOperator() != OO_PlusPlus ||
                  !IsOwn(Overloaded->getArg(0)))
    return {};
  auto EndIn = [&](BinaryOperatorKind Test, const clang::Expr *Left, const clang::Expr *Right) {
    return std::tuple(Own, (Test == BO_NE || Test == BO_LT) && IsOwn(Left) ? Right : nullptr);
  };
  const clang::Expr *Test = Loop->getCond()->IgnoreImplicit();
  if (const auto *Pair = dyn_cast<BinaryOperator>(Test))
    return EndIn(Pair->getOpcode(), Pair->getLHS(), Pair->getRHS());
  if (const auto *Pair = dyn_cast<CXXRewrittenBinaryOperator>(Test); Pair && !Pair->isReversed())
    return EndIn(Pair->getOperator(), Pair->getLHS(), Pair->getRHS());
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(Test); Call && Call->isComparisonOp())
    return EndIn(BinaryOperator::getOverloadedOpcode(Call->getOperator()), Call->getArg(0),
                 Call->getArg(1));
  return {};
}

/// `for (auto it = v.begin(); it != v.end(); ++it)` becomes a counted loop whose body starts with
/// `auto *it = v + i;`.
bool Scanner::indexIterator(const ForStmt &Loop) {
  const auto [Iterator, Limit] = iteratorOf(Loop);
  const auto *Block = dyn_cast<CompoundStmt>(Loop.getBody());
  const Stmt *First = !Block ? Loop.getBody() : Block->body_empty() ? nullptr : Block->body_front();
  if (!Limit || !First || Loop.getLParenLoc().isMacroID() || Loop.getRParenLoc().isMacroID())
    return false;
  // A pointer can do whatever takes an element through it, and no more.
  int OtherUses = 0;
  forEachPart(Loop.getBody(), [&](const Stmt &Part) {
    auto IsOwn = [&](const Stmt *Operand) {
      const auto *Use = dyn_cast<DeclRefExpr>(cast<clang::Expr>(Operand)->IgnoreParenImpCasts());
      return Use && Use->getDecl() == Iterator;
    };
    const auto *Load = dyn_cast<ImplicitCastExpr>(&Part);
    const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Part);
    OtherUses += isa<DeclRefExpr>(Part) && IsOwn(&Part);
    OtherUses -=
        (Load && Load->getCastKind() == CK_LValueToRValue && IsOwn(Load)) ||
        (Call && llvm::is_contained({OO_Star, OO_Arrow, OO_Subscript}, Call->getOperator()) &&
         IsOwn(Call->getArg(0)));
    return true;
  });
  const auto Begin = OtherUses == 0 ? positionOf(*Iterator->getInit()) : std::nullopt;
  const auto End = Begin ? positionOf(*Limit) : std::nullopt;
  const auto Count = End ? Begin->distanceTo(*End) : std::nullopt;
  if (!Count)
    return false;
  visit(Loop.getBody(), {});
  const std::string Index = newIndex(Loop);
  const QualType Ty = Iterator->getType();
  Found.Prefaces.emplace_back(Fn.rangeOf(*First),
                              join({text((Ty->isPointerType() && !Ty->getContainedAutoType()
                                              ? Fn.declare(Ty, Iterator->getName())
                                              : "auto *" + Iterator->getNameAsString()) +
                                         " = "),
                                    Begin->Array, text(" + "), Begin->after(Index), text(";")}));
  return reword(ir::TextRange{Fn.Places.at(Loop.getLParenLoc()).Begin + 1,
                              Fn.Places.at(Loop.getRParenLoc()).Begin},
                join({text("long " + Index + " = 0; " + Index + " < (long)("), *Count,
                      text("); ++" + Index)}));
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
  if ((Loop.getBeginLoc().isMacroID() && !hasHeaderMacro(Loop)) ||
      (!countingOf(Loop) && !isa<CXXForRangeStmt>(Loop) && !std::get<1>(iteratorOf(Loop))))
    return std::nullopt;
  Scanner Scan(*this, Loop);
  Scan.scan();
  ir::CountedLoop Made{.Counter = Scan.Indexes.lookup(&Loop),
                       .CounterType = "long",
                       .Ascends = true,
                       .StepsByOne = true};
  std::vector<const VarDecl *> Counters;
  bool HasPassedDeclarations = false;
  for (const Stmt *Level = &Loop; const auto Counts = countingOf(*Level);
       Level = nextLevel(*Counts)) {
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
    // Declarations are only shown to be able to pass one loop.
    if (HasPassedDeclarations)
      break;
    HasPassedDeclarations = nextLevel(*Counts) != Counts->Body->IgnoreContainers();
  }
  Made.Code = std::move(Scan).finish();
  return Made.Counter.empty() ? std::nullopt : std::optional(std::move(Made));
}

} // namespace offload::frontend::syntax
