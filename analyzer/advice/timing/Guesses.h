//===- Guesses.h - Which fact stands in for a loop, a branch or a call ----===//
//
// The rules are the same inside a launch and on the way to it, so a nest costs
// as much whole as in parts.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/timing/FactTable.h"
#include "analyzer/ir/Effects.h"

namespace offload::advice {

/// How often a loop runs, with nothing in it that depends on data.
struct TripCount {
  Expr Begin;
  Expr Total, Per = 1; ///< The counter runs over Total / Per values.
  /// The share of those that are taken to run, but one trip at least. It may exceed 1.
  Ranged Share{1};
  std::optional<Guess> Guessed;
  bool IsDepth = false;    ///< It halves or doubles a value.
  bool IsRagged = false;   ///< Its runs differ in length, as the rows of a sparse matrix do.
  bool IsAdjacent = false; ///< Each run starts where the one before ended, and Begin says where.
};

/// The trips of one run, from the values of Total / Per and of Share.
inline double tripsTaken(double Span, double Share) {
  return std::max(std::clamp(Span, 0.0, 1.0), Span * Share);
}

/// \p Around are all the loops that \p Subject stands in, and \p Nest the loops of its launch.
/// \p InThread says that one of many threads runs it. A length that is not known and is the same on
/// every run is left in Total: that is a missing size, which is never guessed.
TripCount guessTrips(const ir::Loop &Subject, const Location &Where,
                     llvm::ArrayRef<const ir::Loop *> Around, LoopMask Nest, bool InThread,
                     const Bindings &Sizes, const FactTable &Facts);

/// When one side of a branch runs: where Decided holds, and there on the share Rate of the tests.
struct BranchOdds {
  Expr Decided = 1;
  std::optional<Ranged> Rate;
  std::optional<Guess> Guessed;
};

/// For the Then side of \p Choice, or else its Else side. \p Around is the innermost loop that it
/// stands in, and \p CanDecide tells the conditions that sizes and counters settle.
BranchOdds guessBranch(const ir::Branch &Choice, bool Then, const Location &Where,
                       const ir::Loop *Around, llvm::function_ref<bool(const Expr &)> CanDecide,
                       const Bindings &Sizes, const FactTable &Facts);

/// The cycles of a call that was not followed; nothing if it costs none worth counting.
std::optional<Guess> guessCall(const ir::Opaque &Hidden, const Location &Where, bool InKernel,
                               const FactTable &Facts);

/// Whether any amount of work may lie behind \p Hidden, so that a price without it is too low.
bool hidesWork(const ir::Opaque &Hidden);

/// Whether \p Subject keeps the least or greatest value so far, and something else along with it.
bool findsBest(const ir::Loop &Subject);

} // namespace offload::advice
