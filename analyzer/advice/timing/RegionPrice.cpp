#include "analyzer/advice/timing/RegionPrice.h"

#include "analyzer/advice/timing/RegionModel.h"
#include "analyzer/advice/timing/Wording.h"

namespace offload::advice {
namespace {

using NodePath = std::vector<const ir::Node *>;

/// The paths to the outermost nodes inside the last of \p Subject that are \p Wanted.
std::vector<NodePath> findInside(ir::Path Subject,
                                 llvm::function_ref<bool(const ir::Node &)> Wanted) {
  std::vector<NodePath> Found;
  for (const ir::Block *Inner : ir::children(*Subject.back()))
    ir::walk(*Inner, [&](ir::Path At) {
      if (!Wanted(*At.back()))
        return true;
      llvm::append_range(Found.emplace_back(Subject.vec()), At);
      return false;
    });
  return Found;
}

NodePath lastNodes(llvm::ArrayRef<NodePath> Paths) {
  NodePath Nodes;
  for (const NodePath &Path : Paths)
    Nodes.push_back(Path.back());
  return Nodes;
}

/// A Ranged that is filled in one scenario at a time, the typical one first.
void include(Ranged &Into, double Value, DataScenario Data) {
  Into = Data == DataScenario::Typical
             ? Ranged{Value}
             : Ranged{Into.Value, std::min(Into.Low, Value), std::max(Into.High, Value)};
}

llvm::ArrayRef<DataScenario> scenariosFor(llvm::ArrayRef<Guess> Guesses) {
  static constexpr std::array All = {DataScenario::Typical, DataScenario::Best,
                                     DataScenario::Worst};
  return llvm::ArrayRef(All).take_front(Guesses.empty() ? 1 : All.size());
}

/// Whether the workload of the one launch of \p Port also gives the time of \p Written.
bool servesHost(llvm::ArrayRef<Launch> Port, llvm::ArrayRef<Launch> Written) {
  if (Port.size() != 1 || Written.size() != 1 || Port[0].Arrays != Overlap::None ||
      !Port[0].LeftOut.empty() || !Written[0].LeftOut.empty())
    return false;
  if (!Written[0].Threads.empty())
    return Port[0].Threads == Written[0].Threads;
  // The launch must be the whole region, and not a loop that a serial one repeats.
  return Port[0].Path.size() <= Written[0].Path.size() ||
         llvm::none_of(llvm::ArrayRef(Port[0].Path).drop_back().drop_front(Written[0].Path.size()),
                       [](const ir::Node *Node) { return Node->as<ir::Loop>(); });
}

void refuse(Misfit Kind, const RegionWork &Work, const Location &Where, RegionPrice &Into) {
  const bool LacksFp64 = Kind == Misfit::NoFp64;
  Into.WhyNoDevice = {Where, LacksFp64 ? "the device has no double precision"
                                       : "its " + inBytes(Work.DeviceBytes) +
                                             " do not fit in the device's memory"};
  Into.WouldChange = LacksFp64 ? "use float" : "work on the data in parts";
}

void addDeviceTime(const RegionWork &Work, const DeviceTimes &Times, DataScenario Data,
                   RegionPrice &Into) {
  include(Into.LikelyKernel, Times.Time.Kernel, Data);
  if (Data != DataScenario::Typical)
    return include(*Into.Device, Times.Time.Kernel + Times.Time.Overhead, Data);
  Into.Device = Ranged{Times.Time.Kernel + Times.Time.Overhead};
  Into.Kernel = Times.Time.Kernel;
  Into.UnitShare = Times.Longest.UnitShare;
  Into.Launches = Times.Launches;
  Into.Threads = Times.Longest.Threads;
  Into.BoundBy = Times.Time.BoundBy;
  Into.CopyTimeAlone = Work.Executions * (Times.Time.Transfer + Times.Preserving);
  for (const RegionWork::Copy &Copied : Work.Copies)
    Into.BytesAlone += Work.Executions * Copied.Bytes;
}

void addGaps(const RegionModel &Model, RegionPrice &Into) {
  for (const Expr &Size : Model.missingSizes())
    if (!llvm::is_contained(Into.Missing, Size))
      Into.Missing.push_back(Size);
  if (!Into.Unpriced)
    Into.Unpriced = Model.unpriced();
  addGuesses(Into.Guesses, Model.guesses());
  for (const Remark &Call : Model.unfollowed())
    if (!llvm::is_contained(Into.Unfollowed, Call))
      Into.Unfollowed.push_back(Call);
}

} // namespace

ManagedUse manageArray(const ir::Object &Array, double Bytes, bool Moves, const Bindings &Sizes) {
  const std::optional<Integer> Known = Array.Bytes ? Sizes.evaluate(*Array.Bytes) : std::nullopt;
  const double Extent = Known ? toDouble(*Known) : Bytes;
  return {&Array, std::min(Bytes, Extent), Extent, Moves};
}

std::vector<ManagedUse> RegionPricer::findManaged(const RegionWork &Work) const {
  std::vector<ManagedUse> Found;
  for (const RegionWork::Kernel &Kernel : Work.Kernels)
    for (const auto &[Index, Array] : llvm::enumerate(Kernel.Source->Arrays)) {
      const ir::Space Lies = Array.Target->AddressSpace;
      if (Lies != ir::Space::Managed &&
          (!Tree.UnifiedMemory || Lies == ir::Space::Device || Lies == ir::Space::Pinned ||
           Array.AddressSpace != costmodel::Array::Space::Global))
        continue;
      const costmodel::ArrayBytes Pages = bytesTouched(Kernel.Work, Machines.Host.PageBytes)[Index];
      const ManagedUse Use = manageArray(*Array.Target, std::max(Pages.Read, Pages.Written),
                                         Array.MovesOutside, Ctx.sizes());
      const auto Known = std::ranges::find(Found, Use.Array, &ManagedUse::Array);
      if (Known == Found.end())
        Found.push_back(Use);
      else if (Use.Bytes > Known->Bytes)
        *Known = Use;
    }
  return Found;
}

llvm::ArrayRef<FirstTouch> RegionPricer::firstTouches() {
  if (!FirstTouches)
    FirstTouches = findFirstTouches(Tree);
  return *FirstTouches;
}

bool RegionPricer::touchesFirst(const ir::Node &Write) {
  return llvm::any_of(firstTouches(),
                      [&](const FirstTouch &First) { return First.Write.back() == &Write; });
}

double RegionPricer::firstTouchTime(ir::Path Subject, size_t Frame,
                                    llvm::ArrayRef<const ir::Node *> LeftOut,
                                    const RegionWork &Work) {
  double Seconds = 0;
  for (const FirstTouch &First : firstTouches()) {
    if (First.Write.size() <= Subject.size() || First.Write[Subject.size() - 1] != Subject.back() ||
        llvm::any_of(First.Write,
                     [&](const ir::Node *Node) { return llvm::is_contained(LeftOut, Node); }))
      continue;
    const std::optional<Integer> Extent = Ctx.sizes().evaluate(*First.Array->Bytes);
    const bool InFrame = Frame == 0 || (First.Allocation.size() > Frame &&
                                        First.Allocation[Frame - 1] == Subject[Frame - 1]);
    if (!Extent || !InFrame)
      continue;
    // The allocator keeps smaller blocks when they are freed, with their pages.
    double Fresh = toDouble(*Extent);
    if (!First.Allocation.empty() && Fresh >= Machines.Host.ReturnedBlockBytes)
      if (const Forecast Count = countExecutions(First.Allocation, Frame); Count.known())
        Fresh *= Count.Value;
    double Written = 0;
    bool Threaded = false;
    for (const RegionWork::Kernel &Kernel : Work.Kernels)
      if (const double Bytes = Kernel.bytesTouched(*First.Array).Written; Bytes > 0) {
        Written += Kernel.Repeats * Bytes;
        Threaded |= Kernel.Plan->OnHost != costmodel::Cores::One;
      }
    Seconds += std::min(Fresh, Written) /
               (Threaded ? Machines.Host.FirstTouch : Machines.Host.CoreFirstTouch);
  }
  return Seconds;
}

RegionPrice RegionPricer::priceByModel(ir::Path Subject, const PriceRequest &Asked,
                                       llvm::ArrayRef<const ir::Node *> LeftOut) {
  const ir::RegionMark &Mark = *Subject.back()->as<ir::Region>()->Mark;
  const costmodel::Toolchain &Compiler =
      Asked.Compiler ? *Asked.Compiler : Machines.toolchainFor(Mark.Model);
  const ModelSettings Settings{Machines.Facts, Asked.Frame, Compiler.GroupSize};
  const costmodel::Gpu *Device = LeftOut.empty() ? Asked.Device : nullptr;

  std::vector<Launch> HostLaunches;
  if (Asked.WithHost || !Device)
    HostLaunches = findHostLaunches(Ctx, Subject, LeftOut);
  const bool AllThreaded = llvm::none_of(
      HostLaunches, [](const Launch &Part) { return Part.OnHost == costmodel::Cores::One; });
  std::vector<Launch> PortLaunches;
  const bool SpreadsMore = Asked.WithAllCores && LeftOut.empty() && !AllThreaded;
  if (Asked.OnOneThread)
    PortLaunches = {{.Path = Subject.vec(), .Arrays = Overlap::All}};
  else if (Device || SpreadsMore)
    PortLaunches = findLaunches(Ctx, Subject, Compiler, Asked.ThreadLoops, Asked.InGroups);
  for (Launch &Part : PortLaunches) {
    Part.GroupSize = Asked.GroupSize;
    Part.InBlocks = Asked.InBlocks;
    if (Asked.SumsInCopies)
      Part.Contended.clear();
    if (Asked.NoOverlap || !Device)
      Part.Arrays = Overlap::None;
  }
  const bool Shared = servesHost(PortLaunches, HostLaunches);
  if (Shared)
    PortLaunches[0].OnHost = HostLaunches[0].OnHost;

  RegionPrice Price;
  std::optional<RegionModel> Port, Written;
  if (!PortLaunches.empty())
    addGaps(Port.emplace(Ctx, Subject, std::move(PortLaunches), Settings), Price);
  if (!Shared && !HostLaunches.empty())
    addGaps(Written.emplace(Ctx, Subject, std::move(HostLaunches), Settings), Price);
  Price.IsPriced = !Price.Unpriced && (Price.Missing.empty() || Asked.MissingSizesAt);
  if (!Price.IsPriced)
    return Price;
  if (Device && Asked.WithCopies)
    Port->addCopies(Ctx, Subject, /*UnifiedMemory=*/false);

  double KernelError = 0;
  for (const DataScenario Data : scenariosFor(Price.Guesses)) {
    auto WorkOf = [&](const RegionModel &Model) {
      return Model.workAt(Model.missingSizes().empty() ? std::nullopt : Asked.MissingSizesAt, Data);
    };
    const RegionWork Ported = Port ? WorkOf(*Port) : RegionWork();
    const RegionWork Own = Written ? WorkOf(*Written) : RegionWork();
    const RegionWork &AsWritten = Written ? Own : Ported;
    include(Price.Executions, AsWritten.Executions, Data);
    if (Data == DataScenario::Typical)
      Price.Managed = findManaged(AsWritten);
    if (Written || Shared) {
      const double Paging = firstTouchTime(Subject, Asked.Frame, LeftOut, AsWritten);
      const double Host = priceAsWritten(AsWritten, Machines.Host);
      const double Spread = SpreadsMore ? priceOnHost(Ported, Machines.Host).AllCores : Host;
      include(Price.Host, Host + Paging, Data);
      include(Price.AllCores, std::min(Host, Spread) + Paging, Data);
    }
    if (!Device || Price.WhyNoDevice)
      continue;
    if (const Misfit Kind = findMisfit(Ported, *Device);
        Kind != Misfit::None && Data == DataScenario::Typical) {
      refuse(Kind, Ported, Mark.Where, Price);
    } else if (Kind != Misfit::NoFp64) {
      const DeviceTimes Times = priceOnDevice(Ported, *Device, Compiler, Machines.Limits);
      KernelError = Data == DataScenario::Typical ? Times.KernelError : KernelError;
      addDeviceTime(Ported, Times, Data, Price);
    }
  }
  Price.Host = Price.Host.widened(Machines.Host.Error);
  Price.AllCores = Price.AllCores.widened(Machines.Host.Error);
  Price.LikelyKernel = Price.LikelyKernel.likely(KernelError);
  if (Price.Device)
    Price.Device = Price.Device->widened(KernelError);
  return Price;
}

std::optional<double> RegionPricer::measuredTime(const ir::Node &Subject) const {
  const auto *Marked = Subject.as<ir::Region>();
  return Marked ? Machines.Facts.Measured.find(Marked->Mark->Id, Marked->Mark->Where, "host",
                                               Machines.Host.About.Name)
                : std::nullopt;
}

/// Takes the measured times of the subject, or else of the regions inside it.
RegionPrice RegionPricer::priceWithMeasuredParts(ir::Path Subject, const PriceRequest &Asked) {
  RegionPrice Price = priceByModel(Subject, Asked, {});
  if (!Price.IsPriced)
    return Price;
  if (const std::optional<double> Seconds = measuredTime(*Subject.back())) {
    Price.Host = Price.AllCores = Price.Executions * *Seconds;
    Price.HostIsMeasured = true;
    return Price;
  }
  const std::vector<NodePath> Parts =
      findInside(Subject, [&](const ir::Node &Node) { return measuredTime(Node).has_value(); });
  if (Parts.empty())
    return Price;
  const PriceRequest OnHost{.Frame = Asked.Frame, .MissingSizesAt = Asked.MissingSizesAt};
  Price.Host = priceByModel(Subject, OnHost, lastNodes(Parts)).Host;
  for (const NodePath &Part : Parts)
    Price.Host += priceWithMeasuredParts(Part, OnHost).Host;
  Price.AllCores = Price.Host;
  return Price;
}

RegionPrice RegionPricer::price(ir::Path Subject, const PriceRequest &Asked) {
  offload_assert(Subject.back()->as<ir::Region>() && Asked.Frame <= Subject.size(),
                 "a price is that of a region inside its frame");
  NodePath Inner;
  if (Asked.OwnWorkOnly)
    Inner = lastNodes(
        findInside(Subject, [](const ir::Node &Node) { return Node.as<ir::Region>() != nullptr; }));
  PriceRequest Own = Asked;
  if (Asked.OwnWorkOnly)
    Own.Device = nullptr;
  if (Machines.Facts.Measured.Rows.empty())
    return priceByModel(Subject, Own, Inner);

  RegionPrice Price =
      Inner.empty() ? priceWithMeasuredParts(Subject, Own) : priceByModel(Subject, Own, Inner);
  // A part of a measured region gets its share of that region's time.
  for (ir::Path Outer = Subject; Price.IsPriced && !Price.HostIsMeasured && !Outer.empty();
       Outer = Outer.drop_back()) {
    const std::optional<double> Seconds = measuredTime(*Outer.back());
    if (!Seconds)
      continue;
    const RegionPrice Whole = priceByModel(
        Outer,
        {.Frame = std::min(Asked.Frame, Outer.size()), .MissingSizesAt = Asked.MissingSizesAt}, {});
    if (!Whole.IsPriced || Whole.Host.Value <= 0)
      break;
    Price.Host = Price.AllCores =
        Whole.Executions * (*Seconds * Price.Host.Value / Whole.Host.Value);
    Price.HostIsMeasured = true;
  }
  return Price;
}

Forecast RegionPricer::countExecutions(ir::Path Subject, size_t Frame) {
  const RegionModel Model(Ctx, Subject, {}, {Machines.Facts, Frame});
  Forecast Count;
  Count.Guesses = Model.guesses().vec();
  Count.Missing = Model.missingSizes().vec();
  Count.Unknown = Model.unpriced();
  if (Count.known())
    for (const DataScenario Data : scenariosFor(Count.Guesses))
      include(Count, Model.workAt(std::nullopt, Data).Executions, Data);
  return Count;
}

} // namespace offload::advice
