#include "analyzer/polyhedral/Orderly.h"
#include "analyzer/polyhedral/nest/Workspace.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/MapVector.h"

namespace offload::polyhedral {
namespace {

class Tables {
public:
  explicit Tables(const ir::EffectTree &Tree) {
    ir::walk(Tree.Body, [&](ir::Path At) {
      add(*At.back());
      return true;
    });
    for (const ir::Object *Table : llvm::concat<const ir::Object *const>(
             llvm::make_first_range(Stored), llvm::make_first_range(Copies)))
      if (!Hidden.contains(Table))
        Orderly.insert(Table);
    // Each is taken to be orderly until one of its values is not, as a shuffle's are not.
    for (size_t Before = 0; std::exchange(Before, Orderly.size()) != Orderly.size();) {
      for (const auto &[Table, Values] : Stored)
        if (Orderly.contains(Table) &&
            !llvm::all_of(Values, [&](const Expr &Value) { return holds(Value, EveryLoop); }))
          Orderly.erase(Table);
      for (const auto &[To, From] : Copies)
        if (!Orderly.contains(From))
          Orderly.erase(To);
    }
  }

  bool holds(const Expr &Value, LoopMask Loops) const {
    bool Holds = true;
    forEachAtom(Value, [&](const Expr &Atom) {
      if (!(Atom.loops() & Loops) || Atom.isCondition())
        return false;
      if (Atom.is(ExprKind::Load)) {
        Holds &=
            Orderly.contains(Owners.lookup(Atom.symbol()->Id)) && holds(Atom.operand(0), Loops);
        return false;
      }
      // A remainder of a large multiple is how tables are scrambled.
      Holds &= Atom.is(ExprKind::Mod)
                   ? llvm::all_of(Atom.operand(0).terms(),
                                  [&](const Term &Part) {
                                    return !Part.varies(Loops) ||
                                           (Part.Factors.size() == 1 && abs(Part.Coefficient) == 1);
                                  })
                   : !Atom.symbol() || Atom.hasRole(Symbol::Role::Counter);
      return Holds;
    });
    return Holds;
  }

private:
  void add(const ir::Node &Effect) {
    if (const auto *Touch = Effect.as<ir::Access>(); Touch && !Touch->Scalar) {
      if (!Touch->Write && Touch->Value.is(ExprKind::Load))
        Owners.try_emplace(Touch->Value.symbol()->Id, Touch->At.Target);
      if (Touch->Write && Touch->Ty.isInteger() && !Touch->Bulk)
        Stored[Touch->At.Target].push_back(Touch->Value);
      if (!Touch->Write && Touch->Bulk)
        LastBlock = Touch->At.Target;
      if (Touch->Write && Touch->Bulk && LastBlock)
        Copies.emplace_back(Touch->At.Target, std::exchange(LastBlock, nullptr));
    } else if (const auto *Copy = Effect.as<ir::Transfer>()) {
      Copies.emplace_back(Copy->To.Target, Copy->From.Target);
    } else if (const auto *Unseen = Effect.as<ir::Opaque>();
               Unseen && Unseen->Kind != ir::Obstacle::Allocation) {
      Hidden.insert_range(Unseen->Writes);
    }
  }

  llvm::MapVector<const ir::Object *, std::vector<Expr>> Stored;
  std::vector<std::pair<const ir::Object *, const ir::Object *>> Copies; ///< To, and from.
  const ir::Object *LastBlock = nullptr; ///< What the block that is being copied comes from.
  llvm::DenseMap<uint64_t, const ir::Object *> Owners; ///< By the symbol that heads their loads.
  llvm::DenseSet<const ir::Object *> Hidden, Orderly;
};

} // namespace

bool isOrderly(Context &Ctx, const Expr &Subscript, LoopMask Loops) {
  Workspace &Shared = Ctx.workspace();
  return Shared.remember(0, [&] { return Tables(Shared.Tree); }).holds(Subscript, Loops);
}

} // namespace offload::polyhedral
