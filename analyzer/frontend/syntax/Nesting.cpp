// The loops that one directive can share out together.

#include "analyzer/frontend/syntax/Body.h"

#include "llvm/ADT/StringSet.h"

namespace offload::frontend::syntax {

using namespace clang;

const Stmt *Body::nextLevel(const Counting &Outer) const {
  const auto *Block = dyn_cast<CompoundStmt>(Outer.Body);
  const auto Inner = Block && Block->size() > 1 ? countingOf(*Block->body_back()) : std::nullopt;
  const auto *Own = Inner ? dyn_cast<CompoundStmt>(Inner->Body) : nullptr;
  if (!Own || Own->body_empty() || Own->getBeginLoc().isMacroID())
    return Outer.Body->IgnoreContainers();
  // The words that would clash with a declaration in its new place, or hide a name in it.
  llvm::StringSet<> Taken;
  for (const RawToken &Token :
       Lexed.tokensIn({rangeOf(*Block->body_back()).Begin, rangeOf(*Own).Begin}))
    Taken.insert(Token.Text);
  for (const Stmt *Statement : Own->body())
    if (const auto *Declared = dyn_cast<DeclStmt>(Statement))
      for (const Decl *Part : Declared->decls())
        if (const auto *Named = dyn_cast<NamedDecl>(Part))
          Taken.insert(Named->getNameAsString());
  auto IsFixed = [&](const VarDecl &Variable) {
    return Variable.hasLocalStorage() && Variable.getType()->isArithmeticType() &&
           (isStable(Variable) || &Variable == Outer.Counter);
  };
  bool CanSink = Lexed.linesIn({rangeOf(*Block).Begin, rangeOf(*Own).Begin}).empty();
  for (const Stmt *Statement : llvm::drop_end(Block->body())) {
    const auto *Declared = dyn_cast<DeclStmt>(Statement);
    if (!Declared || Statement->getBeginLoc().isMacroID() || Statement->getEndLoc().isMacroID())
      return Block;
    for (const Decl *Part : Declared->decls()) {
      const auto *Variable = dyn_cast<VarDecl>(Part);
      if (!Variable || !Variable->hasLocalStorage() || Taken.contains(Variable->getName()) ||
          Variable->getType()->isVariablyModifiedType() ||
          (Variable->hasInit() && !IsFixed(*Variable)))
        return Block;
      CanSink &= !mentions(Inner->First, Variable) && !mentions(Inner->Test, Variable) &&
                 !mentions(Inner->Step, Variable);
      forEachPart(Variable->getInit(), [&](const Stmt &Operand) {
        const auto *Use = dyn_cast<DeclRefExpr>(&Operand);
        const auto *Used = Use ? dyn_cast<VarDecl>(Use->getDecl()) : nullptr;
        const auto *Pair = dyn_cast<BinaryOperator>(&Operand);
        return CanSink &=
               Used ? IsFixed(*Used) && Used->getName() != Inner->Counter->getName()
                    : isa<IntegerLiteral, FloatingLiteral, ParenExpr, CastExpr>(Operand) ||
                          (Pair && !Pair->isAssignmentOp());
      });
    }
  }
  return CanSink ? Block->body_back() : Block;
}

} // namespace offload::frontend::syntax
