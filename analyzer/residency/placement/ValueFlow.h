//===- ValueFlow.h - Which loop reads what another wrote, and how often ---===//
//
// The least that any placement must copy, if the writer and the reader of a
// value end up on different sides. A search weighs its choices by this, before
// there are directives for the mapping table to play.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Context.h"

namespace offload::residency::placement {

/// A number for code that stays together on one side. 0 is the code that never leaves the host.
using Party = unsigned;

struct ArrayFlow {
  struct Use {
    Party By = 0;
    unsigned First = 0, Last = 0; ///< Moments, in the program's order.
  };
  struct Reader {
    Party By = 0;
    double Copies = 0, BytesEach = 0;
  };
  /// One copy serves all its readers on the other side.
  struct Value {
    Party Writer = 0;
    std::vector<Reader> Readers;
  };

  double Bytes = 0; ///< That its loops touch.
  std::vector<Use> Uses;
  std::vector<Value> Values;
};

struct FlowRequest {
  struct Loop {
    std::optional<Party> By; ///< Nothing if it goes with the code around it.
    bool HasInner = false;   ///< The loops inside it are listed too.
  };

  ir::Path Start; ///< Leads to the call whose body is followed; empty for the whole tree.
  llvm::DenseMap<const ir::Node *, Loop> Loops; ///< By Region node.
  /// A count as a number, if its sizes are bound.
  llvm::function_ref<std::optional<double>(const Quantity &)> NumberOf;
};

/// For each array that a party other than the host uses. Moments start at \p Moment, which is moved
/// past them.
std::vector<ArrayFlow> traceValueFlow(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                                      const FlowRequest &Asked, unsigned &Moment);

} // namespace offload::residency::placement
