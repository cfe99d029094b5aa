//===- Transfers.cpp - What offloaded code copies, needs, and gets wrong --===//

#include "analyzer/advice/transfers/Transfers.h"
#include "analyzer/advice/timing/Estimate.h"
#include "analyzer/advice/transfers/Operations.h"
#include "analyzer/residency/Declared.h"
#include "analyzer/residency/Findings.h"
#include "analyzer/residency/Needed.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/residency/threads/Threads.h"

namespace offload::advice {
namespace {

using residency::ArrayTraffic;

class Pricer {
public:
  Pricer(const ir::EffectTree &Tree, const Targets &Machines) : Machines(Machines) {
    ir::walk(Tree.Body, [&](ir::Path At) {
      if (Model.empty() && residency::isKernel(*At.back()))
        Model = At.back()->as<ir::Region>()->Mark->Model;
      return Model.empty();
    });
  }

  std::optional<double> time(llvm::ArrayRef<ArrayTraffic> Arrays) const {
    double Seconds = 0;
    for (const ArrayTraffic &Array : Arrays) {
      const auto In = time(Array.BytesIn, Array.CopiesIn, ir::Direction::ToDevice, Array.HostSide);
      const auto Out = time(Array.BytesOut, Array.CopiesOut, ir::Direction::ToHost, Array.HostSide);
      if (!In || !Out)
        return std::nullopt;
      Seconds += *In + *Out;
    }
    return Seconds;
  }

private:
  /// With no copies of their own, the bytes lengthen one that is made anyway.
  std::optional<double> time(const Quantity &Bytes, const Quantity &Copies, ir::Direction Way,
                             ir::Space HostSide) const {
    if (!Bytes.Value || !Copies.Value)
      return std::nullopt;
    const double Total = toDouble(*Bytes.Value), Count = toDouble(*Copies.Value);
    auto One = [&](double Size) { return copyTime(Machines, Size, Way, HostSide, Model); };
    if (Total <= 0)
      return 0;
    return Count > 0 ? Count * One(Total / Count) : One(Total + 1) - One(1);
  }

  const Targets &Machines;
  llvm::StringRef Model;
};

result::Finding convert(const residency::Finding &Found, const ir::EffectTree &Tree,
                        const Bindings &Sizes, const Pricer &Price) {
  const result::FindingKind &Kind = result::findingKind(Found.Id);
  result::Finding Out{.Name = Kind.Name.str(),
                      .Level = Kind.Level,
                      .Where = Found.Where,
                      .Message = Found.Message,
                      .Function = Tree.Function,
                      .Subject = Found.Subject,
                      .Notes = Found.Notes};
  llvm::erase_if(Out.Notes, [](const Remark &Note) { return !Note.Where; });
  for (const ir::Node *Node : Found.Path) {
    if (residency::isKernel(*Node)) {
      Out.Region = Node->as<ir::Region>()->Mark->Id;
      break;
    }
    if (const auto *Inlined = Node->as<ir::Call>())
      Out.Function = Inlined->Callee;
  }
  if (Found.Cost) {
    using enum residency::Finding::Per;
    Out.CostBytes = result::Figure::of(Found.Cost->BytesIn + Found.Cost->BytesOut, Sizes);
    Out.CostTime = Price.time(*Found.Cost);
    Out.CostPer = Found.CostIsPer == Launch ? "launch"
                  : Found.CostIsPer == Copy ? "copy"
                                            : "call of '" + Tree.Name + "'";
  }
  if (Found.Fix) {
    Out.Repair = {Found.Fix->Title};
    for (const Remark &Edit : Found.Fix->Edits)
      Out.Repair->Edits.push_back({Edit.Where, Edit.Text});
  }
  return Out;
}

CallTransfers measureCall(residency::TimelineQuery &Query, ir::Path Call,
                          residency::Traffic Declared, const Pricer &Price) {
  CallTransfers Out{std::move(Declared), residency::measureNeeded(Query, Call)};
  if (Out.Declared.BytesIn.Exactness == Bound::Unknown ||
      Out.Declared.BytesOut.Exactness == Bound::Unknown)
    return Out;
  Out.DeclaredTime = Price.time(Out.Declared.Arrays);
  const auto Ideal = Out.Needed ? Price.time(Out.Needed->Arrays) : std::nullopt;
  if (Out.DeclaredTime && Ideal)
    Out.ExcessTime = std::max(*Out.DeclaredTime - *Ideal, 0.0);
  return Out;
}

bool isSame(const result::Finding &Left, const result::Finding &Right) {
  return Left.Name == Right.Name && Left.Where == Right.Where;
}

bool needsAllRoots(const result::Finding &Found) {
  return result::findingKind(Found.Name)->Special == result::FindingKind::Trait::ForEveryCaller;
}

residency::DeviceLimits limitsOf(const Targets &Machines) {
  const costmodel::Gpu &Device = Machines.Devices.front();
  return {.Name = Device.About.Name,
          .WarpSize = static_cast<int64_t>(Device.SimdWidth),
          .BankBytes = static_cast<int64_t>(Device.BankBytes),
          .GroupBytes = static_cast<int64_t>(Device.GroupMemoryBytes),
          .SmallCopy = static_cast<int64_t>(Device.LinkLatency * Device.ToDevicePageable.Value)};
}

} // namespace

bool usesDevice(const ir::EffectTree &Tree) {
  bool Found = false;
  ir::walk(Tree.Body, [&](ir::Path At) {
    const auto *Hidden = At.back()->as<ir::Opaque>();
    Found = Found || residency::involvesDevice(*At.back()) ||
            (Hidden && Hidden->HidesDevice && Hidden->Kind == ir::Obstacle::NoBody);
    return !Found;
  });
  return Found;
}

Transfers analyzeTransfers(polyhedral::Context &Shared, const ir::EffectTree &Tree,
                           const Targets &Machines, bool ForEveryInput) {
  // What it remembers of the timeline's sets must go when the timeline does.
  polyhedral::Context Ctx(Tree, Shared.sizes());
  const residency::MappingTable Table = residency::buildMappingTable(Tree, Ctx.sizes());
  const residency::Timeline Events = residency::layOutTimeline(Ctx, Tree, Table);
  residency::DeclaredTraffic Declared = residency::measureDeclared(Shared, Tree, Table);
  const Pricer Price(Tree, Machines);

  Transfers Out;
  Out.Launches = std::move(Declared.Launches);
  residency::TimelineQuery ForRoot(Ctx, Tree, Table, Events), ForCalls(Ctx, Tree, Table, Events);
  Out.Whole = measureCall(ForRoot, {}, Declared.Calls.lookup(nullptr), Price);
  ir::walk(Tree.Body, [&](ir::Path At) {
    if (const auto Found = Declared.Calls.find(At.back()); Found != Declared.Calls.end())
      Out.Calls[At.back()] = measureCall(ForCalls, At, std::move(Found->second), Price);
    return !residency::isKernel(*At.back());
  });

  const residency::OrderChecked Order = residency::checkOrder(Ctx, Tree, Table);
  residency::Findings All =
      residency::findProblems(Ctx, Tree, Table, Events, limitsOf(Machines), ForEveryInput);
  llvm::append_range(All, Order.Found);
  for (const residency::Finding &Found : All)
    Out.Found.Findings.push_back(convert(Found, Tree, Ctx.sizes(), Price));
  Out.Found.Operations = listOperations(Tree, Table, Events, Order);
  for (const residency::DataOp &Step : llvm::make_second_range(Table.Steps))
    if (Step.CopiesIn != 0 || Step.CopiesOut != 0)
      Out.Found.Reached.push_back(residency::placeOf(Step));
  return Out;
}

bool hasThreads(const ir::EffectTree &Tree) { return residency::hasConcurrentLoops(Tree); }

std::vector<result::Finding> checkThreads(const ir::EffectTree &Tree, const Targets &Machines) {
  polyhedral::Context Ctx(Tree, Tree.Sizes);
  const Pricer Price(Tree, Machines);
  std::vector<result::Finding> All;
  for (const residency::Finding &Found : residency::findThreadFaults(Ctx, Tree, limitsOf(Machines)))
    All.push_back(convert(Found, Tree, Tree.Sizes, Price));
  return All;
}

std::vector<result::Finding> mergeFindings(llvm::ArrayRef<RootFindings> Roots) {
  std::vector<result::Finding> Merged;
  for (const RootFindings &Root : Roots) {
    if (Root.IsUnseenCaller)
      continue;
    for (result::Finding Found : Root.Findings) {
      auto Matches = [&](const result::Finding &Other) {
        return isSame(Other, Found) && Other.Subject == Found.Subject;
      };
      auto Agrees = [&](const RootFindings &Other) {
        if (!llvm::is_contained(Other.Reached, Found.Where) ||
            (Other.IsUnseenCaller &&
             result::findingKind(Found.Name)->Kind != result::FindingKind::Group::Waste))
          return true;
        const auto Same = llvm::find_if(Other.Findings, Matches);
        const bool HasIt = Same != Other.Findings.end();
        if (!HasIt || !Same->Repair || (Found.Repair && Same->Repair->Edits != Found.Repair->Edits))
          Found.Repair.reset();
        return HasIt || !needsAllRoots(Found);
      };
      if (llvm::none_of(Merged, Matches) && llvm::all_of(Roots, Agrees))
        Merged.push_back(std::move(Found));
    }
  }
  return Merged;
}

} // namespace offload::advice
