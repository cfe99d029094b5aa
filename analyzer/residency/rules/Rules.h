//===- Rules.h - The rules on the timeline, and what they share -----------===//
//
// docs/findings.md has a before and after for each.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Findings.h"
#include "analyzer/residency/TimelineQuery.h"

namespace offload::residency {

void findUnneededCopiesIn(TimelineQuery &Query, Findings &Out);
void findUnneededCopiesOut(TimelineQuery &Query, Findings &Out);
void findOversizedSections(TimelineQuery &Query, Findings &Out);
void findTransfersInLoops(TimelineQuery &Query, Findings &Out);
void findDownloadsInLoops(TimelineQuery &Query, Findings &Out);
void findRoundTrips(TimelineQuery &Query, Findings &Out);
void findSmallSections(TimelineQuery &Query, Findings &Out);
void findMissingCopiesIn(TimelineQuery &Query, Findings &Out);
void findMissingCopiesOut(TimelineQuery &Query, Findings &Out);
void findUnmappedPointers(TimelineQuery &Query, Findings &Out);

using Judge = llvm::function_ref<std::optional<Finding>(const Event &)>;

/// Reports a clause or copy call if \p Verdict finds fault with every one of its \p Copies. It
/// keeps its fix only if they all agree on it.
void reportIfAlways(TimelineQuery &Query, llvm::ArrayRef<const Event *> Copies, Judge Verdict,
                    Findings &Out);
/// Reports what \p Verdict finds for any of \p Origins that happens at the sizes at hand.
void reportIfEver(TimelineQuery &Query, llvm::ArrayRef<const Event *> Origins, Judge Verdict,
                  Findings &Out);

Finding findingAt(FindingId Id, const DataOp &Cause, const llvm::Twine &Message);
/// At the kernel of \p Use.
Finding findingAt(FindingId Id, const Event &Use, const llvm::Twine &Message);

/// The cost of copying \p Bytes to \p Where in \p Copies copies.
ArrayTraffic costOf(const DataOp *Cause, Side Where, const Quantity &Bytes, const Quantity &Copies);
/// \p Bytes at its largest over the executions of \p At.
Quantity largest(TimelineQuery &Query, ir::Path At, const Expr &Bytes);
/// The cost of copying \p Set, which \p Use touches, once. Nothing if it has no known ends.
std::optional<ArrayTraffic> costOf(TimelineQuery &Query, const Event &Use,
                                   const polyhedral::ByteSet &Set, Side Where);

/// The map of the kernel of \p Use that names its object, if there is one.
const DataOp *ownMapOf(const TimelineQuery &Query, const Event &Use);
/// The object of \p Use as its kernel spells it, in quotes.
std::string quotedName(const TimelineQuery &Query, const Event &Use);
/// "a[0:n]"
std::string describe(const TimelineQuery &Query, const ir::Object &Target,
                     const polyhedral::Section &Part);

/// The host code that reads \p Part of the target of \p Download without having written it.
const Event *readerOf(TimelineQuery &Query, const Event &Download, polyhedral::ByteSet Part);

/// A scalar or two: copying it again costs next to nothing, and is often meant.
bool isTiny(const DataOp &Cause);
/// One that no clause names.
bool isImplicitScalar(const DataOp &Cause);
/// Whether \p Cause is neither tiny nor the map of a scalar or a record as a whole.
bool copiesElements(const DataOp &Cause);
/// Whether \p Cause copies a scalar or a local record, not an array. What the host does to those is
/// only seen once they have been mapped.
bool copiesVariable(const DataOp &Cause);
/// Whether anything beside the trip decides which bytes \p Use touches on it.
bool isGuardedByTrip(const Event &Use);
/// Whether \p Use, on the first trip of a loop after \p Cause, may really be that of a later one.
bool earlierTripsMayHide(const Event &Cause, const Event &Use);

std::vector<Expr> unboundSizesIn(const TimelineQuery &Query, const polyhedral::Section &Part);
/// Of two sections with unrelated sizes that are not bound, either may be the larger.
bool mentionsOnlySizesOf(const TimelineQuery &Query, const polyhedral::Section &Part,
                         const polyhedral::Section &Other);

} // namespace offload::residency
