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
    struct Tree {
      std::once_flag Evaluating;
      evaluate::Evaluation Done;
    };
    Tree Own, WithArguments;
  };

  /// Outlines the chosen among \p All, and the lambdas that none of these runs. A forecast needs no
  /// function that a root calls. The arguments must outlive it.
  Forest(const program::Program &Linked, llvm::ArrayRef<const program::Definition *> All,
         const Selection &Chosen, const Settings &Config, Memo &Kept, Crashes &Faults);

  /// In the order of All, and then the lambdas. Those that crashed are left out.
  llvm::ArrayRef<Member *> members() const { return Outlined; }
  evaluate::Evaluation &evaluationOf(Member &Member);
  /// Of a root, with the arguments of its calls, for which it needs the trees of its callees. So
  /// the large main has this as a second tree, and its forecast is the same with or without them.
  evaluate::Evaluation &withArgumentsOf(Member &Root);
  /// The calls of that tree.
  std::vector<advice::CallSite> callsOf(Member &Root);
  advice::Subject subjectOf(Member &Member) {
    return driver::subjectOf(evaluationOf(Member), Config);
  }

  const program::Program &Linked;
  const llvm::ArrayRef<const program::Definition *> Functions;
  const Selection &Chosen;
  const Settings &Config;
  Memo &Kept;
  Crashes &Faults;

private:
  std::vector<Member *> add(llvm::ArrayRef<const program::Definition *> Added);
  void outline(llvm::ArrayRef<Member *> Added);
  std::vector<Member *> neededBesideRoots(std::vector<Member *> Others) const;
  evaluate::Evaluation &evaluate(const program::Definition &Function, Member::Tree &Into,
                                 bool WithArguments);
  const evaluate::Interface *interfaceOf(const program::Definition &Callee);

  std::deque<Member> Storage;
  llvm::DenseMap<const program::Definition *, Member *> Callees;
  std::vector<Member *> Outlined;
};

/// The trees of a whole program at once, with nothing from the cache.
std::vector<evaluate::Evaluation> evaluateProgram(const program::Program &Linked,
                                                  const Settings &Config, Crashes &Faults);

} // namespace offload::driver
