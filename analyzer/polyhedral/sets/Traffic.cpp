#include "analyzer/polyhedral/sets/Traffic.h"
#include "analyzer/polyhedral/nest/Imprecision.h"
#include "analyzer/polyhedral/nest/Wraps.h"
#include "analyzer/polyhedral/sets/Flow.h"
#include "analyzer/polyhedral/sets/Liveness.h"
#include "analyzer/polyhedral/sets/Size.h"

#include "llvm/ADT/MapVector.h"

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
Quantity precisionIn(Workspace &Shared, ir::Path Subject) {
  Quantity Precision = checkWraps(Shared, Subject);
  for (const ir::Node *Obstacle : Shared.Index.obstaclesIn(Subject)) {
    const auto &Hidden = *Obstacle->as<ir::Opaque>();
    if (Hidden.Unbounded &&
        (Precision.Exactness != Bound::Unknown || Precision.Reasons.size() < MostReasons))
      Precision.weaken(Bound::Unknown, {Obstacle->Where, Hidden.Reason});
    else if (Hidden.Kind == ir::Obstacle::LinkedData && Precision.Exactness == Bound::Exact)
      Precision.weaken(Bound::Upper, {Obstacle->Where, Hidden.Reason}); // An overlap counts twice.
  }
  return Precision;
}

/// In code of more nodes than this, one array without a figure ends the look at the others: the
/// totals are unknown by then, and the rest would take seconds.
constexpr unsigned ManyNodes = 1000;

/// Says only which objects are read and written.
std::vector<ObjectAccesses> listObjects(const ir::EffectTree &Tree, ir::Path Subject) {
  llvm::MapVector<const ir::Object *, ObjectAccesses> Found;
  auto Add = [&](const ir::Object *Target, bool Writes) {
    ObjectAccesses &Own = Found.try_emplace(Target, ObjectAccesses{Target}).first->second;
    if (ByteSet &Part = Writes ? Own.Written : Own.Read; !Part.root())
      Part = ByteSet::whole(*Target).possible();
    Own.Exposed = Own.Read;
  };
  auto Visit = [&](ir::Path At) {
    if (const auto *Touch = At.back()->as<ir::Access>(); Touch && !Touch->Scalar)
      Add(Touch->At.Target, Touch->Write);
    if (const auto *Hidden = At.back()->as<ir::Opaque>())
      for (const bool Writes : {false, true})
        for (const ir::Object *Target : Writes ? Hidden->Writes : Hidden->Reads)
          Add(Target, Writes);
    return true;
  };
  if (Subject.empty())
    ir::walk(Tree.Body, Visit);
  else
    for (const ir::Block *Inner : ir::children(*Subject.back()))
      ir::walk(*Inner, Visit);
  return {llvm::make_second_range(Found).begin(), llvm::make_second_range(Found).end()};
}

ObjectTraffic trafficOfObject(Workspace &Shared, ir::Path Subject, const Traffic &Whole,
                              ObjectAccesses Accesses) {
  auto BytesOf = [&](const ByteSet &Bytes) {
    return Whole.Hopeless && Bytes.root() ? Quantity::unknown(Whole.Precision.Reasons.front())
                                          : bytesOf(Shared, {*Whole.Around}, Bytes);
  };
  const ir::Object &Target = *Accesses.Target;
  ObjectTraffic Made{std::move(Accesses)};
  Made.IsNew =
      Target.AddressSpace == ir::Space::Group || Shared.Index.isAllocatedIn(Target, Subject);
  if (!Made.IsNew)
    Made.In = BytesOf(Made.Exposed);
  Made.Exposed = {}; // It has a copy of each write for each loop, and is not asked about again.
  const bool NeedsOldValues = Made.In.Formula != 0 || Made.In.Exactness == Bound::Unknown;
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

void assumeSeparate(Quantity &Precision, llvm::ArrayRef<const ir::Object *> Objects) {
  llvm::SmallVector<std::string, 8> Names;
  bool InDoubt = false;
  for (const ir::Object *Target : Objects) {
    if (Target->Kind == Storage::Rows)
      assume(Precision, {{},
                         "the rows of '" + (Target->Table ? Target->Table : Target)->Name +
                             "' do not overlap"});
    if (Target->Restrict || Target->Kind == Storage::Local || Target->Kind == Storage::Heap ||
        (Target->Kind == Storage::Rows && llvm::is_contained(Objects, Target->Table)))
      continue;
    InDoubt |= Target->Kind != Storage::Global;
    Names.push_back("'" + Target->Name + "'");
  }
  if (InDoubt && Names.size() > 1)
    assume(
        Precision,
        {{}, llvm::join(llvm::drop_end(Names), ", ") + " and " + Names.back() + " do not overlap"});
}

const Traffic &trafficOf(Workspace &Shared, ir::Path Subject) {
  return Shared.remember(keyOf(Subject), [&] {
    const Frame &Around = frameOf(Shared, Subject);
    Traffic Made{.Around = &Around,
                 .ResultBytes = resultBytes(Shared.Tree, Subject),
                 .Precision = precisionIn(Shared, Subject),
                 .Hopeless = Shared.Index.isHopeless(Subject)};
    llvm::SmallVector<const ir::Object *, 8> Targets;
    const bool IsLarge = Shared.Index.sizeOf(Subject) > ManyNodes;
    for (ObjectAccesses &Own : Made.Hopeless &&IsLarge
                                   ? listObjects(Shared.Tree, Subject)
                                   : traceFlow(Shared, Around, nodesOf(Shared.Tree, Subject), {})) {
      Targets.push_back(Own.Target);
      const ObjectTraffic &Last =
          Made.Objects.emplace_back(trafficOfObject(Shared, Subject, Made, std::move(Own)));
      for (const Quantity *Figure : {&Last.In, &Last.Out})
        if (IsLarge && Figure->Exactness == Bound::Unknown && !std::exchange(Made.Hopeless, true))
          Made.Precision.weaken(Bound::Unknown, Figure->Reasons.back());
    }
    if (!Made.Hopeless)
      assumeSeparate(Made.Precision, Targets);
    return Made;
  });
}

} // namespace offload::polyhedral
