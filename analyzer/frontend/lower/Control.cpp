// Loops and jumps. Every jump becomes an exit from a block that ends at its target.

#include "analyzer/frontend/Lowering.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

using Kind = ir::StmtKind;

namespace {

bool jumpsTo(const Stmt *Within, const Stmt *Label) {
  if (!Within || isa<clang::Expr>(Within))
    return false;
  if (const auto *Jump = dyn_cast<GotoStmt>(Within))
    return Jump->getLabel()->getStmt() == Label;
  return llvm::any_of(Within->children(), [&](const Stmt *Child) { return jumpsTo(Child, Label); });
}

const Stmt *labelledStatement(const Stmt *Source) {
  if (const auto *Case = dyn_cast<SwitchCase>(Source))
    return Case->getSubStmt();
  const auto *Label = dyn_cast<LabelStmt>(Source);
  return Label ? Label->getSubStmt() : nullptr;
}

bool isLabel(const Stmt *Source) { return isa<SwitchCase, LabelStmt>(Source); }

} // namespace

/// Inside \p Body, a jump to \p Label is an exit from it.
void StatementLowering::endingAt(const Stmt *Label, Builder Body) {
  JumpTarget Target;
  Lowerer.labelled(Target, [&] {
    Labels[Label] = Target;
    Body();
    Labels.erase(Label);
  });
}

/// Lowers `a; L1: b; L2: c` as `{ { First; a } b } c`.
void StatementLowering::withForwardJumps(llvm::ArrayRef<const Stmt *> Flat, Builder First) {
  const auto *AfterLabel = llvm::find_if(llvm::reverse(Flat), isLabel).base();
  if (AfterLabel != Flat.begin())
    endingAt(AfterLabel[-1], [&] { withForwardJumps({Flat.begin(), AfterLabel - 1}, First); });
  else if (First)
    First();
  for (const Stmt *Statement : llvm::make_range(AfterLabel, Flat.end()))
    statement(Statement);
}

/// All that follows a label that is jumped back to becomes a loop, which such a jump continues.
void StatementLowering::withBackwardJumps(llvm::ArrayRef<const Stmt *> Flat, Builder First) {
  const auto *Head = llvm::find_if(Flat, [&](const Stmt *const &Statement) {
    return isa<LabelStmt>(Statement) &&
           std::any_of(&Statement + 1, Flat.end(),
                       [&](const Stmt *Later) { return jumpsTo(Later, Statement); });
  });
  if (Head == Flat.end())
    return withForwardJumps(Flat, First);
  withForwardJumps({Flat.begin(), Head + 1}, First);
  JumpTarget Done;
  Lowerer.labelled(Done, [&] {
    ir::Stmts Trip = Lowerer.build([&] {
      endingAt(*Head, [&] {
        withBackwardJumps({Head + 1, Flat.end()}, {});
        Lowerer.jump({Done.Label, Lowerer.pendingCleanups()});
      });
    });
    Lowerer.emit(Kind::Loop, {ir::integer(1, ir::BoolType)}).Body = std::move(Trip);
  });
}

void StatementLowering::sequence(llvm::ArrayRef<const Stmt *> Statements, Builder First) {
  llvm::SmallVector<const Stmt *> Flat; // Each label, then the statement that it labels.
  for (const Stmt *Statement : Statements)
    for (; Statement; Statement = labelledStatement(Statement))
      Flat.push_back(Statement);
  withBackwardJumps(Flat, First);
}

namespace {

/// Statements of a switch's body that control can only enter through their own cases.
struct CaseGroup {
  llvm::SmallVector<const Stmt *, 2> Statements;
  llvm::SmallVector<const SwitchCase *, 1> Cases;
};

bool endsInJump(const Stmt *Source) {
  if (const Stmt *Inner = labelledStatement(Source))
    return endsInJump(Inner);
  if (const auto *Block = dyn_cast<CompoundStmt>(Source))
    return !Block->body_empty() && endsInJump(Block->body_back());
  return isa<BreakStmt, ContinueStmt, ReturnStmt>(Source);
}

/// One group for all of \p Source, unless it is long and falls into several. The path to each case
/// of one group holds the tests of all before it, which costs the cube of their number to walk.
std::vector<CaseGroup> groupCases(const SwitchStmt &Source) {
  constexpr size_t ManyCases = 32;
  const auto *Body = dyn_cast<CompoundStmt>(Source.getBody());
  CaseGroup Whole{Body ? llvm::to_vector_of<const Stmt *, 2>(Body->body())
                       : llvm::SmallVector<const Stmt *, 2>{Source.getBody()}};
  for (const SwitchCase *Case = Source.getSwitchCaseList(); Case; Case = Case->getNextSwitchCase())
    Whole.Cases.push_back(Case);
  std::ranges::reverse(Whole.Cases);
  if (Whole.Cases.size() <= ManyCases)
    return {Whole};

  std::vector<CaseGroup> Groups;
  size_t Found = 0;
  for (const Stmt *Statement : Whole.Statements) {
    if (Groups.empty() ||
        (isa<SwitchCase>(Statement) && endsInJump(Groups.back().Statements.back())))
      Groups.emplace_back();
    Groups.back().Statements.push_back(Statement);
    for (; Statement; Statement = labelledStatement(Statement)) {
      if (isa<LabelStmt, DeclStmt>(Statement)) // Other groups may name it.
        return {Whole};
      if (const auto *Case = dyn_cast<SwitchCase>(Statement)) {
        Groups.back().Cases.push_back(Case);
        ++Found;
      }
    }
  }
  return Found == Whole.Cases.size() ? Groups : std::vector{Whole};
}

Value test(ir::Op Opcode, Value Left, Value Right) {
  return ir::derived(Opcode, ir::BoolType, ir::operands(std::move(Left), std::move(Right)));
}

Value matches(Lowering &Lowerer, const Value &Selector, const CaseStmt &Case) {
  Value Low = Lowerer.value(Case.getLHS());
  return Case.getRHS() ? test(ir::Op::BitAnd, test(ir::Op::LessEqual, Low, Selector),
                              test(ir::Op::LessEqual, Selector, Lowerer.value(Case.getRHS())))
                       : test(ir::Op::Equal, Selector, Low);
}

} // namespace

void StatementLowering::switchStatement(const SwitchStmt &Source) {
  statementPart(Source.getInit());
  statementPart(Source.getConditionVariableDeclStmt());
  const Value Selector = Lowerer.save(Lowerer.value(Source.getCond()));
  std::vector<CaseGroup> Groups = groupCases(Source);
  // At most one group runs, so the default's can come last, when it is known that no other has.
  std::ranges::stable_partition(Groups, [](const CaseGroup &Group) {
    return llvm::none_of(Group.Cases, llvm::IsaPred<DefaultStmt>);
  });
  const Value Matched = Groups.size() > 1 ? Lowerer.temporary(ir::BoolType) : Value();
  if (Matched)
    Lowerer.assign(Matched, ir::integer(0, ir::BoolType));
  auto Dispatch = [&](const CaseGroup &Group) {
    const SwitchCase *Default = nullptr;
    for (const SwitchCase *Case : Group.Cases)
      if (!Labels.contains(Case))
        unsupported(*Case);
      else if (const auto *Tested = dyn_cast<CaseStmt>(Case))
        Lowerer.branch(matches(Lowerer, Selector, *Tested), [&] {
          if (Matched)
            Lowerer.assign(Matched, ir::integer(1, ir::BoolType));
          Lowerer.jump(Labels.lookup(Case));
        });
      else
        Default = Case;
    if (Default && Matched)
      Lowerer.branch(ir::load(Matched, ir::BoolType), [&] { Lowerer.jump(Break); });
    Lowerer.jump(Default ? Labels.lookup(Default) : Break);
  };
  for (const CaseGroup &Group : Groups)
    Lowerer.labelled(Break, [&] {
      Lowerer.scoped([&] { sequence(Group.Statements, [&] { Dispatch(Group); }); });
    });
}

void StatementLowering::associatedStatement(const Stmt *Source, unsigned ParallelDepth) {
  const Stmt *Inner = Source ? Source->IgnoreContainers(/*IgnoreCaptured=*/true) : nullptr;
  const llvm::SaveAndRestore Depth(ParallelLoops, ParallelDepth);
  NextLoopIsAssociated = isLoop(Inner);
  statement(Source);
}

void StatementLowering::loopStatement(const Stmt &Source) {
  auto Lower = [&] {
    if (const auto *For = dyn_cast<ForStmt>(&Source)) {
      statementPart(For->getInit());
      repeat({For->getConditionVariableDeclStmt(), For->getCond(), For->getInc(), nullptr,
              For->getBody()});
    } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Source)) {
      for (const Stmt *Start : std::initializer_list<const Stmt *>{
               Range->getInit(), Range->getRangeStmt(), Range->getBeginStmt(), Range->getEndStmt()})
        statementPart(Start);
      repeat(
          {nullptr, Range->getCond(), Range->getInc(), Range->getLoopVarStmt(), Range->getBody()});
    } else if (const auto *While = dyn_cast<WhileStmt>(&Source)) {
      repeat({While->getConditionVariableDeclStmt(), While->getCond(), nullptr, nullptr,
              While->getBody()});
    } else {
      const auto &Do = cast<DoStmt>(Source);
      repeat({nullptr, Do.getCond(), nullptr, nullptr, Do.getBody(), /*TestLast=*/true});
    }
  };
  if (std::exchange(NextLoopIsAssociated, false) || !Lowerer.unit().isCandidateLoop(Source))
    return Lowerer.scoped(Lower);
  Lowerer.region({.Where = Lowerer.unit().locator().over(Source.getSourceRange())}, ir::integer(0),
                 [&] { Lowerer.scoped(Lower); });
}

void StatementLowering::repeat(const LoopParts &Parts) {
  const bool Parallel = ParallelLoops > 0;
  const llvm::SaveAndRestore Depth(ParallelLoops, Parallel ? ParallelLoops - 1 : 0);
  auto Trip = [&] {
    Lowerer.labelled(Continue, [&] {
      Lowerer.scoped([&] {
        statementPart(Parts.Element);
        statement(Parts.Body);
      });
    });
    statementPart(Parts.Step);
  };
  Lowerer.labelled(Break, [&] {
    Value Test = ir::integer(1, ir::BoolType);
    ir::Stmts Head = Lowerer.build([&] {
      statementPart(Parts.Declared);
      if (Parts.Test)
        Test = Lowerer.condition(Parts.Test);
    });
    const Value &Tested = Test.Operator == ir::Op::Convert ? Test.Operands[0] : Test;
    if (Parts.TestLast && Tested.Kind == ir::ValueKind::Integer && Tested.Number == 0)
      return Trip();
    ir::Stmts Body = Lowerer.build(Trip);
    ir::Stmt &Made = Lowerer.emit(Kind::Loop, ir::operands(std::move(Test)));
    Made.Body = std::move(Body);
    Made.Other = std::move(Head);
    Made.Flags =
        (Parts.TestLast ? ir::Stmt::TestLast : 0) | (Parallel ? ir::Stmt::DeclaredParallel : 0);
  });
}

void StatementLowering::parallelFor(Value Begin, Value End, IndexedBuilder Body, Value GroupSize) {
  const int Counter = Lowerer.addLocal({.Ty = ir::SizeType, .Register = true});
  auto Operands = ir::operands(std::move(Begin), std::move(End));
  if (GroupSize)
    Operands.push_back(std::move(GroupSize));
  ir::Stmts Built = Lowerer.build([&] {
    Lowerer.fullExpression([&] { Body(ir::load(ir::localAddress(Counter), ir::SizeType)); });
  });
  ir::Stmt &Made = Lowerer.emit(Kind::ParallelFor, std::move(Operands));
  Made.Number = Counter;
  Made.Body = std::move(Built);
}

} // namespace offload::frontend
