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
    polyhedral::Context In;
    const Reach *Call;
    bool Valid; ///< The call breaks no assumption of that tree.
  };
  struct Candidate {
    Setting At;
    NodePath Path;
    std::vector<NodePath> Siblings; ///< All executions in the same call.
    const polyhedral::Footprint *Measured = nullptr;
  };
  struct Undecided {
    const ir::RegionMark *Mark;
    std::vector<Candidate> Alone;
  };

  static void addCandidates(const Setting &At, const std::vector<NodePath> &Paths,
                            std::vector<Candidate> &Into);
  static const Candidate &largest(const std::vector<Candidate> &All);
  bool callersMayKnowMore(const std::vector<Candidate> &Alone) const;
  std::vector<Candidate> inCallers(const ir::RegionMark *Mark);
  void report(const ir::RegionMark &Mark, const std::vector<Candidate> &All,
              const Candidate *Formulas);
  void setDeclared(const ir::RegionMark &Mark, result::Region &Out) const;
  void measureWhole();
  void measureCopies(result::Function &Out);

  const Subject &Of;
  std::vector<const Reach *> AllCalls, Calls;
  Root *Own;
  const Targets &For;
  std::deque<Sized> Sizings;
  std::vector<Undecided> Deferred;
};

} // namespace offload::advice
