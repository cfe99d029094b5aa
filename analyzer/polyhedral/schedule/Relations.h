//===- Relations.h - A nest's instances, order and dependences in isl -----===//

#pragma once

#include "analyzer/polyhedral/Schedule.h"
#include "analyzer/polyhedral/nest/Workspace.h"

#include <isl/cpp.h>

namespace offload::polyhedral {

/// Statement k has the tuple Sk, and the parameter for variable v the name pv.
struct Relations {
  struct Access {
    const ir::Node *At = nullptr;
    unsigned Statement = 0;
    isl::map Elements; ///< From the statement's instances. It may hold more than they touch.
  };

  std::vector<isl::set> Domains;
  /// For each statement, its place in the source: a position, then a counter, and so on in turn.
  std::vector<isl::map> Places;
  std::vector<Access> Accesses; ///< To the arrays that the nest writes.
  isl::union_map Dependences;   ///< Between the statements' instances.
  std::vector<Expr> Conditions;
};

/// Throws TooComplex or isl::exception where it cannot.
Relations relationsOf(isl::ctx Isl, Workspace &Shared, const Scop &Nest);

/// The first of the parts of \p Statement.
const Scop::Part &firstPartOf(const Scop &Nest, unsigned Statement);

} // namespace offload::polyhedral
