//===- Findings.cpp - What is wasted or wrong in offloaded code -----------===//

#include "analyzer/residency/Findings.h"
#include "analyzer/residency/rules/HostCode.h"
#include "analyzer/residency/rules/Lifetimes.h"
#include "analyzer/residency/rules/Overlaps.h"
#include "analyzer/residency/rules/Rules.h"

namespace offload::residency {
namespace {

using Trait = result::FindingKind::Trait;

/// A copy that is not needed at all is also needlessly repeated. Saying so once is enough.
void dropConsequences(Findings &All) {
  const Findings Causes = All;
  llvm::erase_if(All, [&](const Finding &Found) {
    return result::findingKind(Found.Id).Special == Trait::Repetition &&
           llvm::any_of(Causes, [&](const Finding &Cause) {
             return Cause.Id == FindingId::UnneededCopyIn && Cause.isAboutSameAs(Found);
           });
  });
}

/// Several findings about one clause share its bytes, so that their costs add up to no more than
/// the clause takes. One about a whole call goes before one about a single copy.
void chargeEachCopyOnce(Findings &All) {
  std::vector<Finding *> Priced;
  for (Finding &Found : All)
    if (Found.Cost && result::findingKind(Found.Id).Kind == result::FindingKind::Group::Waste)
      Priced.push_back(&Found);
  llvm::stable_sort(Priced, [](const Finding *Left, const Finding *Right) {
    return (Left->CostIsPer == Finding::Per::Call) > (Right->CostIsPer == Finding::Per::Call);
  });
  for (const auto &[Index, Later] : llvm::enumerate(Priced)) {
    ArrayTraffic &Cost = *Later->Cost;
    bool Shared = false;
    for (const Finding *Earlier : llvm::ArrayRef(Priced).take_front(Index)) {
      if (!Earlier->Cost || !Earlier->isAboutSameAs(*Later))
        continue;
      Shared = true;
      if (Earlier->Cost->BytesIn.Formula != 0)
        Cost.BytesIn = Cost.CopiesIn = nothing();
      if (Earlier->Cost->BytesOut.Formula != 0)
        Cost.BytesOut = Cost.CopiesOut = nothing();
    }
    if (Shared && Cost.BytesIn.Formula == 0 && Cost.BytesOut.Formula == 0)
      Later->Cost.reset();
  }
}

} // namespace

Findings findProblems(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                      const MappingTable &Table, const Timeline &Events, const DeviceLimits &Device,
                      bool ForEveryInput) {
  Findings All;
  if (!Events.GaveUp)
    for (const auto Rule :
         {findUnmappedPointers, findSmallSections, findMissingCopiesIn, findMissingCopiesOut,
          findUnneededCopiesIn, findUnneededCopiesOut, findOversizedSections, findTransfersInLoops,
          findRoundTrips, findDownloadsInLoops}) {
      TimelineQuery Query(Ctx, Tree, Table, Events, ForEveryInput);
      Rule(Query, All);
    }
  for (Finding &Found : All)
    if (ForEveryInput && Found.Fix &&
        result::findingKind(Found.Id).Kind == result::FindingKind::Group::Waste &&
        !survivesOverlap(Found, Tree, Table))
      Found.Fix.reset();
  findFaultsOfHostCode(Ctx, Tree, Table, Device, All);
  findUsesAfterFree(Tree, Ctx.sizes(), All);
  dropConsequences(All);
  chargeEachCopyOnce(All);
  return All;
}

Location placeOf(const ir::Region &Marked) {
  Location Where = Marked.Mark->Where;
  Where.End = 0;
  return Where;
}

Location placeOf(const DataOp &Cause) {
  // The end of a buffer is written nowhere.
  if (Cause.Request && Cause.Request->Tracked && Cause.MappedBy)
    return Cause.MappedBy->Where;
  const Location &Whole = Cause.node().Where;
  if (!Cause.Request || Cause.Request->Implicit)
    return Whole;
  const Location &Item = Cause.Request->Item;
  return Item.File == Whole.File && Item.Line == Whole.Line ? Item : Whole;
}

} // namespace offload::residency
