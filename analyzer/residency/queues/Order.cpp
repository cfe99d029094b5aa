//===- Order.cpp - Waits that are missing, and waits that are not needed --===//

#include "analyzer/residency/queues/Order.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/residency/queues/Pending.h"

#include "analyzer/symbolic/Algebra.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace offload::residency {
namespace {

/// Each loop with commands doubles the nodes in it.
constexpr unsigned MostSteps = 200'000;

bool mayWait(const ir::Node &Subject) {
  const auto *Skipped = Subject.as<ir::Opaque>();
  // A message is sent from the host, whichever memory it is in.
  return Subject.as<ir::Wait>() ||
         (Skipped && (Skipped->HidesDevice ||
                      (mayUseDevice(*Skipped) && Skipped->Kind != ir::Obstacle::Communication)));
}

/// A directive waits for nothing but its own work. Any other call that blocks may wait for a queue
/// that its library was told of.
bool isDirective(const ir::Node &Subject) {
  const auto *Marked = Subject.as<ir::Region>();
  const auto *Asked = Subject.as<ir::Map>();
  if (Asked)
    return !Asked->Request->Tracked &&
           Asked->Request->When < ir::MapRequest::Phase::AcquireOnDevice;
  return Marked && llvm::any_of(Marked->Body, [](const ir::Node &Inner) {
           return Inner.as<ir::Map>() && isDirective(Inner);
         });
}

std::string nounOf(const ir::Node &Command) {
  return Command.as<ir::Region>() ? "kernel" : Command.as<ir::Access>() ? "command" : "copy";
}

class OrderChecker {
public:
  OrderChecker(polyhedral::Context &Ctx, const ir::EffectTree &Tree, const MappingTable &Table)
      : Ctx(Ctx), Table(Table), Finder(Ctx, Table), Names(Tree) {}

  OrderChecked run(const ir::EffectTree &Tree) && {
    ir::walk(Tree.Body, [&](ir::Path At) {
      const ir::Node &Subject = *At.back();
      const bool Waits = mayWait(Subject) || (involvesDevice(Subject) && !Subject.Queued);
      if (Subject.Queued)
        Queueing.insert(At.begin(), At.end());
      if (Waits)
        Waiting.insert(At.begin(), At.end());
      if (Waits || Subject.Queued || Subject.as<ir::NewQueue>() || Subject.as<ir::Free>() ||
          Subject.as<ir::Alloc>())
        Relevant.insert(At.begin(), At.end());
      return !isKernel(Subject) && !Subject.Queued;
    });
    if (!Queueing.empty() && !Table.GaveUp)
      walk(Tree.Body);
    for (const auto &[Wait, Needless] : Verdicts)
      if (Needless)
        addOnce(Out.Found, *Needless);
    Out.Unordered = Unordered.takeVector();
    return std::move(Out);
  }

private:
  void walk(const ir::Block &Nodes) {
    for (const ir::Node &Subject : Nodes) {
      if (++Steps > MostSteps)
        return;
      Path.push_back(&Subject);
      visit(Subject);
      Path.pop_back();
    }
  }

  void visit(const ir::Node &Subject) {
    if (Subject.as<ir::Work>() || Subject.as<ir::Fits>())
      return;
    if (Subject.Queued)
      return visitCommand(Subject);
    if (const auto *Edge = Subject.as<ir::Wait>())
      return visitWait(*Edge);
    if (const auto *Made = Subject.as<ir::NewQueue>()) {
      Names.add(*Made);
      return Pending.rename(Made->Queue);
    }
    if (const auto *Made = Subject.as<ir::Alloc>())
      return forgetUsesOf(Made->Target);
    if (!Relevant.contains(&Subject) || ir::children(Subject).empty() || isKernel(Subject))
      return visitHostAction(Subject);
    if (const auto *Choice = Subject.as<ir::Branch>())
      return visitBranch(*Choice);
    if (const auto *Repeated = Subject.as<ir::Loop>())
      return visitLoop(Subject, *Repeated);
    walk(*ir::children(Subject).front());
  }

  /// An object that is made on each trip is other memory than it was.
  void forgetUsesOf(const ir::Object *Target) {
    for (PendingCommand &Earlier : Pending.all())
      if (llvm::is_contained(llvm::map_range(Earlier.Does->Uses, std::mem_fn(&MemoryUse::Target)),
                             Target))
        Earlier.IsCertain = false;
  }

  void visitHostAction(const ir::Node &Subject) {
    // Reading a size for the next command needs no wait.
    const auto *Touch = Subject.as<ir::Access>();
    if (!Touch || !Touch->Scalar || Touch->Write || isUsedBySuspect(*Touch->At.Target))
      keepSuspect();
    if (Pending.empty())
      return;
    // A plain copy waits for the default queue, which is none of a directive's.
    if (Subject.as<ir::Transfer>()) {
      for (PendingCommand &Earlier : Pending.all())
        Earlier.IsCertain &= isDirective(Earlier.Does->node());
    } else if (mayWait(Subject) || (involvesDevice(Subject) && !isDirective(Subject))) {
      Pending.doubtAll();
    }
    check(Finder.actionAt(Path), std::nullopt);
  }

  void visitCommand(const ir::Node &Subject) {
    const Expr Queue = Ctx.sizes().apply(Subject.Queued->Queue);
    if (Suspect && Suspect->Awaited.allPrecede(Queue) && !Subject.Queued->StagesPageable)
      reportSuspect(Subject);
    keepSuspect();
    const Action &Does = Finder.actionAt(Path);
    check(Does, Queue);
    const DataOp *Copy = Table.find(Subject);
    const bool Stages =
        Copy && Subject.Queued->StagesPageable && !Copy->WithinDevice &&
        !(Copy->Host.Target && Copy->Host.Target->AddressSpace == ir::Space::Pinned);
    Pending.enqueue({&Does, {Queue}});
    // The values of a pageable download have arrived when the call returns, and an upload may wait.
    if (Stages)
      Pending.wait({.Awaited = Queue});
  }

  void visitWait(const ir::Wait &Given) {
    ir::Wait Edge = Given;
    for (std::optional<Expr> *Queue : {&Edge.Waiter, &Edge.Awaited})
      if (*Queue)
        *Queue = Ctx.sizes().apply(**Queue);
    keepSuspect();
    if (!Edge.Waiter && Edge.Kind == ir::WaitKind::Explicit && loopsOn(Path)) {
      Suspect = {Path, Pending};
      if (Pending.empty())
        keepSuspect();
    }
    Pending.wait(Edge);
  }

  void visitBranch(const ir::Branch &Choice) {
    keepSuspect();
    const Expr Holds = isTrue(Choice.Condition), Bound = Ctx.sizes().apply(Holds);
    const Expr Likely = Ctx.sizes().apply(leadingPiece(Holds, Ctx.sizes()));
    if (const Expr Finally = onLastTrips(Holds);
        Queueing.contains(Path.back()) && Finally != Holds && Finally.constant())
      return walk(Finally == 1 ? Choice.Then : Choice.Else);
    // A size that is not bound is taken to be large, unless that would skip a wait.
    const ir::Block &Skipped = Likely == 1 ? Choice.Else : Choice.Then;
    if (Likely.constant() &&
        (Bound.constant() ||
         llvm::none_of(Skipped, [&](const ir::Node &Inner) { return Waiting.contains(&Inner); }))) {
      const ir::Block &Taken = Likely == 1 ? Choice.Then : Choice.Else;
      return Bound.constant() ? walk(Taken) : walkWithUnlikely(Taken, Skipped);
    }

    const PendingCommands Before = Pending;
    auto Follow = [&](const ir::Block &Arm) {
      Pending = Before;
      // The arm may be taken on other trips than the one that left these pending.
      if (Holds.loops() & WaitingLoops)
        for (PendingCommand &Earlier : Pending.all())
          if (Earlier.EarlierTrips || (Holds.loops() & WaitingLoops & ~commonLoops(*Earlier.Does)))
            Earlier.IsCertain = false;
      walk(Arm);
      keepSuspect();
      return std::move(Pending);
    };
    PendingCommands Then = Follow(Choice.Then);
    Then.join(Follow(Choice.Else));
    Pending = std::move(Then);
  }

  /// The \p Unlikely arm proves no defect, but a review must see a wait go that it needs.
  void walkWithUnlikely(const ir::Block &Taken, const ir::Block &Unlikely) {
    PendingCommands Other = Pending;
    {
      const llvm::SaveAndRestore Quiet(IsUnlikely, true);
      walk(Unlikely);
    }
    std::swap(Pending, Other);
    Other.keepOnlyNewerThan(Pending);
    walk(Taken);
    Pending.addInDoubt(std::move(Other));
  }

  /// What a command under `if (step == last)` leaves pending is certain only after that trip.
  Expr onLastTrips(const Expr &Condition) const {
    Expr Holds = Condition;
    for (const ir::Loop *Repeated : llvm::reverse(OnLastTrip))
      Holds = substitute(Holds, Repeated->Counter,
                         Repeated->Descending ? Repeated->Begin : Repeated->End - 1);
    return Holds == Condition ? Condition : Ctx.sizes().apply(Holds);
  }

  /// The loops that are around both \p Earlier and the node at hand.
  LoopMask commonLoops(const Action &Earlier) const {
    return loopsOn(
        ir::Path(Path).take_front(std::ranges::mismatch(Path, Earlier.Path).in1 - Path.begin()));
  }

  void walkTrip(const ir::Loop &Repeated, bool IsLast) {
    if (IsLast)
      OnLastTrip.push_back(&Repeated);
    walk(Repeated.Body);
    llvm::erase(OnLastTrip, &Repeated);
  }

  void visitLoop(const ir::Node &Subject, const ir::Loop &Repeated) {
    keepSuspect();
    const auto Trips = Ctx.sizes().apply(Repeated.End - Repeated.Begin).smallConstant();
    if (Trips.value_or(1) <= 0)
      return;
    const LoopMask Bit = loopBit(Repeated.Depth);
    const llvm::SaveAndRestore Inside(
        WaitingLoops, Waiting.contains(&Subject) || Queueing.contains(&Subject) ? WaitingLoops | Bit
                                                                                : WaitingLoops);
    walkTrip(Repeated, /*IsLast=*/Trips == 1);
    if (Trips.value_or(2) > 1 && Queueing.contains(&Subject)) {
      for (PendingCommand &Earlier : Pending.all()) {
        if (!llvm::is_contained(Earlier.Does->Path, &Subject))
          continue;
        Earlier.EarlierTrips |= Bit;
        // A queue that is computed from the counter has another name on the next trip.
        for (Expr &Queue : Earlier.Followers) {
          if (!(Queue.loops() & Bit) || Queue.is(ExprKind::Symbol))
            continue;
          if (Names.isElement(Queue) && isLinearIn(Queue.operand(0), Repeated.Counter) &&
              !Queue.operand(0).hasData())
            Queue = substitute(Queue, Repeated.Counter,
                               Repeated.Counter + (Repeated.Descending ? 1 : -1));
          else
            Earlier.IsCertain = false;
        }
      }
      walkTrip(Repeated, /*IsLast=*/!Repeated.StopsEarly);
    }
    // The last trip's wait may be the one that the code after the loop counts on.
    Suspect.reset();
    for (PendingCommand &Earlier : Pending.all())
      Earlier.EarlierTrips &= ~Bit;
  }

  /// \p Later is done by the host, or is a command on \p Queue.
  void check(const Action &Later, const std::optional<Expr> &Queue) {
    for (const PendingCommand &Earlier : Pending.all()) {
      if (Queue && Pending.mayPrecede(Earlier, *Queue))
        continue;
      for (const MemoryUse &Second : Later.Uses)
        for (const MemoryUse &First : Earlier.Does->Uses) {
          if (!UseFinder::mayCollide(First, Second))
            continue;
          Unordered.insert({&Later.node(), Second.Target});
          if (isCertain(Earlier, First, Later, Second))
            report(*Earlier.Does, First, Later, Second);
        }
    }
  }

  bool isCertain(const PendingCommand &Earlier, const MemoryUse &First, const Action &Later,
                 const MemoryUse &Second) {
    // Sets are of one trip, so only those that are the same on all can be compared across trips.
    const LoopMask OtherTrips = Earlier.EarlierTrips | (WaitingLoops & ~commonLoops(*Earlier.Does));
    if (!Earlier.IsCertain || IsUnlikely || Reported.contains(Second.Target) ||
        Table.Tangled.contains(Second.Target) || (First.Varies & Earlier.EarlierTrips) ||
        (Second.Varies & OtherTrips) ||
        (Earlier.EarlierTrips && Second.Target->Kind == ir::Object::Storage::Foreign))
      return false;
    // Two runs of one command that only writes leave the same values in either order.
    if (Earlier.Does->node().Where == Later.node().Where && !(First.Read && First.Written))
      return false;
    return Examined.insert({&First, &Second}).second &&
           Finder.certainlyCollide(*Earlier.Does, First, Later, Second);
  }

  void report(const Action &Earlier, const MemoryUse &First, const Action &Later,
              const MemoryUse &Second) {
    Reported.insert(Second.Target);
    const bool Writes = Second.Written && !(Second.Read && First.Written);
    const bool ByHost = !Later.node().Queued && !involvesDevice(Later.node());
    const std::string Name = quoted(Second.Target->Name), Noun = nounOf(Earlier.node());
    Finding Defect{.Id = FindingId::MissingWait,
                   .Where = !ByHost  ? Later.node().Where
                            : Writes ? Second.Written
                                     : Second.Read,
                   .Subject = Second.Target->Name,
                   .Message = (ByHost ? "the host" : "this " + nounOf(Later.node())) +
                              (Second.Frees ? " frees "
                               : Writes     ? " writes "
                                            : " reads ") +
                              Name + " while a queued " + Noun + " may still " +
                              (First.Written ? "write it" : "read it"),
                   .Notes = {{Earlier.node().Where,
                              "the " + Noun + " is queued here, and nothing waits for it"}},
                   .Path = Later.Path};
    Defect.Where.End = 0;
    addOnce(Out.Found, std::move(Defect));
  }

  bool isUsedBySuspect(const ir::Object &Target) {
    return Suspect &&
           (!llvm::is_contained({ir::Space::Host, ir::Space::Unknown}, Target.AddressSpace) ||
            llvm::any_of(Suspect->Awaited.all(), [&](const PendingCommand &Earlier) {
              return llvm::is_contained(
                  llvm::map_range(Earlier.Does->Uses, std::mem_fn(&MemoryUse::Target)), &Target);
            }));
  }

  /// The wait that was just passed is needed, or may be.
  void keepSuspect() {
    if (Suspect)
      Verdicts[keyOf(*Suspect->Path.back())].reset();
    Suspect.reset();
  }

  void reportSuspect(const ir::Node &Next) {
    Verdicts.try_emplace(
        keyOf(*Suspect->Path.back()),
        Finding{
            .Id = FindingId::NeedlessWait,
            .Where = Suspect->Path.back()->Where,
            .Message = "this wait orders nothing, and leaves the device idle on every trip",
            .Notes = {{Next.Where, "this " + nounOf(Next) + " comes after the queued work anyway"}},
            .Path = Suspect->Path});
    Suspect.reset();
  }

  static std::pair<const char *, unsigned> keyOf(const ir::Node &Wait) {
    return {Wait.Where.File.data(), Wait.Where.Begin};
  }

  struct PassedWait {
    std::vector<const ir::Node *> Path;
    PendingCommands Awaited;
  };

  polyhedral::Context &Ctx;
  const MappingTable &Table;
  UseFinder Finder;
  NodeSet Relevant, Queueing, Waiting;
  QueueNames Names;
  PendingCommands Pending{Names};

  std::vector<const ir::Node *> Path;
  LoopMask WaitingLoops = 0; ///< The open loops that have commands or waits.
  llvm::SmallVector<const ir::Loop *> OnLastTrip;
  unsigned Steps = 0;
  bool IsUnlikely = false;           ///< Large sizes do not get to the node at hand.
  std::optional<PassedWait> Suspect; ///< A wait in a loop, since which the host has done nothing.
  /// By the place of a wait. It is needless only if it is so wherever it is inlined.
  llvm::MapVector<std::pair<const char *, unsigned>, std::optional<Finding>> Verdicts;
  llvm::DenseSet<const ir::Object *> Reported;
  llvm::DenseSet<std::pair<const MemoryUse *, const MemoryUse *>> Examined;
  llvm::SetVector<std::pair<const ir::Node *, const ir::Object *>,
                  std::vector<std::pair<const ir::Node *, const ir::Object *>>>
      Unordered;
  OrderChecked Out;
};

} // namespace

OrderChecked checkOrder(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                        const MappingTable &Table) {
  return OrderChecker(Ctx, Tree, Table).run(Tree);
}

} // namespace offload::residency
