//===- Solved.h - A byte set as integer points ----------------------------===//

#pragma once

#include "analyzer/polyhedral/sets/Layout.h"

namespace offload::polyhedral {

/// What holds while a set is asked about.
struct Setting {
  const Frame &Around;
  bool WithOuterData = false; ///< See FlowRules.
  /// No likely condition such as n <= lda is taken for granted. The set may only grow by that, so
  /// it must not be an intersection.
  bool AtEverySize = false;

  uint64_t keyFor(const ByteSet &Bytes) const {
    return mixHash(mixHash(Bytes.root()->Hash, Around.Hash), 2 * AtEverySize + WithOuterData);
  }
};

/// The sites of a set may come from different code. Of the loops around them, those hold that no
/// site runs through. Their branches may exclude each other, so none is taken to hold.
Setting settingOf(Workspace &Shared, const ByteSet &Bytes);

struct Solved {
  Layout Plan;
  BasicSet Given;
  Set May;
  std::optional<Set> Must; ///< Nothing if it is May, and the set is exact.
  /// What may be in the set apart from its guessed sites, if it has any; and those sites.
  Set Regular;
  std::vector<std::shared_ptr<const Site>> Guessed; ///< Remembered for longer than the set lives.
  Quantity Precision;
};

/// Calls \p Use with the solutions of \p Bytes, which is not empty on its face, the most precise
/// first. Stops and returns true once a call ends without TooComplex.
bool withSolution(Workspace &Shared, const Setting &Env, const ByteSet &Bytes,
                  llvm::function_ref<void(Solver &, const Solved &)> Use);

/// A set that holds \p Bytes and is simpler: all that its sites touch, with nothing taken away.
ByteSet allSitesOf(const ByteSet &Bytes);

} // namespace offload::polyhedral
