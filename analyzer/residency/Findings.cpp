//===- Findings.cpp - Copies that are wasted or missing -------------------===//

#include "analyzer/residency/Findings.h"
#include "analyzer/residency/rules/Rules.h"

namespace offload::residency {
namespace {

/// A copy that is not needed at all is also needlessly repeated. Saying so once is enough.
void dropConsequences(Findings &All) {
  const Findings Causes = All;
  llvm::erase_if(All, [&](const Finding &F) {
    return (F.Name == "transfer-in-loop" || F.Name == "round-trip") &&
           llvm::any_of(
               Causes, [&](const Finding &Cause) { return isAbout(Cause, "unneeded-copy-in", F); });
  });
}

} // namespace

std::vector<Finding> findProblems(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                                  const MappingTable &Table, const Timeline &Events) {
  Findings All;
  if (Events.GaveUp)
    return All;
  for (const auto Rule : {findUnmappedPointers, findSmallSections, findMissingCopiesIn,
                          findMissingCopiesOut, findUnneededCopiesIn, findUnneededCopiesOut,
                          findOversizedSections, findTransfersInLoops, findRoundTrips}) {
    TimelineQuery Query(Ctx, Tree, Table, Events);
    Rule(Query, All);
  }
  dropConsequences(All);
  return All;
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
