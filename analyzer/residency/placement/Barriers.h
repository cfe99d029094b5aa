//===- Barriers.h - The statements across which an array is not mapped ----===//

#pragma once

#include "analyzer/residency/placement/Holds.h"

namespace offload::residency::placement {

class Barriers {
public:
  explicit Barriers(const Layout &State) : State(State) {}

  /// \p Condition is the guard that a scope over \p Within would stand under, if any.
  bool block(const ir::Object *Target, Span Within, const Guard *Condition);

private:
  struct Lists {
    std::vector<Instance *> Always;
    std::vector<Instance *> Unguarded; ///< Those that may touch it under another name.
    std::optional<Span> Filled;        ///< For rows: while their table leads to all of them.
  };
  const Lists &listsOf(const ir::Object *Target);
  bool holdsScalarOf(const ir::Object *Target, const Instance &Launch) const;

  const Layout &State;
  std::map<const ir::Object *, Lists> Known;
};

} // namespace offload::residency::placement
