// Statements and declarations, but for those that jump.

#include "analyzer/frontend/Lowering.h"
#include "analyzer/frontend/parse/Damage.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

using Kind = ir::StmtKind;

void StatementLowering::tryStatement(const CXXTryStmt &Source) {
  ir::Stmts Body = Lowerer.build([&] { statement(Source.getTryBlock()); });
  // Exactly one handler runs: an exception that none takes does not reach the next statement.
  std::function<void(unsigned)> HandleFrom = [&](unsigned Index) {
    auto Handle = [&] {
      const CXXCatchStmt &Handler = *Source.getHandler(Index);
      Lowerer.scoped([&] {
        if (Handler.getExceptionDecl())
          Lowerer.declaration(*Handler.getExceptionDecl());
        statement(Handler.getHandlerBlock());
      });
    };
    if (Index + 1 == Source.getNumHandlers())
      return Handle();
    Lowerer.branch(ir::unknown(ir::BoolType), Handle, [&] { HandleFrom(Index + 1); });
  };
  ir::Stmts Handlers = Lowerer.build([&] { HandleFrom(0); });
  ir::Stmt &Made = Lowerer.emit(ir::StmtKind::Block);
  Made.Flags = ir::Stmt::Try;
  Made.Body = std::move(Body);
  Made.Other = std::move(Handlers);
}

void StatementLowering::statement(const Stmt *Source) {
  if (!Source)
    return;
  const llvm::SaveAndRestore Offset(Lowerer.StatementOffset, Lowerer.offsetOf(*Source));
  if (!loseIfDamaged(*Source))
    statementPart(Source);
  if (const auto Dropped = DroppedAfter.lookup(Source))
    Dropped();
}

void StatementLowering::statementPart(const Stmt *Source) {
  if (!Source)
    return;
  const llvm::SaveAndRestore Where(Lowerer.Here, Lowerer.at(*Source));
  if (const auto *Expression = dyn_cast<clang::Expr>(Source)) {
    Lowerer.discard(Expression);
    return;
  }
  switch (Source->getStmtClass()) {
  case Stmt::NullStmtClass:
    return;
  case Stmt::CompoundStmtClass:
    return compoundStatement(*cast<CompoundStmt>(Source));
  case Stmt::DeclStmtClass:
    for (const Decl *Decl : cast<DeclStmt>(Source)->decls()) {
      if (const auto *Variable = dyn_cast<VarDecl>(Decl))
        Lowerer.declaration(*Variable);
      else if (const auto *Alias = dyn_cast<TypedefNameDecl>(Decl))
        Lowerer.saveArraySizes(Alias->getUnderlyingType());
      else // A directive may be a declaration.
        for (const auto &Hook : models::registry().Statements)
          Hook(Lowerer, *Source);
    }
    return;
  case Stmt::IfStmtClass:
    return Lowerer.scoped([&] { ifStatement(*cast<IfStmt>(Source)); });
  case Stmt::SwitchStmtClass:
    return Lowerer.scoped([&] { switchStatement(*cast<SwitchStmt>(Source)); });
  case Stmt::ForStmtClass:
  case Stmt::CXXForRangeStmtClass:
  case Stmt::WhileStmtClass:
  case Stmt::DoStmtClass:
    return loopStatement(*Source);
  case Stmt::BreakStmtClass:
    return Lowerer.jump(Break);
  case Stmt::ContinueStmtClass:
    return Lowerer.jump(Continue);
  case Stmt::ReturnStmtClass:
    return Lowerer.returnStatement(*cast<ReturnStmt>(Source));
  case Stmt::GotoStmtClass:
    if (auto Known = Labels.find(cast<GotoStmt>(Source)->getLabel()->getStmt());
        Known != Labels.end())
      return Lowerer.jump(Known->second);
    return unsupported(*Source);
  case Stmt::LabelStmtClass:
    return statement(cast<LabelStmt>(Source)->getSubStmt());
  case Stmt::AttributedStmtClass:
    return statement(cast<AttributedStmt>(Source)->getSubStmt());
  case Stmt::CapturedStmtClass:
    return statement(cast<CapturedStmt>(Source)->getCapturedStmt());
  case Stmt::CXXTryStmtClass:
    return tryStatement(*cast<CXXTryStmt>(Source));
  default:
    if (llvm::none_of(models::registry().Statements,
                      [&](const auto &Hook) { return Hook(Lowerer, *Source); }))
      unsupported(*Source);
  }
}

void StatementLowering::compoundStatement(const CompoundStmt &Source) {
  if (Damage *Errors = Lowerer.unit().damage())
    for (const size_t Index : llvm::seq<size_t>(Source.size() + 1)) {
      const std::optional<Damage::Loss> Dropped = Errors->lossBefore(Source, Index);
      if (Dropped && Index == 0)
        lose(Dropped->Range, Dropped->Reason);
      else if (Dropped)
        DroppedAfter[Source.body_begin()[Index - 1]->stripLabelLikeStatements()] =
            [this, Loss = *Dropped] { lose(Loss.Range, Loss.Reason); };
    }
  Lowerer.scoped([&] { sequence(llvm::to_vector_of<const Stmt *>(Source.body())); });
}

bool StatementLowering::loseIfDamaged(const Stmt &Source) {
  Damage *Errors = Lowerer.unit().damage();
  const std::optional<Damage::Loss> Lost = Errors ? Errors->lossOf(Source) : std::nullopt;
  if (!Lost)
    return false;
  if (const auto *Declared = dyn_cast<DeclStmt>(&Source))
    for (const Decl *Next : Declared->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Next);
          Variable && Variable->hasLocalStorage() && !Variable->isInvalidDecl() &&
          !Variable->getType()->isReferenceType() && !Variable->getType()->isDependentType() &&
          !Variable->getType()->isVariablyModifiedType())
        Lowerer.bind(*Variable, Lowerer.declare(*Variable));
  NextLoopIsAssociated = false;
  lose(Lost->Range, Lost->Reason);
  return true;
}

/// The code in \p Range may do anything, to each variable that it names and to every global.
void StatementLowering::lose(SourceRange Range, llvm::StringRef Reason) {
  const llvm::SaveAndRestore Where(
      Lowerer.Here, Lowerer.Here ? Lowerer.unit().locator().at(Range.getBegin()) : Lowerer.Here);
  const llvm::StringSet<> Names = Lowerer.unit().damage()->namesIn(Range);
  std::vector<Value> Touched =
      Lowerer.addressesOf([&](llvm::StringRef Name) { return Names.contains(Name); });
  if (Lowerer.self())
    Touched.push_back(Lowerer.self());
  Lowerer.opaque(ir::Obstacle::IndirectCall, Reason, std::move(Touched)).Flags =
      ir::Stmt::Unbounded;
}

void StatementLowering::unsupported(const Stmt &Source) {
  std::string What =
      std::string("a construct that is not supported (") + Source.getStmtClassName() + ")";
  std::vector<Value> Touched;
  if (const auto *Assembly = dyn_cast<AsmStmt>(&Source)) {
    What = "inline assembly";
    for (const clang::Expr *Output : Assembly->outputs())
      Touched.push_back(Lowerer.place(Output));
  } else if (isa<GotoStmt, IndirectGotoStmt, SwitchCase>(Source)) {
    What = "a jump into another block";
  } else if (isa<RecoveryExpr>(Source)) {
    What = "code that does not compile";
  }
  Lowerer.opaque(ir::Obstacle::Unsupported, "has " + What, std::move(Touched)).Flags =
      ir::Stmt::Unbounded;
}

void StatementLowering::ifStatement(const IfStmt &Source) {
  statementPart(Source.getInit());
  statementPart(Source.getConditionVariableDeclStmt());
  if (Source.isConsteval())
    return statement(Source.isNegatedConsteval() ? Source.getThen() : Source.getElse());
  if (auto Kept = Source.getNondiscardedCase(Lowerer.context()))
    return statement(*Kept);
  Lowerer.branch(
      Lowerer.condition(Source.getCond()),
      [&] { Lowerer.scoped([&] { statement(Source.getThen()); }); },
      [&] { Lowerer.scoped([&] { statement(Source.getElse()); }); });
}

} // namespace offload::frontend
