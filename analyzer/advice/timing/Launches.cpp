#include "analyzer/advice/timing/Launches.h"

#include "analyzer/advice/timing/DataDependence.h"
#include "analyzer/polyhedral/Parallelism.h"

namespace offload::advice {
namespace {

using polyhedral::Parallelism;
using NodePath = std::vector<const ir::Node *>;

/// Whether the program itself lays out the threads of \p Subject.
bool isKernel(const ir::Node &Subject) {
  const auto *Marked = Subject.as<ir::Region>();
  return Marked && Marked->Mark->Kind == ir::RegionKind::Kernel;
}

bool isWrapper(const ir::Node &Subject) {
  return Subject.as<ir::Region>() || Subject.as<ir::Call>();
}

/// Whether \p Subject keeps the loops before and after it from being one nest.
bool separatesLoops(const ir::Node &Subject) {
  if (const auto *Touch = Subject.as<ir::Access>())
    return !Touch->Scalar && !(Touch->Ty.isPointer() && !Touch->Write);
  return !Subject.as<ir::Work>() && !Subject.as<ir::Fits>() && !Subject.as<ir::Alloc>() &&
         !Subject.as<ir::Free>();
}

/// Extends \p Path to the loop that is all that its last node holds, if there is one.
bool enterOnlyLoop(NodePath &Path) {
  const ir::Node *Only = nullptr;
  for (const ir::Node &Node : *ir::children(*Path.back()).front()) {
    if (!separatesLoops(Node))
      continue;
    if (Only)
      return false;
    Only = &Node;
  }
  if (!Only)
    return false;
  Path.push_back(Only);
  return Only->as<ir::Loop>() || (isWrapper(*Only) && enterOnlyLoop(Path));
}

bool holdsKernel(const ir::Loop &Subject) {
  bool Found = false;
  ir::walk(Subject.Body, [&](ir::Path At) {
    Found |= isKernel(*At.back());
    return !Found;
  });
  return Found;
}

class LaunchFinder {
public:
  explicit LaunchFinder(polyhedral::Context &Ctx) : Ctx(Ctx) {}

  std::vector<Launch> find(NodePath Path) && {
    const bool AsWritten = llvm::any_of(Path, [](const ir::Node *Node) { return isKernel(*Node); });
    collect(Path, AsWritten);
    if (Found.empty() && !AsWritten)
      assumeParallel(Path);
    Launch Rest{.Path = std::move(Path), .AsWritten = AsWritten};
    for (const Launch &Launch : Found)
      Rest.LeftOut.push_back(Launch.Path.back());
    if (Found.empty() || hasOwnWork(*Rest.Path.back(), Rest.LeftOut))
      Found.push_back(std::move(Rest));
    return std::move(Found);
  }

private:
  /// What is left beside the nests matters only if it has a loop that works on arrays.
  static bool hasOwnWork(const ir::Node &Subject, llvm::ArrayRef<const ir::Node *> LeftOut,
                         bool InLoop = false) {
    if (const auto *Touch = Subject.as<ir::Access>())
      return InLoop && !Touch->Scalar;
    if (llvm::is_contained(LeftOut, &Subject))
      return false;
    for (const ir::Block *Inner : ir::children(Subject))
      for (const ir::Node &Node : *Inner)
        if (hasOwnWork(Node, LeftOut, InLoop || Subject.as<ir::Loop>()))
          return true;
    return false;
  }

  void collect(NodePath &Path, bool AsWritten) {
    const ir::Node &Subject = *Path.back();
    AsWritten |= isKernel(Subject);
    if (const auto *Loop = Subject.as<ir::Loop>()) {
      if (AsWritten ? Loop->DeclaredParallel : !holdsKernel(*Loop) && canSpread(Path)) {
        addLaunch(Path, AsWritten);
        return;
      }
      if (AsWritten) // A serial loop in a kernel stays on the device.
        return;
    }
    for (const ir::Block *Inner : ir::children(Subject))
      for (const ir::Node &Node : *Inner) {
        Path.push_back(&Node);
        collect(Path, AsWritten);
        Path.pop_back();
      }
  }

  bool canSpread(const NodePath &Path) {
    return Path.back()->as<ir::Loop>()->DeclaredParallel ||
           polyhedral::classifyLoop(Ctx, Path).Kind <= polyhedral::ParallelismKind::Reduction;
  }

  /// A loop that only might have a conflict is priced as if it had none; the verdict says so.
  void assumeParallel(NodePath Path) {
    if (!isWrapper(*Path.back()) || !enterOnlyLoop(Path))
      return;
    const auto &Loop = *Path.back()->as<ir::Loop>();
    if (Loop.StopsEarly || Loop.End.hasRole(Symbol::Role::Trips) ||
        polyhedral::classifyLoop(Ctx, Path).Kind != polyhedral::ParallelismKind::Unknown)
      return;
    addLaunch(Path, /*AsWritten=*/false);
  }

  /// An inner reduction stays inside its thread, unless the outer loop accumulates the same.
  bool joins(const NodePath &Inner, const Parallelism &Outer) {
    const Parallelism &Own = polyhedral::classifyLoop(Ctx, Inner);
    return Own.Kind <= polyhedral::ParallelismKind::Reduction &&
           llvm::all_of(Own.Reductions, [&](const polyhedral::Shared &Sum) {
             return llvm::any_of(Outer.Reductions, [&](const polyhedral::Shared &Reduction) {
               return Reduction.Name == Sum.Name;
             });
           });
  }

  void addLaunch(const NodePath &Path, bool AsWritten) {
    Launch Made{.Path = Path,
                .Innermost = Path,
                .Threads = {Path.back()->as<ir::Loop>()},
                .AsWritten = AsWritten};
    const Parallelism *Outer = AsWritten ? nullptr : &polyhedral::classifyLoop(Ctx, Path);
    if (Outer)
      for (const polyhedral::Shared &Sum : Outer->Reductions)
        if (Sum.Array)
          Made.Contended.push_back(Sum.Array);
    const LoopMask Nest = loopsFrom(Made.Threads.front()->Depth);
    for (NodePath Inner = Path; enterOnlyLoop(Inner);) {
      const auto *Loop = Inner.back()->as<ir::Loop>();
      const bool Parallel = Loop->DeclaredParallel || (Outer && joins(Inner, *Outer));
      // Another construct starts here, within the one group that has the trip.
      const ir::Loop &Last = *Made.Threads.back();
      const bool Nested = Loop->Groups && (Loop->Groups != Last.Groups || Last.GroupSize);
      if (!Parallel || Nested || dataLoops(Loop->End - Loop->Begin, Nest))
        break;
      Made.Threads.push_back(Loop);
      Made.Innermost = Inner;
    }
    Found.push_back(std::move(Made));
  }

  polyhedral::Context &Ctx;
  std::vector<Launch> Found;
};

} // namespace

std::vector<Launch> findLaunches(polyhedral::Context &Ctx, ir::Path Subject) {
  return LaunchFinder(Ctx).find(Subject.vec());
}

} // namespace offload::advice
