//===- Forest.h - The trees of some functions, each made when needed ------===//

#pragma once

#include "analyzer/driver/parts/Memo.h"
#include "analyzer/driver/parts/Outline.h"

namespace offload::driver {

/// Safe for several threads.
class Forest {
public:
  class Member {
  public:
    explicit Member(const program::Definition &Function) : Function(Function) {}

    const program::Definition &Function;
    Outline Seen;

  private:
    friend Forest;
    std::once_flag Evaluating;
    evaluate::Evaluation Done;
  };

  /// Outlines the chosen among \p All, and the lambdas that none of these runs. The arguments must
  /// outlive it.
  Forest(const program::Program &Linked, llvm::ArrayRef<const program::Definition *> All,
         const Selection &Chosen, const Settings &Config, Memo &Kept, Crashes &Faults);

  /// In the order of All, and then the lambdas. Those that crashed are left out.
  llvm::ArrayRef<Member *> members() const { return Outlined; }
  /// Only a root's tree has sizes at its Call nodes.
  evaluate::Evaluation &evaluationOf(Member &Member);
  advice::Subject subjectOf(Member &Member) {
    return driver::subjectOf(evaluationOf(Member), Config);
  }

  const program::Program &Linked;
  const Settings &Config;
  Memo &Kept;
  Crashes &Faults;

private:
  void add(llvm::ArrayRef<const program::Definition *> Functions);
  const evaluate::Interface *interfaceOf(const program::Definition &Callee);

  const Selection &Chosen;
  std::deque<Member> Storage;
  llvm::DenseMap<const program::Definition *, Member *> Callees;
  std::vector<Member *> Outlined;
};

/// The trees of a whole program at once, with nothing from the cache.
std::vector<evaluate::Evaluation> evaluateProgram(const program::Program &Linked,
                                                  const Settings &Config, Crashes &Faults);

} // namespace offload::driver
