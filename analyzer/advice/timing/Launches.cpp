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
  // Such a load gives a row, or a bound as in `j < dims[1]`.
  if (const auto *Touch = Subject.as<ir::Access>())
    return !Touch->Scalar &&
           (Touch->Write ||
            !(Touch->Ty.isPointer() ||
              (!Touch->Ty.isFloating() && Touch->At.Offset.constant() && Touch->At.Row.empty())));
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

/// Extends \p Path, which ends in a region, to that region's outermost loop.
bool enterFirstLoop(NodePath &Path) {
  const ir::Region &Marked = *Path.back()->as<ir::Region>();
  const ir::Node *Outermost = ir::outermostLoop(Marked);
  ir::walk(Marked.Body, [&](ir::Path At) {
    if (At.back() == Outermost)
      llvm::append_range(Path, At);
    return !At.back()->as<ir::Loop>();
  });
  return Path.back() == Outermost;
}

/// Whether the host runs \p Subject on several threads, if it runs it at all.
bool isThreaded(const ir::Node &Subject) {
  const auto *Marked = Subject.as<ir::Region>();
  if (!Marked)
    return false;
  const ir::RegionMark &Mark = *Marked->Mark;
  if (Mark.Kind == ir::RegionKind::Algorithm) // Only a parallel policy gives it a model.
    return !Mark.Model.empty();
  return Mark.Kind != ir::RegionKind::Loop && !(asksForSimd(Mark) && Mark.Name == "simd");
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

  /// One launch over the first \p Count loops of the nest; fewer, if something stands between them.
  std::vector<Launch> collapse(NodePath Path, unsigned Count, const GroupLoops &InGroups) && {
    const size_t Depth = Path.size();
    if (!enterFirstLoop(Path)) {
      Path.resize(Depth);
      return std::move(*this).find(std::move(Path));
    }
    Launch Made = launchAt(Path, /*AsWritten=*/false);
    addThreads(Made, Count - 1);
    const ir::Block &Body = Made.Innermost.back()->as<ir::Loop>()->Body;
    Launch Rest = Made;
    // Each loop that groups share is priced as if it were collapsed with those around it.
    for (const ir::Node &Child : Body) {
      const auto *Marked = Child.as<ir::Region>();
      const auto Own = Marked ? InGroups.find(Marked->Mark->Where.Begin) : InGroups.end();
      Launch Part = Made;
      Part.Innermost.push_back(&Child);
      if (Own == InGroups.end() || !enterFirstLoop(Part.Innermost))
        continue;
      Part.Threads.push_back(Part.Innermost.back()->as<ir::Loop>());
      addThreads(Part, Own->second - 1);
      for (const ir::Node &Other : Body)
        if (&Other != &Child)
          Part.LeftOut.push_back(&Other);
      Rest.LeftOut.push_back(&Child);
      Found.push_back(std::move(Part));
    }
    if (Found.empty() || hasOwnWork(*Rest.Path.back(), Rest.LeftOut))
      Found.push_back(std::move(Rest));
    return std::move(Found);
  }

private:
  static void addThreads(Launch &Into, unsigned Loops) {
    for (NodePath Inner = Into.Innermost; Loops-- > 0 && enterOnlyLoop(Inner);) {
      Into.Threads.push_back(Inner.back()->as<ir::Loop>());
      Into.Innermost = Inner;
    }
  }

  Launch launchAt(const NodePath &Path, bool AsWritten) {
    Launch Made{.Path = Path,
                .Innermost = Path,
                .Threads = {Path.back()->as<ir::Loop>()},
                .AsWritten = AsWritten};
    if (!AsWritten)
      for (const polyhedral::Shared &Sum : polyhedral::classifyLoop(Ctx, Path).Reductions)
        if (Sum.Array)
          Made.Contended.push_back(Sum.Array);
    return Made;
  }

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
    Launch Made = launchAt(Path, AsWritten);
    const Parallelism *Outer = AsWritten ? nullptr : &polyhedral::classifyLoop(Ctx, Path);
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

std::vector<Launch> findLaunches(polyhedral::Context &Ctx, ir::Path Subject,
                                 const costmodel::Toolchain &Compiler, unsigned ThreadLoops,
                                 const GroupLoops &InGroups) {
  std::vector<Launch> Found = ThreadLoops > 0
                                  ? LaunchFinder(Ctx).collapse(Subject.vec(), ThreadLoops, InGroups)
                                  : LaunchFinder(Ctx).find(Subject.vec());
  // A port is taken to promise that its arrays do not overlap, where the compiler listens.
  for (Launch &Part : Found)
    if (Compiler.IgnoresRestrict)
      Part.Arrays = Overlap::All;
    else if (Part.AsWritten)
      Part.Arrays = Overlap::UnlessRestrict;
  return Found;
}

/// The threaded region at the end of \p Path, with the loops that it declares parallel as threads.
static Launch threadedLaunch(NodePath Path) {
  Launch Made{.Path = Path, .OnHost = costmodel::Cores::All};
  if (!enterFirstLoop(Path))
    return {.Path = std::move(Made.Path)};
  Made.Path = Path;
  const size_t First = Path.size();
  // A region inside is another construct, which shares nothing out.
  auto Continues = [&] {
    return enterOnlyLoop(Path) && Path.back()->as<ir::Loop>()->DeclaredParallel &&
           llvm::none_of(llvm::drop_begin(Path, First), [](const ir::Node *Node) {
             return Node->as<ir::Region>() &&
                    Node->as<ir::Region>()->Mark->Kind != ir::RegionKind::Loop;
           });
  };
  do {
    Made.Threads.push_back(Path.back()->as<ir::Loop>());
    Made.Innermost = Path;
  } while (Continues());
  return Made;
}

std::vector<Launch> findHostLaunches(polyhedral::Context &Ctx, ir::Path Subject,
                                     llvm::ArrayRef<const ir::Node *> LeftOut) {
  const bool InTeam =
      llvm::any_of(Subject.drop_back(), [](const ir::Node *Node) { return isThreaded(*Node); });
  const bool Threaded = !InTeam && isThreaded(*Subject.back());
  Launch Own = Threaded
                   ? threadedLaunch(Subject.vec())
                   : Launch{.Path = Subject.vec(),
                            .OnHost = InTeam ? costmodel::Cores::Shared : costmodel::Cores::One};
  Own.LeftOut = LeftOut.vec();
  const llvm::DenseSet<const ir::Node *> Skipped(LeftOut.begin(), LeftOut.end());
  std::vector<Launch> Found;
  for (const ir::Block *Inner : ir::children(*Subject.back()))
    ir::walk(*Inner, [&](ir::Path At) {
      const auto *Marked = At.back()->as<ir::Region>();
      if (!Marked || Skipped.contains(At.back()))
        return !Marked;
      const bool OnDevice = Ctx.sizes().apply(Marked->OnDevice) != 0;
      if (!OnDevice && (InTeam || Threaded || !isThreaded(*At.back())))
        return true;
      Own.LeftOut.push_back(At.back());
      NodePath Path = Subject.vec();
      llvm::append_range(Path, At);
      if (!OnDevice)
        Found.push_back(threadedLaunch(std::move(Path)));
      return false;
    });
  Found.push_back(std::move(Own));
  return Found;
}

} // namespace offload::advice
