//===- Mentions.h - The local variables that each statement names ---------===//
//
// An effect tree has values in place of scalars, so it cannot say which
// statements share one. The code IR can.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/placement/Executions.h"

#include <set>

namespace offload::advice::plan {

class Mentions {
public:
  struct Local {
    llvm::StringRef Name;
    unsigned Declared = 0; ///< The offset of its name.

    bool operator<(const Local &Other) const { return Declared < Other.Declared; }
  };

  explicit Mentions(residency::placement::StatementId Nest);

  /// By \p Statement itself: for a loop, by its header.
  const std::set<Local> &by(unsigned Statement) const { return Named[Statement - First]; }
  /// By it and by all that is in it.
  std::set<Local> within(unsigned Statement) const;
  /// Whether a statement other than its declaration does more than read it.
  bool mayChange(const Local &Variable) const { return Changed.contains(Variable); }

private:
  void add(const ir::Value &Operand, unsigned Statement, bool IsRead);

  const ir::SourceFunction &Fn;
  const unsigned First;
  std::vector<std::set<Local>> Named;
  std::set<Local> Changed;
};

} // namespace offload::advice::plan
