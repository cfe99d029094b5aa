//===- Program.h - The loops of one program, with their prices ------------===//

#pragma once

#include "analyzer/advice/plan/Kernel.h"
#include "analyzer/advice/timing/Price.h"

namespace offload::advice::plan {

/// A plan is priced as it would be written.
constexpr llvm::StringLiteral ModelName = "openmp";

using Refusals = llvm::DenseMap<const ir::RegionMark *, Refusal>;

/// A loop at one place of the program's tree. Times are for all its executions.
struct PricedLoop {
  NodePath Path;
  std::optional<unsigned> Outer; ///< The loop around it, in Program::Loops.
  bool HasInner = false;
  std::optional<Refusal> Stays; ///< If it cannot be a kernel.
  bool NeedsAtomics = false;

  Quantity Executions;
  std::optional<double> Host; ///< As it is written: on one core, unless it says otherwise.
  double AllCores = 0;
  std::optional<double> Device; ///< Without copies.
  double BytesAlone = 0;        ///< If each launch made its own copies.
  double CopyTimeAlone = 0;

  const ir::RegionMark *mark() const { return Path.back()->as<ir::Region>()->Mark; }
};

/// One call of the function that a plan starts from.
class Program {
public:
  /// \p Start leads to the call in \p Tree, and is empty if the function is the tree's own.
  Program(const Subject &Function, const ir::EffectTree &Tree, NodePath Start,
          const Targets &Machines)
      : Function(Function), Tree(Tree), Start(std::move(Start)), Ctx(Tree, Tree.Sizes),
        Machines(Machines) {}

  /// Fills in Loops and Unpriced. The loops in a kernel are left out where they could not do
  /// better, unless \p EveryLevel.
  void findLoops(const Refusals &Refused, bool EveryLevel);

  const ir::Block &body() const {
    return Start.empty() ? Tree.Body : Start.back()->as<ir::Call>()->Body;
  }
  /// A count as a number, with a guess for loops that data ends. Nothing while a size is unbound.
  std::optional<double> numberOf(const Quantity &Count) const;

  const Subject &Function;
  const ir::EffectTree &Tree;
  const NodePath Start;
  polyhedral::Context Ctx;
  const Targets &Machines;
  std::vector<PricedLoop> Loops; ///< Outer ones first.
  std::vector<Remark> Unpriced;

private:
  struct Walk;
  void visit(const ir::Block &Nodes, NodePath &Path, std::optional<unsigned> Outer, Walk &How);
  void addLoop(NodePath &Path, std::optional<unsigned> Outer, Walk &How);
  void price(PricedLoop &PricedLoop, bool OnDevice);
  double averageShare(const NodePath &Path, const NodePath &Innermost, double Executions);
  void leaveOut(Remark Gap);

  llvm::DenseMap<const ir::Node *, PricedLoop> Priced;
};

} // namespace offload::advice::plan
