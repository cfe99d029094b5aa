#include "analyzer/residency/placement/Envelope.h"

#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Prover.h"

#include "llvm/ADT/SetVector.h"

namespace offload::residency::placement {

/// Whether \p Value is not negative once no size is. Then it adds that to \p Holds.
static bool assumeNonNegative(const Expr &Value, Expr &Holds) {
  if (Value.loops() || Value.hasData() || mayBeNegative(Value))
    return false;
  forEachAtom(Value, [&](const Expr &Atom) {
    Holds = both(Holds, nonNegative(Atom));
    return false;
  });
  return true;
}

/// A bound from above on \p Value, over all trips of the loops on \p At.
static std::optional<Expr> greatest(Expr Value, ir::Path At, Expr &Holds) {
  for (const ir::Node *Around : llvm::reverse(At)) {
    const auto *Loop = Around->as<ir::Loop>();
    if (!Loop)
      continue;
    const std::optional<Linear> Parts = linearIn(Value, Loop->Counter);
    if (!Parts)
      return std::nullopt;
    if (assumeNonNegative(Parts->Slope, Holds))
      Value = Parts->Rest + Parts->Slope * (Loop->End - 1);
    else if (assumeNonNegative(-Parts->Slope, Holds))
      Value = Parts->Rest + Parts->Slope * Loop->Begin;
    else
      return std::nullopt;
  }
  return Value.loops() || Value.hasData() ? std::nullopt : std::optional(Value);
}

/// The one of \p Values that no other exceeds.
static std::optional<Expr> greatestOf(llvm::ArrayRef<Expr> Values, Expr &Holds) {
  for (const Expr &Candidate : Values)
    if (Expr Needed = Holds; llvm::all_of(Values, [&](const Expr &Other) {
          return assumeNonNegative(Candidate - Other, Needed);
        })) {
      Holds = Needed;
      return Candidate;
    }
  return std::nullopt;
}

std::optional<Envelope> envelopeOf(const ir::Block &Body, const ir::Object &Target) {
  llvm::SmallSetVector<Expr, 8> NegatedBegins, Ends;
  Expr Holds = 1;
  bool IsBounded = true;
  ir::walk(Body, [&](ir::Path At) {
    if (const auto *Hidden = At.back()->as<ir::Opaque>())
      IsBounded &= !Hidden->Unbounded && !llvm::is_contained(Hidden->Reads, &Target) &&
                   !llvm::is_contained(Hidden->Writes, &Target);
    const auto *Touch = At.back()->as<ir::Access>();
    if (!IsBounded || !Touch || Touch->At.Target != &Target)
      return IsBounded;
    const auto Begin = greatest(-Touch->At.Offset, At, Holds),
               End = greatest(Touch->At.Offset + Touch->Bytes, At, Holds);
    IsBounded = Begin && End && Touch->At.Row.empty();
    NegatedBegins.insert(Begin.value_or(0));
    Ends.insert(End.value_or(0));
    return IsBounded;
  });
  const auto Begin = IsBounded ? greatestOf(NegatedBegins.getArrayRef(), Holds) : std::nullopt;
  const auto End = Begin ? greatestOf(Ends.getArrayRef(), Holds) : std::nullopt;
  return End ? std::optional(Envelope{-*Begin, *End, Holds}) : std::nullopt;
}

} // namespace offload::residency::placement
