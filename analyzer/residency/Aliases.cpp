//===- Aliases.cpp - Arrays that are also reached through a table ---------===//

#include "analyzer/residency/Aliases.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::residency {

Aliases::Aliases(const ir::EffectTree &Tree) {
  llvm::DenseMap<const ir::Object *, llvm::SmallVector<const ir::Object *, 1>> RowsOf;
  for (const ir::Object &Each : Tree.Objects)
    if (Each.Table)
      RowsOf[Each.Table].push_back(&Each);
  if (RowsOf.empty())
    return;

  auto NoteStored = [&](const ir::Object *Table, const Expr &Address) {
    const ir::Object *Stored = &Tree.Objects[Address.symbol()->Code];
    for (const ir::Object *Rows : RowsOf.lookup(Table))
      link(Rows, Stored);
  };
  ir::walk(Tree.Body, [&](ir::Path At) {
    if (const auto *Store = At.back()->as<ir::Access>();
        Store && Store->Write && Store->Value.hasAddress())
      forEachAtom(Store->Value, [&](const Expr &Atom) {
        if (Atom.is(Expr::Kind::Address))
          NoteStored(Store->At.Target, Atom);
        return !Atom.is(Expr::Kind::Address);
      });
    return true;
  });

  // A table may itself be the rows of another, whose rows then lead to the same memory as its own.
  for (const ir::Object &Rows : Tree.Objects)
    for (const ir::Object *SameTable : of(Rows.Table).vec())
      for (const ir::Object *Own : RowsOf.lookup(SameTable)) {
        link(&Rows, Own);
        for (const ir::Object *Stored : of(Own).vec())
          link(&Rows, Stored);
      }
}

void Aliases::link(const ir::Object *Left, const ir::Object *Right) {
  if (Left == Right)
    return;
  Others[Left].insert(Right);
  Others[Right].insert(Left);
}

} // namespace offload::residency
