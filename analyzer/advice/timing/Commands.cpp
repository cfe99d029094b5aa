#include "analyzer/advice/timing/Commands.h"

#include "analyzer/advice/timing/RegionModel.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/residency/Declared.h"
#include "analyzer/residency/Traffic.h"
#include "analyzer/symbolic/Print.h"

#include "analyzer/residency/Survey.h"
#include "llvm/Support/SaveAndRestore.h"

namespace offload::advice {
namespace {

using costmodel::Direction;
using costmodel::Gpu;
using Commands = std::vector<PricedCommand>;

/// "its trips depend on n; give a value with --param"
Remark whyUnknown(const Location &Where, llvm::StringRef What, llvm::ArrayRef<Expr> Missing) {
  if (Missing.empty())
    return {Where, (What + " is only known at run time").str()};
  const auto Names = llvm::map_range(Missing, [](const Expr &Size) { return toString(Size); });
  return {Where,
          (What + " depends on " + llvm::join(Names, ", ") + "; give a value with --param").str()};
}

bool isOnDevice(const ir::Pointer &Place) {
  return Place.Target && Place.Target->AddressSpace == ir::Space::Device;
}

class CommandPricer {
public:
  CommandPricer(polyhedral::Context &Ctx, const ir::EffectTree &Tree, ir::Path Call,
                llvm::function_ref<const residency::MappingTable &()> Mappings,
                const Targets &Machines, llvm::ArrayRef<const Gpu *> Devices)
      : Ctx(Ctx), Tree(Tree), Mappings(Mappings), Machines(Machines), Devices(Devices),
        Pricer(Ctx, Tree, Machines), Path(Call), Frame(Call.size()) {
    Out.CannotRun.resize(Devices.size());
  }

  PricedCommands price() && {
    const ir::Block &Body = Path.empty() ? Tree.Body : *ir::children(*Path.back()).front();
    markDeviceWork(Body);
    addBlock(Body, Out.Commands);
    return std::move(Out);
  }

private:
  bool isKernel(const ir::Node &Subject) const {
    const auto *Marked = Subject.as<ir::Region>();
    return Marked && Ctx.sizes().apply(Marked->OnDevice) != 0;
  }

  /// Fills in UsesDevice, and returns whether any of \p Nodes is in it.
  bool markDeviceWork(const ir::Block &Nodes) {
    bool Any = false;
    for (const ir::Node &Node : Nodes) {
      const auto *Hidden = Node.as<ir::Opaque>();
      const auto *Touch = Node.as<ir::Access>();
      bool Uses = isKernel(Node);
      if (Uses && !Compiler)
        Compiler = &Machines.toolchainFor(Node.as<ir::Region>()->Mark->Model);
      if (!Uses)
        for (const ir::Block *Inner : ir::children(Node))
          Uses |= markDeviceWork(*Inner);
      if (Uses || Node.Queued || Node.as<ir::Transfer>() || Node.as<ir::Map>() ||
          Node.as<ir::Wait>() || Node.as<ir::Prefetch>() || Node.as<ir::NewQueue>() ||
          (Hidden && Hidden->HidesDevice) || (Touch && Touch->Bulk && isOnDevice(Touch->At))) {
        UsesDevice.insert(&Node);
        Any = true;
      }
    }
    return Any;
  }

  /// Whether \p Subject adds no command, whatever its count.
  static bool isFree(const ir::Node &Subject) {
    if (const auto *Touch = Subject.as<ir::Access>())
      return !Touch->At.Target || (Touch->At.Target->AddressSpace != ir::Space::Managed &&
                                   (!Touch->Bulk || !Touch->Write || Touch->Scalar));
    if (const auto *Made = Subject.as<ir::Alloc>())
      return Made->Target->Kind != ir::Object::Storage::Heap ||
             Made->Target->AddressSpace == ir::Space::Host;
    if (const auto *Hidden = Subject.as<ir::Opaque>())
      return !hidesWork(*Hidden);
    return Subject.as<ir::Work>() || Subject.as<ir::Fits>() || Subject.as<ir::Free>() ||
           Subject.as<ir::Sync>();
  }

  void addBlock(const ir::Block &Nodes, Commands &Into) {
    std::optional<Forecast> Count; // All nodes of a block run equally often.
    for (const ir::Node &Node : Nodes) {
      if (Out.UnpricedKernel || isFree(Node))
        continue;
      Path.push_back(&Node);
      if (Node.as<ir::Branch>() || Node.as<ir::Call>()) {
        for (const ir::Block *Inner : ir::children(Node))
          addBlock(*Inner, Into);
      } else {
        if (!Count)
          Count = Pricer.countExecutions(Path, Frame);
        if (!Count->known())
          noteUnknownCount(Node, *Count);
        else if (Count->High > 0)
          addNode(Node, *Count, Into);
      }
      Path.pop_back();
    }
  }

  void noteUnknownCount(const ir::Node &Subject, const Forecast &Count) {
    bool Launches = isKernel(Subject);
    for (const ir::Block *Inner : ir::children(Subject))
      ir::walk(*Inner, [&](ir::Path At) { return !(Launches |= isKernel(*At.back())); });
    if (Launches)
      Out.UnpricedKernel = whyUnknown(Subject.Where, "the number of launches", Count.Missing);
    else if (Subject.as<ir::Transfer>() || Subject.as<ir::Map>())
      Out.UnpricedCopy = whyUnknown(Subject.Where, "the number of copies", Count.Missing);
    else if (UsesDevice.contains(&Subject) && !Out.UnpricedCopy)
      Out.UnpricedCopy =
          whyUnknown(Subject.Where, "the work of the device's runtime", Count.Missing);
  }

  void addNode(const ir::Node &Subject, const Forecast &Count, Commands &Into) {
    const size_t Before = Into.size();
    const PricedCommand Blank{.Source = &Subject,
                              .Count = Count,
                              .Queued = Subject.Queued ? &*Subject.Queued : Inherited};
    ir::visit(
        Subject, [&](const ir::Region &Marked) { addRegion(Marked, Blank, Into); },
        [&](const ir::Loop &Loop) { addLoop(Loop, Blank, Into); },
        [&](const ir::Transfer &Copy) { addTransfer(Copy, Blank, Into); },
        [&](const ir::Map &) { addMap(Blank, Into); },
        [&](const ir::Access &Touch) { addAccess(Touch, Blank, Into); },
        [&](const ir::Alloc &Made) { addAllocation(*Made.Target, Blank, Into); },
        [&](const ir::Prefetch &Moved) {
          if (Moved.At.Target && Moved.Way != ir::Direction::BySpaces)
            if (const std::optional<double> Bytes = meanBytes(Moved.Bytes))
              add(CommandKind::Prefetch, Blank, Into).Managed = {
                  use(*Moved.At.Target, *Bytes, Moved.At.Offset)};
        },
        [&](const ir::Wait &Waiting) {
          if (Waiting.Kind != ir::WaitKind::Possible)
            add(CommandKind::Wait, Blank, Into);
        },
        [&](const ir::NewQueue &Made) {
          if (Made.Kind != ir::QueueKind::Blocking)
            Out.Independent.insert(Made.Queue);
        },
        [&](const ir::Opaque &Hidden) {
          if (Hidden.HidesDevice)
            Out.UnpricedKernel = {Subject.Where, "it " + Hidden.Reason};
          else
            leaveOut({Subject.Where, "it " + Hidden.Reason});
        },
        // addBlock() has dealt with these.
        [](const ir::Branch &) {}, [](const ir::Call &) {}, [](const ir::Work &) {},
        [](const ir::Free &) {}, [](const ir::Sync &) {}, [](const ir::Fits &) {});
    if (Into.size() > Before)
      addGuesses(Out.Guesses, Count.Guesses);
  }

  PricedCommand &add(CommandKind Kind, const PricedCommand &Blank, Commands &Into) const {
    PricedCommand &Made = Into.emplace_back(Blank);
    Made.Kind = Kind;
    Made.Seconds.resize(Devices.size());
    return Made;
  }

  void addEach(CommandKind Kind, const PricedCommand &Blank, Commands &Into,
               llvm::function_ref<double(const Gpu &)> SecondsOn) const {
    PricedCommand &Made = add(Kind, Blank, Into);
    for (const auto &[Seconds, Device] : llvm::zip_equal(Made.Seconds, Devices))
      Seconds = Made.Count * SecondsOn(*Device);
  }

  void leaveOut(Remark Gap) {
    if (!llvm::is_contained(Out.LeftOut, Gap))
      Out.LeftOut.push_back(std::move(Gap));
  }

  void addLoop(const ir::Loop &Loop, const PricedCommand &Blank, Commands &Into) {
    Commands Body;
    addBlock(Loop.Body, Body);
    if (llvm::all_of(Body, [&](const PricedCommand &Inner) {
          return Inner.Kind != CommandKind::Loop && Inner.Kind != CommandKind::HostWork &&
                 isStridedPart(*Blank.Source, *Inner.Source);
        })) {
      llvm::append_range(Into, Body);
      return;
    }
    Path.push_back(&Loop.Body.front());
    PricedCommand &Made = add(CommandKind::Loop, Blank, Into);
    Made.Count = Pricer.countExecutions(Path, Frame);
    Made.Body = std::move(Body);
    Path.pop_back();
  }

  void addRegion(const ir::Region &Marked, const PricedCommand &Blank, Commands &Into) {
    if (isKernel(*Blank.Source)) {
      addOwnMaps(Marked, Blank, /*Before=*/true, Into);
      addKernel(Marked, Blank, Into);
      addOwnMaps(Marked, Blank, /*Before=*/false, Into);
    } else if (UsesDevice.contains(Blank.Source)) {
      addBlock(Marked.Body, Into);
    } else {
      addHostWork(Blank, Into);
    }
  }

  void addOwnMaps(const ir::Region &Marked, const PricedCommand &Kernel, bool Before,
                  Commands &Into) {
    const llvm::SaveAndRestore Queue(Inherited, Kernel.Queued);
    const size_t Depth = Path.size();
    ir::walk(Marked.Body, [&](ir::Path At) {
      const auto *Mapped = At.back()->as<ir::Map>();
      if (Mapped && (Mapped->Request->When != ir::MapRequest::Phase::Exit) == Before) {
        llvm::append_range(Path, At);
        if (const Forecast Count = Pricer.countExecutions(Path, Frame); Count.known())
          addNode(*At.back(), Count, Into);
        Path.resize(Depth);
      }
      return !At.back()->as<ir::Loop>();
    });
  }

  void addKernel(const ir::Region &Marked, const PricedCommand &Blank, Commands &Into) {
    PricedCommand &Made = add(CommandKind::Kernel, Blank, Into);
    Made.LaunchOverhead = Machines.toolchainFor(Marked.Mark->Model).LaunchOverhead;
    for (const auto &[Index, Device] : llvm::enumerate(Devices)) {
      RegionPrice Price = Pricer.price(
          Path, {.Frame = Frame, .Device = Device, .WithHost = false, .WithCopies = false});
      if (!Price.IsPriced) {
        Out.UnpricedKernel =
            Price.Unpriced ? Remark{Price.Unpriced->Where, "a kernel " + Price.Unpriced->Text}
                           : whyUnknown(Marked.Mark->Where, "the size of a kernel", Price.Missing);
        return;
      }
      if (Price.WhyNoDevice)
        Out.CannotRun[Index] = Price.WhyNoDevice;
      Made.Seconds[Index] = Price.LikelyKernel;
      Made.Fills.push_back(Price.UnitShare);
      if (Price.Executions.Value > 0)
        Made.Launches = Price.Launches / Price.Executions.Value;
      Made.Managed = std::move(Price.Managed);
      addGuesses(Out.Guesses, Price.Guesses);
      for (const Remark &Call : Price.Unfollowed)
        leaveOut({Call.Where, "it " + Call.Text});
    }
  }

  void addHostWork(const PricedCommand &Blank, Commands &Into) {
    RegionPrice Price = Pricer.price(Path, {.Frame = Frame, .WithAllCores = false});
    if (!Price.IsPriced)
      return leaveOut(whyUnknown(Blank.Source->Where, "the length of a loop", Price.Missing));
    PricedCommand &Made = add(CommandKind::HostWork, Blank, Into);
    llvm::fill(Made.Seconds, Price.Host);
    Made.Managed = std::move(Price.Managed);
    for (const Remark &Call : Price.Unfollowed)
      leaveOut({Call.Where, "it " + Call.Text});
  }

  Forecast forecast(const Quantity &Amount) const {
    return Machines.Facts.forecast(Amount, Ctx.sizes());
  }

  /// Over the executions of the current node. Nothing, with the reason in Lacking, if not known.
  std::optional<double> meanBytes(const Expr &Bytes) {
    const Forecast Sum =
        forecast(Bytes.loops() ? polyhedral::sumOverExecutions(Ctx, Path, max(Bytes, 0), Frame)
                               : Quantity::exact(max(Bytes, 0), Ctx.sizes()));
    const Forecast Count =
        forecast(Bytes.loops() ? polyhedral::countExecutions(Ctx, Path, Frame) : residency::once());
    Lacking = Sum.Missing;
    if (!Sum.known() || !Count.known())
      return std::nullopt;
    return Count.Value > 0 ? Sum.Value / Count.Value : 0;
  }

  void noteUnknownCopy(llvm::ArrayRef<Expr> Missing) {
    if (!Out.UnpricedCopy)
      Out.UnpricedCopy = whyUnknown(Path.back()->Where, "the size of a copy", Missing);
  }

  void addCopy(double Bytes, Direction Way, const ir::Pointer &HostEnd, const PricedCommand &Blank,
               Commands &Into) {
    const auto From = memoryOf(HostEnd.Target ? HostEnd.Target->AddressSpace : ir::Space::Host);
    const costmodel::Toolchain &Runtime = Compiler ? *Compiler : Machines.toolchainFor("");
    addEach(Way == Direction::ToDevice ? CommandKind::CopyIn : CommandKind::CopyOut, Blank, Into,
            [&](const Gpu &Device) { return transferTime(Bytes, Way, From, Device, Runtime); });
    Into.back().Pageable = From == costmodel::HostMemory::Pageable;
  }

  void addOnDevice(double Bytes, const PricedCommand &Blank, Commands &Into) const {
    addEach(CommandKind::OnDevice, Blank, Into,
            [&](const Gpu &Device) { return Device.LaunchQueued + (Bytes / Device.Bandwidth); });
  }

  static bool isStridedPart(const ir::Node &Loop, const ir::Node &Step) {
    return residency::repeatsRowsOf(Loop, Step) &&
           (Step.as<ir::Transfer>() || Step.as<ir::Access>());
  }

  /// The rows of a strided copy or fill are one command. Makes \p Row that, and returns its bytes.
  double joinRows(double RowBytes, PricedCommand &Row) {
    const auto Rows = llvm::find_if(
        Path, [&](const ir::Node *Node) { return isStridedPart(*Node, *Row.Source); });
    if (Rows == Path.end())
      return RowBytes;
    const Forecast Calls =
        Pricer.countExecutions(ir::Path(Path).take_front(Rows - Path.begin() + 1), Frame);
    const double Bytes = RowBytes * Row.Count.Value / Calls.Value;
    Row.Count = Calls;
    return Bytes;
  }

  void addTransfer(const ir::Transfer &Copy, PricedCommand Blank, Commands &Into) {
    std::optional<double> Bytes = meanBytes(Copy.Bytes);
    if (Bytes)
      Bytes = joinRows(*Bytes, Blank);
    if (!Bytes)
      noteUnknownCopy(Lacking);
    else if (Copy.Way == ir::Direction::OnDevice)
      addOnDevice(2 * *Bytes, Blank, Into);
    else if (Copy.Way == ir::Direction::ToDevice)
      addCopy(*Bytes, Direction::ToDevice, Copy.From, Blank, Into);
    else
      addCopy(*Bytes, Direction::ToHost, Copy.To, Blank, Into);
  }

  void addMap(PricedCommand Blank, Commands &Into) {
    const residency::MappingTable &Table = Mappings();
    if (Table.GaveUp)
      Out.UnpricedCopy = Table.GaveUp;
    const residency::DataOp *Step = Table.find(*Blank.Source);
    const Ranged Visits = Blank.Count;
    for (const residency::Side To : {residency::Side::Device, residency::Side::Host}) {
      if (!Step || Step->copiesTo(To) == 0)
        continue;
      const Forecast Count = forecast(sumOverCopies(Ctx, *Step, To, 1, Frame));
      const Forecast Bytes = forecast(sumOverCopies(Ctx, *Step, To, Step->Bytes, Frame));
      if (!Count.known() || !Bytes.known()) {
        noteUnknownCopy(Bytes.Missing);
      } else if (Count.Value > 0) {
        // The proved count takes every branch on data, which the visits do not.
        Blank.Count = Count.Value < Visits.Value ? Ranged(Count) : Visits;
        addCopy(Bytes.Value / Count.Value,
                To == residency::Side::Device ? Direction::ToDevice : Direction::ToHost, Step->Host,
                Blank, Into);
      }
    }
  }

  ManagedUse use(const ir::Object &Array, double Bytes, const Expr &Offset) const {
    return manageArray(Array, Bytes, Offset.loops() != 0, Ctx.sizes());
  }

  /// One that stands in no loop of its own: a fill, a block copy, or a single element.
  void addAccess(const ir::Access &Touch, const PricedCommand &Blank, Commands &Into) {
    const std::optional<double> Bytes = meanBytes(Touch.Bytes);
    if (!Bytes)
      return;
    const ir::Object &Array = *Touch.At.Target;
    if (Array.Declared == Blank.Source->Where && Array.AddressSpace == ir::Space::Host)
      return; // calloc gets its zeros from the system.
    if (Touch.Bulk && (isOnDevice(Touch.At) || Blank.Queued)) {
      if (PricedCommand Whole = Blank; Touch.Write) {
        const double All = joinRows(*Bytes, Whole);
        addOnDevice(All, Whole, Into);
      }
      return;
    }
    const costmodel::Host &Host = Machines.Host;
    PricedCommand &Made = add(CommandKind::HostWork, Blank, Into);
    llvm::fill(Made.Seconds,
               (Made.Count * (*Bytes / Host.CoreBandwidth)) +
                   Ranged{Pricer.touchesFirst(*Blank.Source) ? *Bytes / Host.CoreFirstTouch : 0});
    if (Array.AddressSpace == ir::Space::Managed)
      Made.Managed = {use(Array, std::max(*Bytes, Host.PageBytes), Touch.At.Offset)};
    else if (*Bytes < Host.PageBytes)
      Into.pop_back();
  }

  void addAllocation(const ir::Object &Array, const PricedCommand &Blank, Commands &Into) {
    const double Bytes = Array.Bytes ? meanBytes(*Array.Bytes).value_or(0) : 0;
    const bool Pinned = Array.AddressSpace == ir::Space::Pinned;
    addEach(CommandKind::Allocation, Blank, Into, [&](const Gpu &Device) {
      // A queued allocation comes from a pool.
      return Blank.Queued
                 ? Device.LaunchSubmit
                 : Device.AllocationLatency +
                       (Bytes / (Pinned ? Machines.Host.PinningRate : Device.AllocationRate));
    });
    if (Array.AddressSpace == ir::Space::Managed)
      Into.back().Managed = {use(Array, Bytes, 0)};
  }

  polyhedral::Context &Ctx;
  const ir::EffectTree &Tree;
  llvm::function_ref<const residency::MappingTable &()> Mappings;
  const Targets &Machines;
  llvm::ArrayRef<const Gpu *> Devices;
  RegionPricer Pricer;
  std::vector<const ir::Node *> Path;
  size_t Frame;
  const costmodel::Toolchain *Compiler = nullptr; ///< Of the first kernel; it makes the copies.
  const ir::Command *Inherited = nullptr;         ///< From the kernel whose maps are being added.
  llvm::DenseSet<const ir::Node *> UsesDevice;
  std::vector<Expr> Lacking;
  PricedCommands Out;
};

} // namespace

PricedCommands priceCommands(polyhedral::Context &Ctx, const ir::EffectTree &Tree, ir::Path Call,
                             llvm::function_ref<const residency::MappingTable &()> Mappings,
                             const Targets &Machines, llvm::ArrayRef<const Gpu *> Devices) {
  return CommandPricer(Ctx, Tree, Call, Mappings, Machines, Devices).price();
}

} // namespace offload::advice
