//===- Transfers.cpp - What offloaded code copies, needs, and gets wrong --===//

#include "analyzer/advice/transfers/Transfers.h"
#include "analyzer/advice/timing/Estimate.h"
#include "analyzer/residency/Declared.h"
#include "analyzer/residency/Findings.h"
#include "analyzer/residency/Needed.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/result/FindingKinds.h"

namespace offload::advice {
namespace {

using residency::ArrayTraffic;

class Pricer {
public:
  Pricer(const ir::EffectTree &Tree, const Targets &For) : For(For) {
    ir::walk(Tree.Body, [&](ir::Path At) {
      if (Model.empty() && residency::isKernel(*At.back()))
        Model = At.back()->as<ir::Region>()->Mark->Model;
      return Model.empty();
    });
  }

  std::optional<double> time(llvm::ArrayRef<ArrayTraffic> Arrays) const {
    double Seconds = 0;
    for (const ArrayTraffic &Each : Arrays) {
      const auto In = time(Each.BytesIn, Each.CopiesIn, ir::Direction::ToDevice, Each.HostSide);
      const auto Out = time(Each.BytesOut, Each.CopiesOut, ir::Direction::ToHost, Each.HostSide);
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
    auto One = [&](double Size) { return copyTime(For, Size, Way, HostSide, Model); };
    if (Total <= 0)
      return 0;
    return Count > 0 ? Count * One(Total / Count) : One(Total + 1) - One(1);
  }

  const Targets &For;
  llvm::StringRef Model;
};

result::Finding convert(const residency::Finding &Found, const ir::EffectTree &Tree,
                        const Bindings &Sizes, const Pricer &Price) {
  result::Finding Out{.Name = Found.Name.str(),
                      .Level = result::findingKind(Found.Name)->Level,
                      .Where = Found.Where,
                      .Message = Found.Message,
                      .Function = Tree.Function,
                      .Subject = Found.Subject,
                      .Notes = Found.Notes};
  llvm::erase_if(Out.Notes, [](const Remark &Note) { return !Note.Where; });
  for (const ir::Node *Each : Found.Path) {
    if (residency::isKernel(*Each)) {
      Out.Region = Each->as<ir::Region>()->Mark->Id;
      break;
    }
    if (const auto *Inlined = Each->as<ir::Call>())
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

CallTransfers measureCall(residency::Inquiry &Ask, ir::Path Call, residency::Traffic Declared,
                          const Pricer &Price) {
  CallTransfers Out{std::move(Declared), residency::measureNeeded(Ask, Call)};
  if (Out.Declared.BytesIn.Is == Bound::Unknown || Out.Declared.BytesOut.Is == Bound::Unknown)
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

/// These say that a clause should change, which must hold for every caller.
bool needsAllRoots(const result::Finding &Found) {
  return llvm::StringRef(Found.Name).starts_with("unneeded-") || Found.Name == "oversized-section";
}

} // namespace

bool usesDevice(const ir::EffectTree &Tree) {
  bool Found = false;
  ir::walk(Tree.Body, [&](ir::Path At) {
    Found = Found || residency::involvesDevice(*At.back());
    return !Found;
  });
  return Found;
}

Transfers analyzeTransfers(polyhedral::Context &Shared, const ir::EffectTree &Tree,
                           const Targets &For) {
  // What it remembers of the timeline's sets must go when the timeline does.
  polyhedral::Context In(Tree, Shared.sizes());
  const residency::Ledger Book = residency::keepLedger(Tree, In.sizes());
  const residency::Timeline Events = residency::layOutTimeline(In, Tree, Book);
  residency::DeclaredTraffic Declared = residency::measureDeclared(Shared, Tree, Book);
  const Pricer Price(Tree, For);

  Transfers Out;
  Out.Launches = std::move(Declared.Launches);
  residency::Inquiry ForRoot(In, Tree, Book, Events), ForCalls(In, Tree, Book, Events);
  Out.Whole = measureCall(ForRoot, {}, Declared.Calls.lookup(nullptr), Price);
  ir::walk(Tree.Body, [&](ir::Path At) {
    if (const auto Found = Declared.Calls.find(At.back()); Found != Declared.Calls.end())
      Out.Calls[At.back()] = measureCall(ForCalls, At, std::move(Found->second), Price);
    return !residency::isKernel(*At.back());
  });

  for (const residency::Finding &Found : residency::findProblems(In, Tree, Book, Events))
    Out.Found.Findings.push_back(convert(Found, Tree, In.sizes(), Price));
  for (const residency::Step &Each : llvm::make_second_range(Book.Steps))
    if (Each.CopiesIn != 0 || Each.CopiesOut != 0)
      Out.Found.Reached.push_back(residency::placeOf(Each));
  return Out;
}

std::vector<result::Finding> mergeFindings(llvm::ArrayRef<RootFindings> Roots) {
  std::vector<result::Finding> Merged;
  for (const RootFindings &Root : Roots) {
    for (result::Finding Found : Root.Findings) {
      auto Matches = [&](const result::Finding &Other) {
        return isSame(Other, Found) && Other.Subject == Found.Subject;
      };
      auto Agrees = [&](const RootFindings &Other) {
        if (!llvm::is_contained(Other.Reached, Found.Where))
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
