#include "analyzer/polyhedral/sets/Liveness.h"
#include "analyzer/polyhedral/sets/Flow.h"
#include "analyzer/polyhedral/sets/Size.h"

namespace offload::polyhedral {
namespace {

bool exposeOldValues(Workspace &Shared, const ir::Object &Target, ir::Path Around,
                     llvm::ArrayRef<ir::Node> Nodes) {
  const Setting Env{frameOf(Shared, Around, &Nodes.front()), /*WithOuterData=*/true};
  const auto Found = traceFlow(Shared, Env.Around, Nodes,
                               {.WithScalars = true, .WithOuterData = true, .Only = &Target});
  if (Found.empty())
    return false;
  const Quantity &Exposed = bytesOf(Shared, Env, Found.front().Exposed);
  return Exposed.Exactness == Bound::Unknown || Exposed.Formula != 0;
}

/// Whether \p Nodes, which stand directly inside \p Around, may read what \p Target held before.
bool needOldValues(Workspace &Shared, const ir::Object &Target, ir::Path Around,
                   llvm::ArrayRef<ir::Node> Nodes) {
  if (Nodes.empty())
    return false;
  const uint64_t Key = mixHash(reinterpret_cast<uintptr_t>(Nodes.data()), Target.Id);
  return Shared.remember(Key, [&] {
    // The reader usually follows soon. Without this, each loop of a block would trace all the rest.
    constexpr size_t Growth = 4;
    for (size_t Length = Growth; Length * Growth <= Nodes.size(); Length *= Growth)
      if (exposeOldValues(Shared, Target, Around, Nodes.take_front(Length)))
        return true;
    return exposeOldValues(Shared, Target, Around, Nodes);
  });
}

llvm::ArrayRef<ir::Node> blockHolding(const ir::EffectTree &Tree, ir::Path Subject) {
  if (Subject.size() == 1)
    return Tree.Body;
  return **llvm::find_if(ir::children(*Subject.end()[-2]), [&](const ir::Block *Block) {
    return llvm::is_contained(llvm::make_pointer_range(*Block), Subject.back());
  });
}

} // namespace

bool isLiveAfter(Workspace &Shared, const ir::Object &Target, ir::Path Subject,
                 bool NeedsOldValues) {
  if (!Shared.Index.isLiveAfter(Target, Subject, NeedsOldValues))
    return false;
  if (Subject.empty() || !Shared.Index.isScratch(Target, Subject))
    return true;
  // Memory on the heap outlives the call that allocates it.
  const bool EndsWithScope = Target.Kind != ir::Object::Storage::Heap;
  for (ir::Path Inner = Subject;
       !Inner.empty() && !(EndsWithScope && Shared.Index.isAllocatedIn(Target, Inner));
       Inner = Inner.drop_back()) {
    const llvm::ArrayRef<ir::Node> Block = blockHolding(Shared.Tree, Inner);
    const ir::Path Around = Inner.drop_back();
    const bool RunsAgain = !Around.empty() && Around.back()->as<ir::Loop>() &&
                           !Shared.Index.isAllocatedIn(Target, Around);
    if (needOldValues(Shared, Target, Around, Block.drop_front(Inner.back() - Block.data() + 1)) ||
        (RunsAgain && needOldValues(Shared, Target, Around, Block)))
      return true;
  }
  return false;
}

} // namespace offload::polyhedral
