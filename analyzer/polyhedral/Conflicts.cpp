#include "analyzer/polyhedral/Conflicts.h"
#include "analyzer/polyhedral/sets/Dependences.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/MapVector.h"

#include <deque>

namespace offload::polyhedral {

using Paths = std::vector<std::vector<const ir::Node *>>;

static const ir::Access &accessAt(ir::Path At) { return *At.back()->as<ir::Access>(); }

/// Rules out cheaply what needs no solver, and what this analysis could not tell from a harmless
/// repeated store: a subscript that is not affine, or a value that no trip changes.
static bool mayConflict(const ir::Loop &Repeated, const Paths &Accesses) {
  const ir::Access &First = accessAt(Accesses.front());
  bool Changes = false, AllAlike = true;
  for (const ir::Path At : Accesses) {
    const ir::Access &Touch = accessAt(At);
    if (!isLinearIn(Touch.At.Offset, Repeated.Counter) || Touch.At.Offset.hasData())
      return false;
    Changes |= Touch.Write &&
               (Touch.Update != ir::Op::None ||
                (Touch.Value.loops() & ~Touch.Value.dataLoops() & loopBit(Repeated.Depth)) ||
                (Touch.Value.loops() & Touch.At.Offset.loops() & loopBit(Repeated.Depth)));
    AllAlike &= Touch.At.Offset == First.At.Offset && Touch.At.Row == First.At.Row;
  }
  return Changes && !(AllAlike && !(First.At.Offset.loops() & loopsFrom(Repeated.Depth + 1)));
}

std::vector<std::pair<const ir::Node *, const ir::Node *>>
findCertainConflicts(Context &Ctx, ir::Path Subject,
                     llvm::function_ref<bool(const ir::Access &)> IsShared) {
  const ir::Loop &Repeated = *Subject.back()->as<ir::Loop>();
  llvm::MapVector<const ir::Object *, Paths> ByObject;
  ir::walk(Repeated.Body, [&](ir::Path At) {
    const auto *Touch = At.back()->as<ir::Access>();
    if (Touch && !Touch->Scalar && !Touch->Atomic && IsShared(*Touch))
      llvm::append_range(ByObject[Touch->At.Target].emplace_back(1, Subject.back()), At);
    return true;
  });

  std::vector<std::pair<const ir::Node *, const ir::Node *>> Pairs;
  for (const Paths &Accesses : llvm::make_second_range(ByObject)) {
    if (!mayConflict(Repeated, Accesses))
      continue;
    std::deque<ir::Node> Plain; // Copies that are no updates.
    std::vector<LoopAccess> Sites;
    for (const ir::Path At : Accesses) {
      Plain.emplace_back(*At.back()).as<ir::Access>()->Update = ir::Op::None;
      Quantity Precision;
      Nest Loops = nestOf(Ctx.workspace(), At.drop_back(), At.back(), Precision);
      Sites.push_back({&Plain.back(), std::move(Loops), Precision.Exactness == Bound::Exact});
    }
    const Dependences Found = findDependences(Ctx.workspace(), Subject, Sites);
    if (Found.Kind == DependenceKind::Certain)
      Pairs.emplace_back(Accesses[Found.Earlier - Sites.data()].back(),
                         Accesses[Found.Later - Sites.data()].back());
  }
  return Pairs;
}

} // namespace offload::polyhedral
