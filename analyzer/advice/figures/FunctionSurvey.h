//===- FunctionSurvey.h - One function's regions, over all its calls ------===//

#pragma once

#include "analyzer/advice/figures/Describe.h"

namespace offload::advice {

class FunctionSurvey {
public:
  /// \p Own is set if it is one itself.
  FunctionSurvey(const Subject &Of, llvm::ArrayRef<const Reach *> Calls, Root *Own,
                 const Targets &For);

  /// Measures in the function's own tree. Touches nothing that others share.
  void measureAlone(const llvm::DenseSet<const ir::RegionMark *> &InsideKernels);
  /// Measures what its callers know better, and the whole call. Uses the roots' contexts.
  void measureInCallers();

  std::vector<result::Region> Regions;
  std::vector<result::Finding> Findings;
  std::optional<result::Function> Whole;

private:
  /// The function's own tree under the sizes of one call.
  struct Sized {
    Sized(const ir::EffectTree &Tree, Bindings Numbers, const Reach *Call);
    Bindings Sizes;
    std::optional<polyhedral::Context> In;
    const Reach *Call;
    bool Valid; ///< The call breaks no assumption of that tree.
  };
  /// A region's largest execution in one call.
  struct Candidate {
    Setting At;
    NodePath Path;
    std::vector<NodePath> Siblings; ///< All executions in that call.
    const polyhedral::Footprint *Measured = nullptr;
    /// If it is measured in a caller's tree, the same in the function's own names.
    const polyhedral::Footprint *Formulas = nullptr;
  };
  /// A candidate for each of Sizings.
  using Candidates = std::vector<Candidate>;

  static Candidate measure(const Setting &At, const std::vector<NodePath> &Paths);
  static bool callerMayKnowMore(const Sized &Under, const Candidate &Alone);
  static Candidate improveInCaller(const Sized &Under, const ir::RegionMark &Mark, Candidate Alone);
  void report(const ir::RegionMark &Mark, const Candidates &All);
  void improveWhole(result::Function &Out);
  void setDeclared(const ir::RegionMark &Mark, result::Region &Out) const;
  void chooseSizings();
  void measureWhole();
  void releaseContexts();
  void measureCopies(result::Function &Out);

  const Subject &Of;
  std::vector<const Reach *> AllCalls, Calls;
  Root *Own;
  const Targets &For;
  std::deque<Sized> Sizings;
  std::vector<std::pair<const ir::RegionMark *, Candidates>> Deferred;
};

} // namespace offload::advice
