//===- HostCode.cpp - Faults that one place in the host's code shows ------===//

#include "analyzer/residency/rules/HostCode.h"
#include "analyzer/residency/Declared.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/residency/rules/Rules.h"

namespace offload::residency {
namespace {

using ir::Space;
using Storage = ir::Object::Storage;

/// Fewer small copies than this take less time than packing them would be worth.
constexpr int64_t ManyCopies = 128;

/// The side of an allocation that was seen, if only one side can use it.
std::optional<Side> homeOf(const ir::Object *Target) {
  if (Target && Target->Kind == Storage::Heap && Target->AddressSpace == Space::Device)
    return Side::Device;
  if (Target && Target->AddressSpace == Space::Host &&
      (Target->Kind == Storage::Heap || Target->Kind == Storage::Local))
    return Side::Host;
  return std::nullopt;
}

class HostCodeRules {
public:
  HostCodeRules(polyhedral::Context &Ctx, const MappingTable &Table, const DeviceLimits &Device,
                Findings &Out)
      : Ctx(Ctx), Table(Table), Device(Device), Out(Out) {}

  void run(const ir::EffectTree &Tree) {
    Launching = nodesLeadingTo(Tree.Body, isKernel);
    ir::walk(Tree.Body, [&](ir::Path At) {
      if (const auto *Moved = At.back()->as<ir::Prefetch>())
        Steered.insert(Moved->At.Target);
      if (const auto *Freed = At.back()->as<ir::Free>())
        EverFreed.insert(Freed->Target);
      return !isKernel(*At.back());
    });
    ir::walk(Tree.Body, [&](ir::Path At) {
      visit(At, Tree);
      return !isKernel(*At.back());
    });
    for (const auto &[Freed, Maker] : Table.FreedWhileMapped)
      reportFreedWhileMapped(Freed, *Table.find(*Maker));
  }

private:
  using Nodes = std::vector<const ir::Node *>;

  void visit(ir::Path At, const ir::EffectTree &Tree) {
    const ir::Node &Subject = *At.back();
    if (isKernel(Subject)) {
      LastLaunch = Subject.Where;
    } else if (const auto *Made = Subject.as<ir::Alloc>()) {
      if (Made->Target->AddressSpace == Space::Host || Made->Target->Kind != Storage::Heap)
        return;
      Allocations[Made->Target] = At.vec();
      // A handle that counts references is not seen to free its memory.
      if (!EverFreed.contains(Made->Target) && !Made->Target->Escapes)
        checkAllocationInLoop(At, *Made->Target);
    } else if (const auto *Freed = Subject.as<ir::Free>()) {
      checkAllocationInLoop(At, *Freed->Target);
      checkDeallocator(At, *Freed, Tree);
    } else if (const auto *Touch = Subject.as<ir::Access>()) {
      // A library stores the result of a reduction right after its kernel.
      if (!Touch->Bulk && !Subject.Queued && Subject.Where.Begin != LastLaunch.Begin &&
          Allocations.contains(Touch->At.Target)) {
        checkHostAccess(At, *Touch);
        checkPageThrashing(At, *Touch);
      } else if (!Touch->Bulk && !Subject.Queued) {
        checkWriteToSymbol(At, *Touch, Tree.Body);
      }
    } else if (const DataOp *Copy = Table.find(Subject);
               Copy && runsAtTheseSizes(At, Ctx.sizes())) {
      checkDirection(*Copy);
      checkPageable(*Copy);
      checkSmallCopies(*Copy);
      checkMappingInLoop(*Copy);
    }
  }

  /// The nodes of \p At that are not around the allocation of \p Target too.
  ir::Path sinceAllocation(ir::Path At, const ir::Object &Target) const {
    const auto Found = Allocations.find(&Target);
    if (Found == Allocations.end())
      return At;
    return At.drop_front(std::ranges::mismatch(At, Found->second).in1 - At.begin());
  }

  /// A program that runs on either side chooses its allocator and its code by the same flag, so
  /// a branch around the use may well rule this allocation out.
  bool certainlyUses(ir::Path At, const ir::Object &Target) const {
    return runsAtTheseSizes(At, Ctx.sizes()) &&
           llvm::all_of(sinceAllocation(At, Target), [&](const ir::Node *Node) {
             const auto *Choice = Node->as<ir::Branch>();
             if (!Choice)
               return true;
             const Expr Open = Ctx.sizes().apply(Choice->Condition);
             return !Open.hasData() && !Open.mentions(Symbol::Role::Size);
           });
  }

  static bool hasBranch(ir::Path Steps) {
    return llvm::any_of(Steps, [](const ir::Node *Node) { return Node->as<ir::Branch>(); });
  }

  /// Whether \p Loop is a loop that may have at least \p Trips trips.
  bool repeats(const ir::Node &Loop, int64_t Trips = 2) const {
    const auto *Repeated = Loop.as<ir::Loop>();
    return Repeated &&
           Ctx.sizes().apply(Repeated->End - Repeated->Begin).smallConstant().value_or(Trips) >=
               Trips;
  }

  void checkHostAccess(ir::Path At, const ir::Access &Touch) {
    const ir::Object &Target = *Touch.At.Target;
    if (homeOf(&Target) != Side::Device || Reported.contains(&Target) || !certainlyUses(At, Target))
      return;
    Reported.insert(&Target);
    addOnce(Out, {.Id = FindingId::WrongMemorySpace,
                  .Where = At.back()->Where,
                  .Subject = Target.Name,
                  .Message = std::string("the host ") + (Touch.Write ? "writes " : "reads ") +
                             quoted(Target.Name) + ", which points to the device's memory",
                  .Notes = {{Target.Declared, "it is allocated on the device here"}},
                  .Path = At.vec()});
  }

  void checkDeallocator(ir::Path At, const ir::Free &Freed, const ir::EffectTree &Tree) {
    const ir::Object &Target = *Freed.Target;
    const bool ByHost = Freed.By == ir::Deallocator::OfHost;
    // With unified memory a compiler may put the runtime's allocator behind malloc.
    if (Freed.By == ir::Deallocator::Any || Tree.UnifiedMemory || Target.Kind != Storage::Heap ||
        (ByHost ? !Allocations.contains(&Target) || Target.Registered
                : Target.AddressSpace != Space::Host || isMapped(Target)) ||
        !certainlyUses(At, Target))
      return;
    addOnce(Out, {.Id = FindingId::WrongMemorySpace,
                  .Where = At.back()->Where,
                  .Subject = Target.Name,
                  .Message = ByHost ? "the host's allocator frees " + quoted(Target.Name) +
                                          ", which the device's runtime allocated"
                                    : "the device's runtime frees " + quoted(Target.Name) +
                                          ", which the host's allocator allocated",
                  .Notes = {{Target.Declared, "it is allocated here"}},
                  .Path = At.vec()});
  }

  void checkDirection(const DataOp &Copy) {
    if (Copy.Request)
      return;
    for (const Side Claimed : {Side::Host, Side::Device}) {
      const ir::Object *Target = Copy.end(Claimed).Target;
      const Side Wanted = Copy.WithinDevice ? Side::Device : Claimed;
      if (homeOf(Target) != opposite(Wanted) || isMapped(*Target) ||
          !certainlyUses(Copy.Path, *Target))
        continue;
      Finding Defect =
          findingAt(FindingId::WrongMemorySpace, Copy,
                    "the direction of this copy says that " + quoted(Target->Name) +
                        (Wanted == Side::Host ? " is on the host, but it is on the device"
                                              : " is on the device, but it is on the host"));
      Defect.Notes.push_back({Target->Declared, "it is allocated here"});
      return addOnce(Out, std::move(Defect));
    }
  }

  /// The device's copy of mapped memory goes by the same object.
  bool isMapped(const ir::Object &Target) const {
    return llvm::any_of(llvm::make_second_range(Table.Steps), [&](const DataOp &Step) {
      return Step.Request && Step.Device.Target == &Target;
    });
  }

  void checkPageable(const DataOp &Copy) {
    const std::optional<ir::Command> &Queued = Copy.node().Queued;
    if (!Queued || !Queued->StagesPageable || Copy.WithinDevice || isTiny(Copy) ||
        homeOf(Copy.Host.Target) != Side::Host)
      return;
    Finding Slow = findingAt(FindingId::PageableAsyncCopy, Copy,
                             "the host waits for this asynchronous copy, since " +
                                 quoted(Copy.name()) + " is not pinned");
    Slow.Notes.push_back({Copy.Host.Target->Declared, "it is allocated here, in pageable memory"});
    addOnce(Out, std::move(Slow));
  }

  void checkSmallCopies(const DataOp &Copy) {
    const auto Loop = llvm::find_if(llvm::reverse(Copy.Path),
                                    [](const ir::Node *Node) { return Node->as<ir::Loop>(); });
    const Side To = Copy.CopiesIn == 1 ? Side::Device : Side::Host;
    const auto Bytes = Ctx.sizes().apply(Copy.Bytes).smallConstant();

    if (Loop == Copy.Path.rend() || Copy.copiesTo(To) != 1 || !Bytes || *Bytes <= 0 ||
        *Bytes >= Device.SmallCopy || !repeats(**Loop, ManyCopies) || Launching.contains(*Loop) ||
        repeatsRowsOf(**Loop, Copy.node()) ||
        !((loopsOf(Copy.Host) | loopsOf(Copy.Device)) & loopsOn(*Loop)))
      return;
    Finding Waste =
        findingAt(FindingId::ManySmallCopies, Copy,
                  quoted(Copy.name()) + " is copied in pieces of " + llvm::Twine(*Bytes) +
                      " bytes, and each pays the fixed cost of a copy");
    Waste.Notes.push_back({(*Loop)->Where, "this loop makes one on each trip"});
    Waste.Cost = costOf(&Copy, To, sumOverCopies(Ctx, Copy, To, Copy.Bytes),
                        sumOverCopies(Ctx, Copy, To, 1));
    Waste.CostIsPer = Finding::Per::Call;
    addOnce(Out, std::move(Waste));
  }

  void checkAllocationInLoop(ir::Path At, const ir::Object &Target) {
    const auto Found = Allocations.find(&Target);
    // A queued allocation comes from a pool, and one whose size changes cannot be made once.
    if (Found == Allocations.end() || Found->second.back()->Queued || !Target.Bytes ||
        Target.AddressSpace == Space::Group || !runsAtTheseSizes(At, Ctx.sizes()))
      return;
    const ir::Path Shared = At.drop_back(sinceAllocation(At, Target).size());
    const auto Loop =
        llvm::find_if(llvm::reverse(Shared), [&](const ir::Node *Node) { return repeats(*Node); });
    const bool IsFreed = At.back()->as<ir::Free>() != nullptr;
    if (Loop == Shared.rend() ||
        (!IsFreed && (!Launching.contains(*Loop) || Target.Bytes->loops() ||
                      hasBranch({Loop.base(), Shared.end()}))))
      return;
    addOnce(Out, {.Id = FindingId::AllocationInLoop,
                  .Where = Found->second.back()->Where,
                  .Subject = Target.Name,
                  .Message = quoted(Target.Name) + " is allocated" + (IsFreed ? " and freed" : "") +
                             " on every trip of a loop",
                  .Notes = {{(*Loop)->Where, "allocate it before this loop"},
                            {IsFreed ? At.back()->Where : Location(), "it is freed here"}},
                  .Path = Found->second});
  }

  /// Scratch that a directive makes and drops on every trip.
  void checkMappingInLoop(const DataOp &Step) {
    const auto Loop = llvm::find_if(llvm::reverse(Step.Path),
                                    [&](const ir::Node *Node) { return repeats(*Node); });
    if (!Step.Request || Step.isTracked() || Step.Request->To || Step.Request->From ||
        Step.Creates != 1 || isTiny(Step) || Step.Bytes.loops() || loopsOf(Step.Device) ||
        Loop == Step.Path.rend() || Table.Tangled.contains(Step.Device.Target) ||
        Step.Device.Target->Kind == Storage::Foreign)
      return;
    Finding Slow =
        findingAt(FindingId::AllocationInLoop, Step,
                  quoted(Step.name()) + " is allocated on the device on every trip of a loop");
    Slow.Notes.push_back({(*Loop)->Where, "map it before this loop"});
    addOnce(Out, std::move(Slow));
  }

  /// The host has a variable of its own under the name of a device's global, which no kernel sees.
  void checkWriteToSymbol(ir::Path At, const ir::Access &Touch, const ir::Block &Program) {
    const ir::Object &Target = *Touch.At.Target;
    if (!Touch.Write || Target.Kind != Storage::Global || Target.AddressSpace != Space::Device ||
        !certainlyUses(At, Target) || !Reported.insert(&Target).second ||
        llvm::any_of(llvm::make_second_range(Table.Steps),
                     [&](const DataOp &Step) { return Step.Host.Target == &Target; }))
      return;
    const Nodes OnDevice = deviceAccessIn(Program, Target, /*MustWrite=*/false);
    if (!OnDevice.empty())
      addOnce(Out, {.Id = FindingId::WrongMemorySpace,
                    .Where = At.back()->Where,
                    .Subject = Target.Name,
                    .Message = "the host writes " + quoted(Target.Name) +
                               ", which lies in the device's memory: copy to the symbol",
                    .Notes = {{OnDevice.back()->Where, "the device uses it here"}},
                    .Path = At.vec()});
  }

  /// The access to \p Target of a kernel that runs whenever \p Body does, and its path from
  /// there. With \p MustWrite, only a write counts.
  static Nodes deviceAccessIn(const ir::Block &Body, const ir::Object &Target, bool MustWrite) {
    Nodes Found;
    ir::walk(Body, [&](ir::Path At) {
      const bool InKernel = llvm::any_of(At, [](const ir::Node *Node) { return isKernel(*Node); });
      const auto *Touch = At.back()->as<ir::Access>();
      if (Found.empty() && InKernel && Touch && Touch->At.Target == &Target &&
          (Touch->Write || !MustWrite))
        Found = At.vec();
      return Found.empty() && (InKernel || !At.back()->as<ir::Branch>());
    });
    return Found;
  }

  void checkPageThrashing(ir::Path At, const ir::Access &Touch) {
    const ir::Object &Target = *Touch.At.Target;
    if (Target.AddressSpace != Space::Managed || Steered.contains(&Target) ||
        Reported.contains(&Target))
      return;
    const ir::Path Inside = sinceAllocation(At, Target);
    const auto Loop = llvm::find_if(llvm::reverse(Inside), [&](const ir::Node *Node) {
      return repeats(*Node) && Launching.contains(Node);
    });
    if (Loop == Inside.rend() || hasBranch({Loop.base(), Inside.end()}) ||
        !Examined.insert({*Loop, &Target, Touch.Write}).second ||
        !runsAtTheseSizes(At, Ctx.sizes()))
      return;
    // A loop that hands each piece of an array over once moves no page twice.
    const Nodes OnDevice = deviceAccessIn((*Loop)->as<ir::Loop>()->Body, Target, !Touch.Write);
    if (OnDevice.empty() ||
        (loopsOf(OnDevice.back()->as<ir::Access>()->At) & loopsOf(Touch.At) & loopsOn(*Loop)))
      return;
    Reported.insert(&Target);
    addOnce(Out, {.Id = FindingId::PageThrashing,
                  .Where = At.back()->Where,
                  .Subject = Target.Name,
                  .Message = "host and device take turns on " + quoted(Target.Name) +
                             ", so its pages migrate both ways on every trip",
                  .Notes = {{OnDevice.back()->Where, "the device uses it here"},
                            {(*Loop)->Where, "both are in this loop"},
                            {Target.Declared, "it is allocated here, in managed memory"}},
                  .Path = At.vec()});
  }

  void reportFreedWhileMapped(const Nodes &Freed, const DataOp &Mapping) {
    if (Table.GaveUp || Table.Tangled.contains(Mapping.Device.Target) ||
        Table.MaybeUnmapped.contains(Mapping.Device.Target) ||
        !runsAtTheseSizes(Freed, Ctx.sizes()))
      return;
    const bool IsLocal = Freed.back()->as<ir::Alloc>() != nullptr;
    Finding Defect =
        findingAt(FindingId::MappingNeverEnded, Mapping,
                  quoted(Mapping.name()) + (IsLocal ? " goes out of scope" : " is freed") +
                      " while it is still mapped");
    Defect.Notes.push_back(
        {Freed.back()->Where, IsLocal ? "it is a local array, declared here" : "it is freed here"});
    for (const DataOp &Step : llvm::make_second_range(Table.Steps))
      if (Step.Device.Target == Mapping.Device.Target && &Step != &Mapping &&
          Step.is(ir::MapRequest::Phase::Enter) && Step.Request->Dynamic)
        Defect.Notes.push_back({placeOf(Step), "this counts another reference to it"});
    addOnce(Out, std::move(Defect));
  }

  polyhedral::Context &Ctx;
  const MappingTable &Table;
  const DeviceLimits &Device;
  Findings &Out;
  Location LastLaunch;
  NodeSet Launching; ///< The kernels, and the nodes around them.
  llvm::DenseMap<const ir::Object *, Nodes> Allocations; ///< By a device's runtime, so far.
  llvm::DenseSet<const ir::Object *> Steered; ///< The program says where their pages belong.
  llvm::DenseSet<const ir::Object *> Reported, EverFreed;
  llvm::DenseSet<std::tuple<const ir::Node *, const ir::Object *, unsigned>> Examined;
};

} // namespace

void findFaultsOfHostCode(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                          const MappingTable &Table, const DeviceLimits &Device, Findings &Out) {
  HostCodeRules(Ctx, Table, Device, Out).run(Tree);
}

} // namespace offload::residency
