#include "analyzer/symbolic/Recent.h"

namespace offload {

RecentResult &recentResultAt(uint64_t Key) {
  // A larger table finds more, but what it keeps alive no longer stays in a core's cache.
  constexpr size_t Places = 2048;
  thread_local std::vector<RecentResult> Table(Places);
  return Table[Key % Places];
}

} // namespace offload
