//===- Survey.h - Where a tree has to do with a device --------------------===//

#pragma once

#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Quantity.h"

#include "llvm/ADT/DenseSet.h"

namespace offload::residency {

using NodeSet = llvm::DenseSet<const ir::Node *>;

/// A region that the program as written may run on a device.
bool isKernel(const ir::Node &Subject);
/// A kernel, a map or a copy call.
bool involvesDevice(const ir::Node &Subject);

/// The nodes for which \p Wanted holds, and all the nodes around them.
NodeSet nodesLeadingTo(const ir::Block &Body, llvm::function_ref<bool(const ir::Node &)> Wanted);

/// The loops on \p Nodes.
LoopMask loopsOn(ir::Path Nodes);
/// The loops on whose trips \p At may point elsewhere.
LoopMask loopsOf(const ir::Pointer &At);
/// The condition under which \p Parent, a Branch, runs its child \p Child.
Expr conditionFor(const ir::Node &Parent, const ir::Node &Child);
/// False if \p Sizes, and large values of the others, rule out a branch or a loop on \p At.
bool runsAtTheseSizes(ir::Path At, const Bindings &Sizes);
/// Whether \p Skipped is code that was not followed, and so may copy, launch or wait.
bool mayUseDevice(const ir::Opaque &Skipped);
/// Whether \p Loop is a model's, over the rows of the one strided copy or fill \p Step.
inline bool repeatsRowsOf(const ir::Node &Loop, const ir::Node &Step) {
  return Loop.as<ir::Loop>() && Loop.Where == Step.Where;
}

/// The value of a loop's counter on its first trip.
inline Expr firstTrip(const ir::Loop &Repeated) {
  return Repeated.Descending ? Repeated.End - 1 : Repeated.Begin;
}

/// Whether whoever calls the root may have put \p Target on the device, or may use it there later.
bool isSharedWithCaller(const ir::EffectTree &Tree, const ir::Object &Target);

} // namespace offload::residency
