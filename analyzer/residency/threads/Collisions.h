//===- Collisions.h - Updates that data sends to too few places -----------===//
//
//     count[pixel[i]] += 1;
//
// A subscript that data gives may be a permutation, unless there are more
// threads than places that it can name. Two of them then meet whatever the data.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Context.h"
#include "analyzer/residency/threads/Launch.h"

namespace offload::residency {

struct Collision {
  const ir::Node *Update = nullptr; ///< An Access that is not atomic.
  int64_t Places = 0;
};

std::vector<Collision> findCollisions(polyhedral::Context &Ctx, const ThreadNest &Nest);

} // namespace offload::residency
