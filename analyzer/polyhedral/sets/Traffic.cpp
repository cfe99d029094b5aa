#include "analyzer/polyhedral/sets/Traffic.h"
#include "analyzer/polyhedral/nest/Doubts.h"
#include "analyzer/polyhedral/nest/Wraps.h"
#include "analyzer/polyhedral/sets/Flow.h"
#include "analyzer/polyhedral/sets/Liveness.h"
#include "analyzer/polyhedral/sets/Size.h"

namespace offload::polyhedral {
namespace {

using Storage = ir::Object::Storage;

int64_t resultBytes(const ir::EffectTree &Tree, ir::Path Subject) {
  const auto *Marked = Subject.empty() ? nullptr : Subject.back()->as<ir::Region>();
  if (!Marked && !Subject.empty())
    return 0;
  int64_t Bytes = 0;
  for (const ir::ScalarResult &Result : Marked ? Marked->Results : Tree.Results)
    Bytes += Result.Live ? Result.Bytes : 0;
  return Bytes;
}

/// What overflows and code that was not followed leave of every figure.
Quantity trustIn(Workspace &Shared, ir::Path Subject) {
  Quantity Trust = checkWraps(Shared, Subject);
  for (const ir::Node *Obstacle : Shared.Index.obstaclesIn(Subject)) {
    const auto &Hidden = *Obstacle->as<ir::Opaque>();
    if (Hidden.Unbounded && (Trust.Is != Bound::Unknown || Trust.Reasons.size() < MostReasons))
      Trust.weaken(Bound::Unknown, {Obstacle->Where, Hidden.Reason});
    else if (Hidden.Is == ir::Obstacle::LinkedData && Trust.Is == Bound::Exact)
      Trust.weaken(Bound::Upper, {Obstacle->Where, Hidden.Reason}); // An overlap counts twice.
  }
  return Trust;
}

ObjectTraffic trafficOfObject(Workspace &Shared, ir::Path Subject, const Traffic &Whole,
                              ObjectAccesses Accesses) {
  auto BytesOf = [&](const ByteSet &Bytes) {
    return Whole.Hopeless && Bytes.root() ? Quantity::unknown(Whole.Trust.Reasons.front())
                                          : bytesOf(Shared, {*Whole.Around}, Bytes);
  };
  const ir::Object &Target = *Accesses.Target;
  ObjectTraffic Made{std::move(Accesses)};
  Made.IsNew = Target.In == ir::Space::Group || Shared.Index.isAllocatedIn(Target, Subject);
  if (!Made.IsNew)
    Made.In = BytesOf(Made.Exposed);
  const bool NeedsOldValues = Made.In.Formula != 0 || Made.In.Is == Bound::Unknown;
  Made.LiveAfter = Made.Written.root() && !Whole.Hopeless
                       ? isLiveAfter(Shared, Target, Subject, NeedsOldValues)
                       : Shared.Index.isLiveAfter(Target, Subject, NeedsOldValues);
  if (!Made.LiveAfter || !Made.Written.root())
    return Made;
  Made.Out = BytesOf(Made.Written);
  if (const ir::Node *Allocation = Shared.Index.repeatedAllocation(Target, Subject))
    Made.Out.weaken(Bound::Unknown, {Allocation->Where, "each trip allocates its own '" +
                                                            Target.Name + "' and keeps it"});
  return Made;
}

} // namespace

void assumeSeparate(Quantity &Trust, llvm::ArrayRef<const ir::Object *> Objects) {
  llvm::SmallVector<std::string, 8> Names;
  bool InDoubt = false;
  for (const ir::Object *Target : Objects) {
    if (Target->Is == Storage::Rows)
      assume(Trust, {{},
                     "the rows of '" + (Target->Table ? Target->Table : Target)->Name +
                         "' do not overlap"});
    if (Target->Restrict || Target->Is == Storage::Local || Target->Is == Storage::Heap ||
        (Target->Is == Storage::Rows && llvm::is_contained(Objects, Target->Table)))
      continue;
    InDoubt |= Target->Is != Storage::Global;
    Names.push_back("'" + Target->Name + "'");
  }
  if (InDoubt && Names.size() > 1)
    assume(
        Trust,
        {{}, llvm::join(llvm::drop_end(Names), ", ") + " and " + Names.back() + " do not overlap"});
}

const Traffic &trafficOf(Workspace &Shared, ir::Path Subject) {
  return Shared.remember(keyOf(Subject), [&] {
    const Frame &Around = frameOf(Shared, Subject);
    Traffic Made{.Around = &Around,
                 .ResultBytes = resultBytes(Shared.Tree, Subject),
                 .Trust = trustIn(Shared, Subject),
                 .Hopeless = Shared.Index.isHopeless(Subject)};
    llvm::SmallVector<const ir::Object *, 8> Targets;
    for (ObjectAccesses &Each : traceFlow(Shared, Around, nodesOf(Shared.Tree, Subject), {})) {
      Targets.push_back(Each.Target);
      Made.Objects.push_back(trafficOfObject(Shared, Subject, Made, std::move(Each)));
    }
    if (!Made.Hopeless)
      assumeSeparate(Made.Trust, Targets);
    return Made;
  });
}

} // namespace offload::polyhedral
