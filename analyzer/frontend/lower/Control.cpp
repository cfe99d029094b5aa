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

void Lowering::labelled(JumpTarget &Target, Builder Body) {
  const llvm::SaveAndRestore Inner(Target, JumpTarget{NextLabel++, Cleanups.size()});
  ir::Stmts Built = build(Body);
  if (!Built.empty() && Built.back().Kind == Kind::Exit && Built.back().Number == Target.Label) {
    Built.pop_back();
    --Jumps[Target.Label];
  }
  if (Jumps.lookup(Target.Label) == 0) {
    llvm::move(Built, std::back_inserter(*Current));
    return;
  }
  ir::Stmt &Made = emit(Kind::Block);
  Made.Number = Target.Label;
  Made.Body = std::move(Built);
}

void Lowering::jump(const JumpTarget &To) {
  runCleanups(To.Cleanups);
  ++Jumps[To.Label];
  emit(Kind::Exit).Number = To.Label;
}

/// Inside \p Body, a jump to \p Label is an exit from it.
void Lowering::endingAt(const Stmt *Label, Builder Body) {
  JumpTarget Target;
  labelled(Target, [&] {
    Labels[Label] = Target;
    Body();
    Labels.erase(Label);
  });
}

/// Lowers `a; L1: b; L2: c` as `{ { First; a } b } c`.
void Lowering::withForwardJumps(llvm::ArrayRef<const Stmt *> Flat, Builder First) {
  const auto *AfterLabel = llvm::find_if(llvm::reverse(Flat), isLabel).base();
  if (AfterLabel != Flat.begin())
    endingAt(AfterLabel[-1], [&] { withForwardJumps({Flat.begin(), AfterLabel - 1}, First); });
  else if (First)
    First();
  for (const Stmt *Statement : llvm::make_range(AfterLabel, Flat.end()))
    statement(Statement);
}

/// All that follows a label that is jumped back to becomes a loop, which such a jump continues.
void Lowering::withBackwardJumps(llvm::ArrayRef<const Stmt *> Flat, Builder First) {
  const auto *Head = llvm::find_if(Flat, [&](const Stmt *const &Statement) {
    return isa<LabelStmt>(Statement) &&
           std::any_of(&Statement + 1, Flat.end(),
                       [&](const Stmt *Later) { return jumpsTo(Later, Statement); });
  });
  if (Head == Flat.end())
    return withForwardJumps(Flat, First);
  withForwardJumps({Flat.begin(), Head + 1}, First);
  JumpTarget Done;
  labelled(Done, [&] {
    ir::Stmts Trip = build([&] {
      endingAt(*Head, [&] {
        withBackwardJumps({Head + 1, Flat.end()}, {});
        jump({Done.Label, Cleanups.size()});
      });
    });
    emit(Kind::Loop, {ir::integer(1, ir::BoolType)}).Body = std::move(Trip);
  });
}

/// \p First comes before \p Statements, and may jump to their labels as a switch does.
void Lowering::sequence(llvm::ArrayRef<const Stmt *> Statements, Builder First) {
  llvm::SmallVector<const Stmt *> Flat; // Each label, then the statement that it labels.
  for (const Stmt *Statement : Statements)
    for (; Statement; Statement = labelledStatement(Statement))
      Flat.push_back(Statement);
  withBackwardJumps(Flat, First);
}

void Lowering::switchStatement(const SwitchStmt &Source) {
  statement(Source.getInit());
  statement(Source.getConditionVariableDeclStmt());
  const Value Selector = save(value(Source.getCond()));
  auto Dispatch = [&] {
    JumpTarget Otherwise = Break;
    llvm::SmallVector<const SwitchCase *> Cases;
    for (const SwitchCase *Case = Source.getSwitchCaseList(); Case;
         Case = Case->getNextSwitchCase())
      Cases.push_back(Case);
    for (const SwitchCase *Case : llvm::reverse(Cases)) {
      const auto *Tested = dyn_cast<CaseStmt>(Case);
      if (!Labels.contains(Case)) {
        unsupported(*Case);
      } else if (!Tested) {
        Otherwise = Labels.lookup(Case);
      } else {
        auto Test = [](ir::Op Opcode, Value Left, Value Right) {
          return ir::derived(Opcode, ir::BoolType, ir::operands(std::move(Left), std::move(Right)));
        };
        Value Low = value(Tested->getLHS());
        branch(Tested->getRHS() ? Test(ir::Op::BitAnd, Test(ir::Op::LessEqual, Low, Selector),
                                       Test(ir::Op::LessEqual, Selector, value(Tested->getRHS())))
                                : Test(ir::Op::Equal, Selector, Low),
               [&] { jump(Labels.lookup(Case)); });
      }
    }
    jump(Otherwise);
  };
  labelled(Break, [&] {
    const auto *Body = dyn_cast<CompoundStmt>(Source.getBody());
    scoped([&] {
      sequence(Body ? llvm::to_vector_of<const Stmt *>(Body->body())
                    : llvm::SmallVector<const Stmt *>{Source.getBody()},
               Dispatch);
    });
  });
}

void Lowering::associatedStatement(const Stmt *Source, unsigned ParallelDepth) {
  const Stmt *Inner = Source ? Source->IgnoreContainers(/*IgnoreCaptured=*/true) : nullptr;
  const llvm::SaveAndRestore Depth(ParallelLoops, ParallelDepth);
  NextLoopIsAssociated = isLoop(Inner);
  statement(Source);
}

void Lowering::loopStatement(const Stmt &Source) {
  auto Lower = [&] {
    if (const auto *For = dyn_cast<ForStmt>(&Source)) {
      statement(For->getInit());
      repeat({For->getConditionVariableDeclStmt(), For->getCond(), For->getInc(), nullptr,
              For->getBody()});
    } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Source)) {
      for (const Stmt *Start : std::initializer_list<const Stmt *>{
               Range->getInit(), Range->getRangeStmt(), Range->getBeginStmt(), Range->getEndStmt()})
        statement(Start);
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
  if (std::exchange(NextLoopIsAssociated, false) || !Unit.isCandidateLoop(Source))
    return scoped(Lower);
  region({.Where = Unit.locator().over(Source.getSourceRange())}, ir::integer(0),
         [&] { scoped(Lower); });
}

void Lowering::repeat(const LoopParts &Parts) {
  const bool Parallel = ParallelLoops > 0;
  const llvm::SaveAndRestore Depth(ParallelLoops, Parallel ? ParallelLoops - 1 : 0);
  auto Trip = [&] {
    labelled(Continue, [&] {
      scoped([&] {
        statement(Parts.Element);
        statement(Parts.Body);
      });
    });
    statement(Parts.Step);
  };
  labelled(Break, [&] {
    Value Test = ir::integer(1, ir::BoolType);
    ir::Stmts Head = build([&] {
      statement(Parts.Declared);
      if (Parts.Test)
        Test = condition(Parts.Test);
    });
    const Value &Tested = Test.Operator == ir::Op::Convert ? Test.Operands[0] : Test;
    if (Parts.TestLast && Tested.Kind == ir::ValueKind::Integer && Tested.Number == 0)
      return Trip();
    ir::Stmts Body = build(Trip);
    ir::Stmt &Made = emit(Kind::Loop, ir::operands(std::move(Test)));
    Made.Body = std::move(Body);
    Made.Other = std::move(Head);
    Made.Flags =
        (Parts.TestLast ? ir::Stmt::TestLast : 0) | (Parallel ? ir::Stmt::DeclaredParallel : 0);
  });
}

} // namespace offload::frontend
