#include "analyzer/advice/schedule/Reordering.h"

#include "analyzer/symbolic/Algebra.h"

namespace offload::advice::plan {

Expr Reordering::valueAt(const ScheduleNode &Call, const Expr &Value) const {
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    for (const auto &[Own, Now] : llvm::zip_equal(Statements[Call.Statement].Loops, Call.Counters))
      if (Own.Counter == Atom)
        return Now;
    return std::nullopt;
  })(Value);
}

const ScheduleNode &callOf(const ScheduleNode &Outer, unsigned Statement) {
  const ScheduleNode *Found = nullptr;
  polyhedral::forEachNode(Outer, [&](const ScheduleNode &Inner) {
    if (Inner.Kind == ScheduleNode::Shape::Statement && Inner.Statement == Statement)
      Found = &Inner;
  });
  offload_assert(Found, "a sum is only kept around its statement");
  return *Found;
}

} // namespace offload::advice::plan
