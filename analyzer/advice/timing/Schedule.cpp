#include "analyzer/advice/timing/Schedule.h"

#include "analyzer/symbolic/Algebra.h"

namespace offload::advice {
namespace {

/// The commands that are played for one loop, those of the loops inside it included.
constexpr double MostPlayed = 20000;
/// A multiple of the periods in which programs cycle through their queues and buffers.
constexpr unsigned LongestWindow = 24;

enum Engine : uint8_t { Units, LinkIn, LinkOut, EngineCount };

/// The bytes of a managed array that lie on each side. Pages that nobody has touched lie on
/// neither.
struct Residence {
  double OnHost = 0, OnDevice = 0, Extent = 0;
};

struct Clocks {
  Elapsed Spent; ///< Total is the host's clock.
  std::array<double, EngineCount> Engines{};
  llvm::DenseMap<Expr, double> Queues;
  double Blocking = 0; ///< The latest of the queues that the default one waits for.
  double Latest = 0;   ///< Of all queues.
  llvm::DenseMap<const ir::Object *, Residence> Managed;
};

class Scheduler {
public:
  Scheduler(const PricedCommands &Program, const ScheduleSettings &Settings)
      : Program(Program), Settings(Settings), Device(Settings.Device) {}

  Elapsed run() && {
    play(Program.Commands, 1, MostPlayed);
    waitUntil(Now.Latest, 1);
    return Now.Spent;
  }

private:
  double countOf(const PricedCommand &Command) const { return Command.Count.in(Settings.Data); }

  /// Plays one of the \p Passes that the whole call makes through \p Commands. A command that runs
  /// on only some of them takes that share of its time.
  void play(llvm::ArrayRef<PricedCommand> Commands, double Passes, double Budget) {
    for (const PricedCommand &Command : Commands) {
      const double Share = countOf(Command) / Passes;
      if (Share <= 0)
        continue;
      const double Seconds = Command.Seconds[Settings.DeviceIndex].in(Settings.Data) / Passes;
      switch (Command.Kind) {
      case CommandKind::Loop:
        playLoop(Command, Share, Budget);
        break;
      case CommandKind::HostWork:
        spend(&Elapsed::HostCode, Seconds);
        spend(&Elapsed::Waiting, migrate(Command, /*ToDevice=*/false, Share));
        break;
      case CommandKind::Allocation:
        spend(&Elapsed::Allocating, Seconds);
        for (const ManagedUse &Use : Command.Managed)
          Now.Managed.erase(Use.Array);
        break;
      case CommandKind::Wait:
        playWait(*Command.Source->as<ir::Wait>(), Share);
        break;
      case CommandKind::Kernel:
        Now.Spent.Kernels += Seconds;
        spend(&Elapsed::Launching, Share * (((Command.Launches - 1) * Device.LaunchSubmit) +
                                            (Command.Launches * Command.LaunchOverhead)));
        issue(Command, Units, Seconds + migrate(Command, /*ToDevice=*/true, Share), Share,
              Command.Fills[Settings.DeviceIndex]);
        break;
      case CommandKind::OnDevice:
        issue(Command, Units, Seconds, Share);
        break;
      case CommandKind::Prefetch: {
        const bool ToDevice = Command.Source->as<ir::Prefetch>()->Way == ir::Direction::ToDevice;
        issue(Command, ToDevice ? LinkIn : LinkOut, migrate(Command, ToDevice, Share), Share);
        break;
      }
      case CommandKind::CopyIn:
      case CommandKind::CopyOut:
        playCopy(Command, Seconds * Settings.CopyScale, Share);
        break;
      }
    }
  }

  static unsigned depthOf(const PricedCommand &Command) {
    unsigned Deepest = 0;
    for (const PricedCommand &Inner : Command.Body)
      if (Inner.Kind == CommandKind::Loop)
        Deepest = std::max(Deepest, depthOf(Inner));
    return Deepest + 1;
  }

  void playLoop(const PricedCommand &Loop, double Trips, double Budget) {
    const double Affordable = std::pow(
        std::max(1.0, Budget / static_cast<double>(Loop.Body.size())), 1.0 / depthOf(Loop));
    unsigned Window = LongestWindow;
    while (Window > 1 && 2 * Window > Affordable)
      Window /= 2;
    const double Whole = std::ceil(Trips);
    const auto Played = static_cast<unsigned>(std::min<double>(Whole, 2 * Window));
    // A fraction of a trip is spread over all of them.
    const double Passes = countOf(Loop) * Whole / Trips;
    const ir::Loop &Source = *Loop.Source->as<ir::Loop>();
    const Expr First = concrete(Source.Begin);
    std::optional<Clocks> Steady;
    for (unsigned Trip = 0; Trip < Played; ++Trip) {
      if (Trip == Window && Whole > Played)
        Steady = Now;
      Counters[Source.Counter] = First + Trip;
      play(Loop.Body, Passes, Budget / Played);
    }
    if (Steady)
      extrapolate(*Steady, (Whole - Played) / Window);
  }

  /// Repeats \p Times more what has happened since \p Before.
  void extrapolate(const Clocks &Before, double Times) {
    auto Extend = [&](double &Value, double Earlier) { Value += (Value - Earlier) * Times; };
    for (double Elapsed::*Part :
         {&Elapsed::Total, &Elapsed::HostCode, &Elapsed::Launching, &Elapsed::Allocating,
          &Elapsed::Waiting, &Elapsed::Kernels, &Elapsed::Transfers})
      Extend(Now.Spent.*Part, Before.Spent.*Part);
    // The device's clocks that moved at all keep the pace of the slowest.
    const double Shift = (Now.Latest - Before.Latest) * Times;
    auto Follow = [&](double &Clock, double Earlier) { Clock += Clock != Earlier ? Shift : 0; };
    for (const auto &[Clock, Earlier] : llvm::zip_equal(Now.Engines, Before.Engines))
      Follow(Clock, Earlier);
    for (auto &[Queue, Clock] : Now.Queues)
      Follow(Clock, Before.Queues.lookup(Queue));
    Follow(Now.Blocking, Before.Blocking);
    Now.Latest += Shift;
    for (auto &[Array, Pages] : Now.Managed)
      for (double Residence::*Side : {&Residence::OnHost, &Residence::OnDevice}) {
        Extend(Pages.*Side, Before.Managed.lookup(Array).*Side);
        Pages.*Side = std::clamp(Pages.*Side, 0.0, Pages.Extent);
      }
  }

  /// With the counters of the trips that are being played: streams[i % 4] is four queues.
  Expr concrete(const Expr &Value) const {
    if (!Value.mentions(Symbol::Role::Counter))
      return Value;
    return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
      const auto Found = Counters.find(Atom);
      return Found == Counters.end() ? std::nullopt : std::optional(Found->second);
    })(Value);
  }

  void spend(double Elapsed::*Part, double Seconds) {
    Now.Spent.*Part += Seconds;
    Now.Spent.Total += Seconds;
  }

  void waitUntil(double Clock, double Share) {
    const double Waking =
        std::max(0.0, Device.LaunchSynchronised - Device.LaunchSubmit - Device.LaunchQueued);
    if (Clock > Now.Spent.Total)
      spend(&Elapsed::Waiting, std::min(1.0, Share) * (Clock - Now.Spent.Total + Waking));
  }

  /// When \p Queue can start its next command.
  double readyTime(const Expr &Queue) const {
    if (Queue == ir::DefaultQueue)
      return Now.Blocking;
    return std::max(Now.Queues.lookup(Queue),
                    isBlocking(Queue) ? Now.Queues.lookup(ir::DefaultQueue) : 0);
  }

  bool isBlocking(const Expr &Queue) const { return !Program.Independent.contains(Queue); }

  void advance(const Expr &Queue, double Clock) {
    Now.Queues[Queue] = Clock;
    Now.Latest = std::max(Now.Latest, Clock);
    if (isBlocking(Queue))
      Now.Blocking = std::max(Now.Blocking, Clock);
  }

  /// Returns when the command ends. It keeps \p On from others for \p Fills of its time.
  double occupy(const PricedCommand &Command, Engine On, double Seconds, double Fills = 1) {
    const Expr Queue = Command.Queued ? concrete(Command.Queued->Queue) : ir::DefaultQueue;
    const double Start = std::max({Now.Spent.Total, readyTime(Queue), Now.Engines[On]});
    Now.Engines[On] = Start + (Seconds * Fills);
    advance(Queue, Start + Seconds);
    return Start + Seconds;
  }

  void issue(const PricedCommand &Command, Engine On, double Seconds, double Share,
             double Fills = 1) {
    spend(&Elapsed::Launching, Share * Device.LaunchSubmit);
    const double End = occupy(Command, On, Seconds, Fills);
    if (!Command.Queued)
      waitUntil(End, Share);
  }

  /// The time of a copy is that of a call which waits for it, the link's latency included.
  void playCopy(const PricedCommand &Copy, double Seconds, double Share) {
    Now.Spent.Transfers += Seconds;
    const Engine On = Copy.Kind == CommandKind::CopyIn ? LinkIn : LinkOut;
    if (Copy.Queued && !Copy.Pageable)
      return issue(Copy, On,
                   std::max(Seconds - (Share * Device.LinkLatency), Share * Device.LaunchQueued),
                   Share);
    const double End = occupy(Copy, On, Seconds);
    // Only a runtime with threads of its own stages pageable memory behind the host's back.
    if (Copy.Queued && !Copy.Queued->StagesPageable)
      spend(&Elapsed::Launching, Share * Device.LaunchSubmit);
    else
      spend(&Elapsed::Waiting,
            Seconds + (std::min(1.0, Share) * (End - Seconds - Now.Spent.Total)));
  }

  void playWait(const ir::Wait &Waiting, double Share) {
    const double Clock = Waiting.Awaited ? readyTime(concrete(*Waiting.Awaited)) : Now.Latest;
    if (!Waiting.Waiter)
      return waitUntil(Clock, Share);
    const Expr Waiter = concrete(*Waiting.Waiter);
    advance(Waiter, std::max(Now.Queues.lookup(Waiter), Clock));
  }

  /// Brings what \p Command touches of managed memory to one side, and returns the time for that.
  double migrate(const PricedCommand &Command, bool ToDevice, double Share) {
    if (Device.SharesMemory)
      return 0;
    double Seconds = 0;
    for (const ManagedUse &Use : Command.Managed) {
      Residence &Pages = Now.Managed[Use.Array];
      Pages.Extent = std::max(Pages.Extent, Use.Extent);
      double &Here = ToDevice ? Pages.OnDevice : Pages.OnHost;
      double &There = ToDevice ? Pages.OnHost : Pages.OnDevice;
      const double Absent = std::min(Use.Moves ? Use.Bytes : Use.Bytes - Here, Pages.Extent - Here);
      if (Absent <= 0)
        continue;
      const bool Prefetched = Command.Kind == CommandKind::Prefetch;
      const double Moved = std::min(There, Absent);
      // A fault costs as much on a fresh page, but the host's first touch is in its own time.
      Seconds += Share * migrationTime(ToDevice && !Prefetched ? Absent : Moved,
                                       ToDevice ? costmodel::Direction::ToDevice
                                                : costmodel::Direction::ToHost,
                                       Prefetched, Device);
      Here += std::min(1.0, Share) * Absent;
      There -= std::min(1.0, Share) * Moved;
    }
    Now.Spent.Transfers += Seconds;
    return Seconds;
  }

  const PricedCommands &Program;
  const ScheduleSettings &Settings;
  const costmodel::Gpu &Device;
  Clocks Now;
  llvm::DenseMap<Expr, Expr> Counters;
};

} // namespace

Elapsed schedule(const PricedCommands &Program, const ScheduleSettings &Settings) {
  return Scheduler(Program, Settings).run();
}

} // namespace offload::advice
