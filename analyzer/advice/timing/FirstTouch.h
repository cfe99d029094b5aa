//===- FirstTouch.h - Where fresh pages are first written -----------------===//
//
// The system maps a page of the heap or of a global array when it is first
// written, which takes several times as long as writing it. The loop that
// first writes an array pays for that.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Walk.h"

namespace offload::advice {

struct FirstTouch {
  const ir::Object *Array = nullptr;
  std::vector<const ir::Node *> Write;      ///< The path to its first write.
  std::vector<const ir::Node *> Allocation; ///< Empty for a global.
};

/// Of the host's arrays with a known extent, in program order.
std::vector<FirstTouch> findFirstTouches(const ir::EffectTree &Tree);

} // namespace offload::advice
