//===- Legality.h - Whether a loop may move, in every run -----------------===//
//
// Only what is positively known to be safe moves. The evidence is the loop's
// text, and each instance of it in traces that know no input.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Kernel.h"
#include "analyzer/polyhedral/Parallelism.h"

namespace offload::advice::plan {

using Judgement = std::variant<Kernel, Refusal>;

/// One instance of a loop.
struct ProvedLoop {
  placement::Instance *Launch = nullptr;
  std::vector<const ir::Node *> Path; ///< To its Loop node.
  const polyhedral::Parallelism *Found = nullptr;

  const ir::Loop &loop() const { return *Path.back()->as<ir::Loop>(); }
};

/// Remembers its answers. Not for several threads.
class Legality {
public:
  explicit Legality(ir::Tracer &Source);

  /// The statement of \p Mark, if it is a loop in a function's own text.
  std::optional<StatementId> loopOf(const ir::RegionMark &Mark);
  /// What the text alone shows, which costs no trace.
  std::optional<Refusal> checkText(const ir::RegionMark &Mark);
  const Judgement &judge(StatementId Loop);
  /// All that judge() checks but the dependences through arrays, which a schedule must then keep.
  Judgement proveInAnyOrder(StatementId Loop) { return prove(Loop, Purpose::AnyOrder); }
  /// Whether the threads of one group may share \p Loop, which is inside a kernel.
  Judgement proveInKernel(StatementId Loop) { return prove(Loop, Purpose::InKernel); }
  /// Where the data of \p Kernels goes.
  Port layOut(std::vector<const Kernel *> Kernels);

  placement::Executions Runs;
  placement::Sections Words;

private:
  enum class Purpose : uint8_t { Launch, AnyOrder, InKernel };

  Judgement prove(StatementId Loop, Purpose For);
  /// Leaving its other instantiations aside.
  const Judgement &judgeAlone(StatementId Loop);
  /// What keeps inactive the code that could break a port of \p Kernels, with its place.
  std::vector<std::pair<Location, std::string>>
  requirements(llvm::ArrayRef<const Kernel *> Kernels);

  std::map<StatementId, Judgement> Judged, Unlike;
};

/// The instances of \p Loop in the runs so far, without Found.
std::vector<ProvedLoop> loopsOf(Legality &Proofs, StatementId Loop);
/// Whether \p Condition on the sizes of \p Proved needs no test at run time.
bool holdsInEveryBuild(const Expr &Condition, const ProvedLoop &Proved);
/// The loop of \p Marked, unless a branch stands around it.
const ir::Node *ownLoopOf(const ir::Region &Marked);
/// The first region that stands directly in \p Outer, if there is one.
const ir::Node *firstRegionIn(const ir::Loop &Outer);
/// What keeps \p Body off a device. With \p MayExit, error exits are left for the proof to judge.
std::optional<Refusal> findBlocker(const ir::Block &Body, const placement::RowTables &Tables,
                                   bool MayExit = false);
/// Why trips that are related as \p Found says cannot become threads.
std::optional<Refusal> checkDependences(const polyhedral::Parallelism &Found, const Location &Loop);

} // namespace offload::advice::plan
