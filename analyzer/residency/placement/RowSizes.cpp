#include "analyzer/residency/placement/RowSizes.h"

#include "analyzer/symbolic/Algebra.h"

namespace offload::residency::placement {

bool isInOwnElement(const ir::Node &Effect, const Column &Held, const Expr &Counter) {
  const auto *Touch = Effect.as<ir::Access>();
  if (!Touch)
    return false;
  const auto Within = (Touch->At.Offset - Counter * Held.Where.Stride).smallConstant(),
             Bytes = Touch->Bytes.smallConstant();
  return Within && Bytes && *Within >= 0 && *Bytes <= Held.Where.Stride - *Within;
}

/// The variables and the elements that \p Value is made of, without their subscripts.
static llvm::SmallVector<Expr> ingredientsOf(const Expr &Value) {
  llvm::SmallVector<Expr> Found;
  forEachAtom(Value, [&](const Expr &Atom) {
    if (Atom.symbol())
      Found.push_back(Atom);
    return !Atom.symbol();
  });
  return Found;
}

/// Whether the end of \p At runs on every trip that reaches \p Store.
static bool runsWith(ir::Path At, const Event &Store) {
  for (const auto [Around, Inner] : llvm::zip(At, At.drop_front())) {
    if (Around->as<ir::Loop>())
      return false;
    if (const auto *Test = Around->as<ir::Branch>()) {
      const auto Arm = llvm::make_pointer_range(
          llvm::is_contained(llvm::make_pointer_range(Test->Then), Inner) ? Test->Then
                                                                          : Test->Else);
      if (llvm::none_of(Arm, [&](const ir::Node *Beside) { return Store.isIn(*Beside); }))
        return false;
    }
  }
  return true;
}

std::vector<RowSize> findRowSizes(const TableHistory &History, const ir::Object &Rows,
                                  const Event &Store, const ir::Node &Fill, const Expr &Bytes) {
  const ir::Loop &Loop = *Fill.as<ir::Loop>();
  const llvm::SmallVector<Expr> Wanted = ingredientsOf(Bytes);
  auto IsWanted = [&](const Expr &Part) { return llvm::is_contained(Wanted, Part); };
  std::vector<RowSize> Found;
  ir::walk(Loop.Body, [&](ir::Path At) {
    llvm::erase_if(Found,
                   [&](const RowSize &Size) { return Size.Held.mayBeChangedBy(*At.back()); });
    const auto *Touch = At.back()->as<ir::Access>();
    if (!Touch || !Touch->Ty.isInteger() || Touch->Bulk || !Touch->At.Row.empty() ||
        llvm::none_of(ingredientsOf(Touch->Value), IsWanted) || !runsWith(At, Store))
      return true;
    const Column Held{Touch->At.Target, Spacing::of(Touch->At.Offset), Touch->Ty};
    if (isInOwnElement(*At.back(), Held, Loop.Counter)) {
      llvm::erase_if(Found, [&](const RowSize &Earlier) { return Earlier.Held == Held; });
      Found.push_back({Held, Touch->Value});
    }
    return true;
  });
  llvm::erase_if(Found, [&](const RowSize &Size) {
    auto Spoils = [&](const Event &Change) {
      return Size.Held.mayBeChangedBy(Change.node()) &&
             (Change.isIn(Fill)
                  ? !isInOwnElement(Change.node(), Size.Held, Loop.Counter)
                  : Change.Order > Store.Order && !History.isAfterAllUses(Change, Rows, Store));
    };
    return History.mayChangeUnseen(Size.Held) ||
           llvm::any_of(History.changesOf(*Size.Held.Array), Spoils);
  });
  return Found;
}

} // namespace offload::residency::placement
