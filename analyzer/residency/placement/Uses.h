//===- Uses.h - Which side touches each array, given the kernels ----------===//

#pragma once

#include "analyzer/residency/placement/Placement.h"

#include "llvm/ADT/SetVector.h"

#include <set>

namespace offload::residency::placement {

/// Some instances of one run that follow each other, with all that is inside them.
struct Span {
  unsigned Begin = 0, End = 0;

  Span(unsigned Begin, unsigned End) : Begin(Begin), End(End) {}
  Span(const Instance &Only) : Span(Only.Order, Only.OrderEnd) {} // NOLINT(*-explicit-*)
  explicit Span(llvm::ArrayRef<Instance *> Siblings)
      : Span(Siblings.front()->Order, Siblings.back()->OrderEnd) {}

  bool holds(Span Inner) const { return Begin <= Inner.Begin && Inner.End <= End; }
  bool meets(Span Other) const { return Begin < Other.End && Other.Begin < End; }
};

/// Those of \p Ordered that are in \p Within.
llvm::ArrayRef<Instance *> inSpan(llvm::ArrayRef<Instance *> Ordered, Span Within);

/// Whether the statements inside \p Statement may run several times in one execution of it.
bool repeats(const Instance &Statement);
/// Whether each statement inside \p Outer is only reached through those before it.
bool runsInOrder(const Instance &Outer);

class Uses {
public:
  struct Array {
    Run *Owner = nullptr;
    std::vector<Instance *> Touches;          ///< The statements that have it among their Own.
    std::vector<Instance *> Readers, Writers; ///< Kernels that need it mapped; those that write it.
  };

  Uses(Executions &Runs, Sections &Words, llvm::ArrayRef<KernelUse> Kernels,
       llvm::ArrayRef<StatementId> Closed);

  const Array &operator[](const ir::Object *Target) const;
  Touch touchIn(const ir::Object *Target, Span Within) const;
  bool isOnDevice(const ir::Object *Target, Span Within) const {
    return !inSpan((*this)[Target].Readers, Within).empty();
  }
  bool deviceWrites(const ir::Object *Target, Span Within) const {
    return !inSpan((*this)[Target].Writers, Within).empty();
  }
  bool launches(const Run &Owner, Span Within) const {
    return !inSpan(Launches.lookup(&Owner), Within).empty();
  }
  const KernelUse *kernelAt(StatementId Statement) const;
  llvm::SetVector<const ir::Object *> objectsIn(const Run &Owner, Span Within) const;

  /// Whether lines can stand before and after \p Over, and one thread of the host runs them.
  bool admitsDirectives(StatementRange Over) const;
  /// Whether the host's values of all that \p Part names are always current.
  bool hasCurrentBounds(const Section &Part, const Instance &Statement) const {
    return writersOfBounds(Part, Statement).empty();
  }
  /// The kernels that write what it names, but for those in SetUpBounds.
  std::vector<Instance *> writersOfBounds(const Section &Part, const Instance &Statement) const;
  /// The objects that may hold the scalar \p Name itself.
  ir::Targets holdersOf(const ir::Named &Name, const Instance &Statement) const;
  /// Whether anything may read, after \p Over, what \p Target holds at its end.
  bool isLiveAfter(const ir::Object *Target, llvm::ArrayRef<Instance *> Over) const;
  /// The same, but for what other executions of \p Statement itself read.
  bool isReadByOthersAfter(const ir::Object *Target, Instance &Statement) const;
  /// Whether \p Target has been given no values yet when \p Over starts.
  bool isFreshAt(const ir::Object *Target, llvm::ArrayRef<Instance *> Over) const;

  Executions &Runs;
  Sections &Words;
  const llvm::ArrayRef<KernelUse> Kernels;
  llvm::SetVector<const ir::Object *> Mapped; ///< All that kernels need.
  /// Arrays that one launch fills and that bounds were then read from. No scope may outlast it.
  mutable llvm::SetVector<const ir::Object *> SetUpBounds;

private:
  void addLaunch(const KernelUse &Kernel, Instance &Launch);
  /// \p Over, widened to the outermost loop around it that one life of \p Target outlasts.
  Span withRepeats(const ir::Object *Target, llvm::ArrayRef<Instance *> Over) const;
  bool isSetUpBefore(const ir::Object *Target, const Instance &Statement) const;
  bool isClosed(StatementId Statement) const;

  llvm::DenseMap<const ir::Object *, Array> Arrays;
  llvm::DenseMap<const Run *, std::vector<Instance *>> Launches;
  std::map<StatementId, const KernelUse *> ByLoop;
  std::set<StatementId> Closed;
};

} // namespace offload::residency::placement
