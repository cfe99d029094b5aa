//===- Findings.cpp - Copies that are wasted or missing -------------------===//

#include "analyzer/residency/Findings.h"
#include "analyzer/residency/rules/Rules.h"

namespace offload::residency {
namespace {

/// A copy that is not needed at all is also needlessly repeated. Saying so once is enough.
void dropConsequences(Findings &All) {
  const Findings Causes = All;
  llvm::erase_if(All, [&](const Finding &Each) {
    return (Each.Name == "transfer-in-loop" || Each.Name == "round-trip") &&
           llvm::any_of(Causes, [&](const Finding &Cause) {
             return isAbout(Cause, "unneeded-copy-in", Each);
           });
  });
}

} // namespace

std::vector<Finding> findProblems(polyhedral::Context &In, const ir::EffectTree &Tree,
                                  const Ledger &Book, const Timeline &Events) {
  Findings All;
  if (Events.GaveUp)
    return All;
  for (const auto Rule : {findUnmappedPointers, findSmallSections, findMissingCopiesIn,
                          findMissingCopiesOut, findUnneededCopiesIn, findUnneededCopiesOut,
                          findOversizedSections, findTransfersInLoops, findRoundTrips}) {
    Inquiry Ask(In, Tree, Book, Events);
    Rule(Ask, All);
  }
  dropConsequences(All);
  return All;
}

Location placeOf(const Step &Cause) {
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
