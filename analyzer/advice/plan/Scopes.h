//===- Scopes.h - The scopes and updates of one function ------------------===//

#pragma once

#include "analyzer/advice/plan/Layout.h"

#include "llvm/ADT/StringSet.h"

namespace offload::advice::plan {

/// The arrays that are on the device at some point, and whether its copy may be the newer one.
using Residents = llvm::DenseMap<const ir::Object *, bool>;

/// Who maps the arrays that a function gets from its callers. It only ever moves down this list.
enum class Duty : uint8_t {
  Either,  ///< The callers where that saves copies, else the function.
  Callers, ///< It cannot name their sizes, or some caller holds them already.
  Itself,  ///< No scope may span a call of it.
};
struct Duties {
  llvm::StringMap<Duty> ByFunction;
  llvm::StringSet<> TakeBack; ///< These cannot leave what they allocate on the device.

  Duty of(llvm::StringRef Function) const { return ByFunction.lookup(Function); }
};

struct PlacedScopes {
  llvm::DenseMap<const Step *, Residents> AtCalls;
  /// The kernels with an array that nothing here can map, and why.
  std::vector<std::pair<const Step *, Refusal>> Unmapped;
  bool KeepsCurrent = true; ///< It can update all that its callers hold.
  bool HandsOver = true;    ///< It can leave on the device what they expect it to allocate there.
};

/// Adds the scopes and updates to \p Into, which has its kernels. \p Held is what its callers hold.
PlacedScopes placeScopes(FunctionSteps &Steps, const Residents &Held, const Duties &Callees,
                         Notation &Source, FunctionLayout &Into);

} // namespace offload::advice::plan
