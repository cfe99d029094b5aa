//===- Aliases.cpp - Arrays that are also reached through a table ---------===//

#include "analyzer/residency/Aliases.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::residency {

Aliases::Aliases(const ir::EffectTree &Tree) {
  llvm::DenseMap<const ir::Object *, llvm::SmallVector<const ir::Object *, 1>> RowsOf;
  for (const ir::Object &Object : Tree.Objects)
    if (Object.Table)
      RowsOf[Object.Table].push_back(&Object);
  if (RowsOf.empty())
    return;

  // A table that is copied to the device takes its pointers along.
  llvm::DenseMap<const ir::Object *, llvm::SmallSetVector<const ir::Object *, 2>> StoredIn;
  auto Store = [&](const ir::Object *Table, const ir::Object *Stored, bool InArray = true) {
    StoredIn[Table].insert(Stored);
    // A record's own member is no row of an array beside it.
    if (InArray)
      for (const ir::Object *Rows : RowsOf.lookup(Table))
        link(Rows, Stored);
  };
  ir::walk(Tree.Body, [&](ir::Path At) {
    if (const auto *Copy = At.back()->as<ir::Transfer>()) {
      for (const ir::Object *Stored : StoredIn.lookup(Copy->From.Target))
        Store(Copy->To.Target, Stored);
      for (const ir::Object *Rows : RowsOf.lookup(Copy->From.Target))
        Store(Copy->To.Target, Rows);
    }
    if (const auto *Touch = At.back()->as<ir::Access>();
        Touch && Touch->Write && Touch->Value.hasAddress())
      forEachAtom(Touch->Value, [&](const Expr &Atom) {
        if (Atom.is(ExprKind::Address))
          Store(Touch->At.Target, &Tree.Objects[Atom.symbol()->Code], !Touch->Scalar);
        return !Atom.is(ExprKind::Address);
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
