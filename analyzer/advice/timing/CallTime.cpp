#include "analyzer/advice/timing/CallTime.h"

#include "analyzer/advice/timing/Schedule.h"
#include "analyzer/advice/timing/Wording.h"

namespace offload::advice {
namespace {

using Kernels = llvm::MapVector<const ir::RegionMark *, result::CallTime::Kernel>;

/// A report that lists more says nothing new.
constexpr size_t MostRemarks = 8;

/// Calls \p Visit on each kernel's command.
void forEachKernel(llvm::MutableArrayRef<PricedCommand> Commands,
                   llvm::function_ref<void(PricedCommand &, const ir::RegionMark &)> Visit) {
  for (PricedCommand &Command : Commands) {
    if (Command.Kind == CommandKind::Kernel)
      Visit(Command, *Command.Source->as<ir::Region>()->Mark);
    forEachKernel(Command.Body, Visit);
  }
}

std::vector<result::CallTime::Kernel> rankKernels(PricedCommands &Program, size_t DeviceIndex) {
  Kernels ByMark;
  forEachKernel(Program.Commands, [&](PricedCommand &Command, const ir::RegionMark &Mark) {
    result::CallTime::Kernel &Sum = ByMark[&Mark];
    Sum.Name = Mark.Name.empty() ? Mark.Id : Mark.Name;
    Sum.Where = Mark.Where;
    Sum.Launches += Command.Count.Value * Command.Launches;
    Sum.Seconds += Command.Seconds[DeviceIndex].Value;
  });
  std::vector<result::CallTime::Kernel> Ranked;
  llvm::append_range(Ranked, llvm::make_second_range(ByMark));
  std::ranges::stable_sort(Ranked, std::greater(), &result::CallTime::Kernel::Seconds);
  return Ranked;
}

void fillTimes(PricedCommands &Program, const costmodel::Gpu &Device, size_t Index,
               double NeededCopies, result::CallTime &Out) {
  const Elapsed Typical = schedule(Program, {Device, Index});
  const Elapsed Best = schedule(Program, {Device, Index, DataScenario::Best});
  const Elapsed Worst = schedule(Program, {Device, Index, DataScenario::Worst});
  auto RangeOf = [&](double Elapsed::*Part) {
    const auto [Low, High] = std::minmax({Typical.*Part, Best.*Part, Worst.*Part});
    return result::Range{Low, High};
  };
  Out.Kernels = rankKernels(Program, Index);
  Out.KernelTime = Typical.Kernels;
  Out.KernelRange = RangeOf(&Elapsed::Kernels);
  for (const Guess &Guessed : llvm::ArrayRef(Program.Guesses).take_front(MostRemarks))
    Out.Guesses.push_back(Guessed.remark());
  Out.LeftOut = llvm::ArrayRef(Program.LeftOut).take_front(MostRemarks);
  if (Program.UnpricedCopy) {
    Out.WhyNoTime = withLine(*Program.UnpricedCopy);
    return;
  }
  Out.Transfer = Typical.Transfers;
  Out.Total = Typical.Total;
  Out.TotalRange = RangeOf(&Elapsed::Total);
  Out.Host = {Typical.HostCode, Typical.Launching, Typical.Allocating, Typical.Waiting};
  if (NeededCopies < 1)
    Out.TotalWithNeededCopies =
        schedule(Program, {Device, Index, DataScenario::Typical, NeededCopies}).Total;
}

} // namespace

std::vector<result::CallTime>
timeCall(polyhedral::Context &Ctx, const ir::EffectTree &Tree, ir::Path Call,
         llvm::function_ref<const residency::MappingTable &()> Mappings, double NeededCopies,
         const Targets &Machines) {
  auto Devices = llvm::to_vector(llvm::make_pointer_range(Machines.Devices));
  if (Machines.Baseline)
    Devices.push_back(&*Machines.Baseline);
  PricedCommands Program = priceCommands(Ctx, Tree, Call, Mappings, Machines, Devices);
  if (Machines.Baseline && !Program.UnpricedKernel)
    forEachKernel(Program.Commands, [&](PricedCommand &Command, const ir::RegionMark &Mark) {
      if (const std::optional<double> Seconds = Machines.Facts.Measured.find(
              Mark.Id, Mark.Where, "baseline", Machines.Baseline->About.Name))
        Command.Seconds.back() = Command.Count * *Seconds;
    });

  std::vector<result::CallTime> Times;
  for (const auto &[Index, Device] : llvm::enumerate(Devices)) {
    result::CallTime &Out = Times.emplace_back(result::CallTime{
        .Device = Device->About.Name, .IsBaseline = Index == Machines.Devices.size()});
    if (Program.UnpricedKernel)
      Out.WhyNoTime = withLine(*Program.UnpricedKernel);
    else if (Program.CannotRun[Index])
      Out.WhyNoTime = withLine(*Program.CannotRun[Index]);
    else
      fillTimes(Program, *Device, Index, NeededCopies, Out);
  }
  return Times;
}

} // namespace offload::advice
