//===- Rules.h - The nine rules, and what they share ----------------------===//
//
// docs/findings.md has a before and after for each.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Findings.h"
#include "analyzer/residency/Inquiry.h"

namespace offload::residency {

using Findings = std::vector<Finding>;

void findUnneededCopiesIn(Inquiry &Ask, Findings &Out);
void findUnneededCopiesOut(Inquiry &Ask, Findings &Out);
void findOversizedSections(Inquiry &Ask, Findings &Out);
void findTransfersInLoops(Inquiry &Ask, Findings &Out);
void findRoundTrips(Inquiry &Ask, Findings &Out);
void findSmallSections(Inquiry &Ask, Findings &Out);
void findMissingCopiesIn(Inquiry &Ask, Findings &Out);
void findMissingCopiesOut(Inquiry &Ask, Findings &Out);
void findUnmappedPointers(Inquiry &Ask, Findings &Out);

/// Whether \p Found has this \p Name, and the place and the subject of \p Like.
bool isAbout(const Finding &Found, llvm::StringRef Name, const Finding &Like);
void addOnce(Findings &Out, Finding New);

using Judge = llvm::function_ref<std::optional<Finding>(const Event &)>;

/// Reports a clause or copy call if \p Verdict finds fault with every one of its \p Copies. It
/// keeps its fix only if they all agree on it.
void reportIfAlways(Inquiry &Ask, llvm::ArrayRef<const Event *> Copies, Judge Verdict,
                    Findings &Out);
/// Reports what \p Verdict finds for any of \p Origins that happens at the sizes at hand.
void reportIfEver(Inquiry &Ask, llvm::ArrayRef<const Event *> Origins, Judge Verdict,
                  Findings &Out);

Finding findingAt(llvm::StringRef Name, const Step &Cause, const llvm::Twine &Message);
/// At the kernel of \p Use.
Finding findingAt(llvm::StringRef Name, const Event &Use, const llvm::Twine &Message);

/// The cost of copying \p Bytes to \p Where in \p Copies copies.
ArrayTraffic costOf(const Step *Cause, Side Where, const Quantity &Bytes, const Quantity &Copies);
/// \p Bytes at its largest over the executions of \p At.
Quantity largest(Inquiry &Ask, ir::Path At, const Expr &Bytes);
/// The cost of copying \p Set, which \p Use touches, once. Nothing if it has no known ends.
std::optional<ArrayTraffic> costOf(Inquiry &Ask, const Event &Use, const polyhedral::ByteSet &Set,
                                   Side Where);

/// The map of the kernel of \p Use that names its object, if there is one.
const Step *ownMapOf(const Inquiry &Ask, const Event &Use);
/// The object of \p Use as its kernel spells it, in quotes.
std::string quotedName(const Inquiry &Ask, const Event &Use);
inline std::string quoted(llvm::StringRef Name) { return ("'" + Name + "'").str(); }
/// "a[0:n]"
std::string describe(const Inquiry &Ask, const ir::Object &Target, const polyhedral::Section &Part);

/// The host code that reads \p Part of the target of \p Download without having written it.
const Event *readerOf(Inquiry &Ask, const Event &Download, polyhedral::ByteSet Part);

/// A scalar or two: copying it again costs next to nothing, and is often meant.
bool isTiny(const Step &Cause);
/// One that no clause names.
bool isImplicitScalar(const Step &Cause);
/// Whether \p Cause is neither tiny nor the map of a scalar or a record as a whole.
bool copiesElements(const Step &Cause);
/// Whether \p Cause copies a scalar or a local record, not an array. What the host does to those is
/// only seen once they have been mapped.
bool copiesVariable(const Step &Cause);
/// Whether anything beside the trip decides which bytes \p Use touches on it.
bool isGuardedByTrip(const Event &Use);
/// Whether \p Use, on the first trip of a loop after \p Cause, may really be that of a later one.
bool earlierTripsMayHide(const Event &Cause, const Event &Use);
std::vector<Expr> unboundSizesIn(const Inquiry &Ask, const polyhedral::Section &Part);
/// Of two sections with unrelated sizes that are not bound, either may be the larger.
bool mentionsOnlySizesOf(const Inquiry &Ask, const polyhedral::Section &Part,
                         const polyhedral::Section &Other);

} // namespace offload::residency
