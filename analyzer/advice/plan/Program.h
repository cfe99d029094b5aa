//===- Program.h - The loops of one program, with their prices ------------===//

#pragma once

#include "analyzer/advice/figures/Reach.h"
#include "analyzer/advice/plan/Legality.h"
#include "analyzer/advice/timing/RegionPrice.h"

namespace offload::advice::plan {

/// A plan is priced as it would be written.
constexpr llvm::StringLiteral ModelName = "openmp";

/// A loop that stays is listed if it takes this share of the program's time.
constexpr double NoticeableShare = 0.01;

using Refusals = llvm::DenseMap<const ir::RegionMark *, Refusal>;
using Marks = llvm::DenseSet<const ir::RegionMark *>;

/// A loop at one place of the program's tree. Times are for all its executions.
struct PricedLoop {
  NodePath Path;
  std::optional<unsigned> Outer; ///< The loop around it, in Program::Loops.
  bool HasInner = false;
  std::optional<Refusal> Stays; ///< If it cannot be a kernel.
  const Kernel *Proved = nullptr;

  /// For a loop around others that cannot be a kernel, of its own work alone.
  RegionPrice Price;
  bool IsSplit = false;
  /// It is split, and walks through data in pieces that are too small for a launch: chunks, tiles,
  /// the cells of a grid. Only the whole nest could gain, so its obstacle is the one that counts.
  bool HasSmallPieces = false;
  std::optional<Quantity> LaunchesEach; ///< In one execution, if it is reordered or fused.
  const Kernel *FusedWith = nullptr;    ///< The earlier one whose launch it runs in.
  /// What its time would be if each missing size were the same large number: a rank, not a time.
  double Weight = 0;
  /// Its time on the device once what keeps it on the host is removed by hand.
  std::optional<double> Potential;

  const ir::RegionMark *mark() const { return Path.back()->as<ir::Region>()->Mark; }
  bool isPriced() const { return Price.IsPriced && Price.Missing.empty(); }
  /// Of its time on the device, what the launches and waits take.
  double overhead() const {
    return isPriced() && Price.Device ? Price.Device->Value - Price.Kernel : 0;
  }
  double gain() const {
    return isPriced() && Price.Device ? Price.Host.Value - Price.Device->Value : 0;
  }
};

/// One call of the function that a plan starts from, on one device.
class Program {
public:
  /// \p Start leads to the call in the tree of \p Root, and is empty if the function is that one.
  Program(const Subject &Function, const Subject &Root, NodePath Start, polyhedral::Context &Ctx,
          const Targets &Machines)
      : Function(Function), Root(Root), Tree(*Root.Tree), Start(std::move(Start)), Ctx(Ctx),
        Machines(Machines), Tables(Tree), Pricer(Ctx, Tree, Machines) {}

  enum class Depth : uint8_t {
    Prospect, ///< Takes a loop to be safe unless its text or this tree shows otherwise.
    Paying,   ///< Leaves out the loops in a kernel where they could not do better.
    Every,
  };
  /// Fills in Loops and Unpriced.
  void findLoops(Legality &Proofs, const Refusals &Refused, Depth How);

  const ir::Block &body() const {
    return Start.empty() ? Tree.Body : Start.back()->as<ir::Call>()->Body;
  }
  /// A count as a number, with a guess for loops that data ends. Nothing while a size is unbound.
  std::optional<double> numberOf(const Quantity &Count) const;
  /// Whether a loop around \p Inner passes \p Test.
  bool isInside(const PricedLoop &Inner, llvm::function_ref<bool(const PricedLoop &)> Test) const;

  struct Form {
    std::optional<unsigned> ThreadLoops; ///< Nothing for the host's time alone.
    std::map<unsigned, unsigned> InGroups;
    bool SumsInCopies = false;
    int64_t ScratchBytes = 0; ///< If not 0, its private arrays are in blocks of this size in all.
    unsigned GroupSize = 0;
    bool OwnWorkOnly = false;
    bool ByHand = false; ///< Such a port has other copies than the loop as it stands.

    auto operator<=>(const Form &) const = default;
  };
  const RegionPrice &priceOf(const NodePath &Path, const Form &As);
  const RegionPrice &priceOf(const NodePath &Path, const Kernel &Moved);
  /// On the host, with the loops inside it.
  Ranged hostTimeOf(const PricedLoop &Outer) const;
  Quantity launchesOf(const PricedLoop &Moved) const;

  const Subject &Function, &Root;
  const ir::EffectTree &Tree;
  const NodePath Start;
  polyhedral::Context &Ctx;
  const Targets &Machines;
  const placement::RowTables Tables;
  std::vector<PricedLoop> Loops; ///< Outer ones first.
  std::vector<Remark> Unpriced;
  bool HidesWork = false; ///< A call that was not followed may hold any amount of it.

private:
  struct Walk;
  void visit(const ir::Block &Nodes, NodePath &Path, std::optional<unsigned> Outer, Walk &How);
  void addLoop(NodePath &Path, std::optional<unsigned> Outer, Walk &How);
  void seeThroughPieces(size_t Own, bool IsSerial, bool IsShared);
  std::optional<Refusal> judge(PricedLoop &Loop, Walk &How);
  std::optional<Refusal> checkForecast(const NodePath &Path, Legality &Proofs, bool &IsSerial);
  void leaveOut(Remark Gap);

  RegionPricer Pricer;
  std::map<std::pair<const ir::Node *, Form>, RegionPrice> Prices;
};

} // namespace offload::advice::plan
