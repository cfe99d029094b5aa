// What runs when a scope or a full expression ends, and the jumps that leave scopes.

#include "analyzer/frontend/Lowering.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

using Kind = ir::StmtKind;

void Scopes::scoped(Builder Body) {
  const size_t Outer = Cleanups.size();
  Body();
  runCleanups(Outer);
  Cleanups.resize(Outer);
}

void Scopes::runCleanups(size_t DownTo) {
  for (size_t Index = Cleanups.size(); Index > DownTo; --Index) {
    const Cleanup Next = Cleanups[Index - 1];
    if (Next.Function)
      Lowerer.invoke(*Next.Function, {},
                     Operand{Next.Place, Lowerer.context().getPointerType(Next.Ty)});
    else
      Lowerer.destroy(Next.Place, Next.Ty);
  }
}

Value Scopes::withCleanups(llvm::function_ref<Value()> Body) {
  std::vector<Cleanup> Outer = std::exchange(Temporaries, {});
  Value Result = Body();
  const std::vector<Cleanup> Made = std::exchange(Temporaries, std::move(Outer));
  if (Result && !Made.empty())
    Result = Lowerer.save(std::move(Result));
  for (const Cleanup &Cleanup : llvm::reverse(Made))
    Lowerer.destroy(Cleanup.Place, Cleanup.Ty);
  return Result;
}

void Scopes::fullExpression(Builder Body) {
  withCleanups([&] {
    Body();
    return Value();
  });
}

void Scopes::labelled(JumpTarget &Target, Builder Body) {
  const llvm::SaveAndRestore Inner(Target, JumpTarget{NextLabel++, Cleanups.size()});
  ir::Stmts Built = Lowerer.build(Body);
  if (!Built.empty() && Built.back().Kind == Kind::Exit && Built.back().Number == Target.Label) {
    Built.pop_back();
    --Jumps[Target.Label];
  }
  if (Jumps.lookup(Target.Label) == 0) {
    Lowerer.append(std::move(Built));
    return;
  }
  ir::Stmt &Made = Lowerer.emit(Kind::Block);
  Made.Number = Target.Label;
  Made.Body = std::move(Built);
}

void Scopes::jump(const JumpTarget &To) {
  runCleanups(To.Cleanups);
  ++Jumps[To.Label];
  Lowerer.emit(Kind::Exit).Number = To.Label;
}

} // namespace offload::frontend
