//===- Findings.cpp - Where a kernel suits its device badly ---------------===//

#include "analyzer/advice/timing/Explain.h"
#include "analyzer/advice/timing/Wording.h"
#include "analyzer/symbolic/Print.h"

namespace offload::advice {
namespace {

using llvm::formatv;
using result::Finding;
using result::Limit;

Finding remark(llvm::StringRef Name, std::string Message) {
  return {.Name = Name.str(), .Level = result::Severity::Remark, .Message = std::move(Message)};
}

std::string cureForStride(const RegionWork::Kernel &Kernel, const CodeInstruction &Strided) {
  const ir::Loop *Fastest = Kernel.Plan->Threads.back();
  if (!Strided.Along || Strided.Along == Fastest)
    return "store each field or column in an array of its own";
  const std::string Name = toString(Strided.Along->Counter);
  if (!llvm::is_contained(Kernel.Plan->Threads, Strided.Along))
    return formatv("move the loop over '{0}' inward across the threads, or transpose the array",
                   Name);
  const bool Trades = llvm::any_of(Kernel.Source->Instructions, [&](const CodeInstruction &Other) {
    return Other.Along == Fastest && Other.Scope == Strided.Scope &&
           (Other.Moves & loopBit(Strided.Along->Depth));
  });
  if (Trades)
    return formatv("moving the loop over '{0}' inward would spoil another access, so pass tiles "
                   "through group memory",
                   Name);
  return formatv("move the loop over '{0}' inward", Name);
}

std::optional<Finding> uncoalescedAccess(const Priced &Subject) {
  const costmodel::KernelTime &Time = Subject.Times.Longest;
  const RegionWork::Kernel &Kernel = Subject.longest();
  if (!Time.Wasteful || Time.Wasteful->UsefulShare >= Subject.Limits.Coalescing ||
      Kernel.Plan->Threads.empty() || std::max({Time.L1, Time.L2, Time.Dram}) < Time.Compute)
    return std::nullopt;
  const CodeInstruction &Strided = Kernel.Source->Instructions[Time.Wasteful->Instruction];
  if (Strided.Scatters) // The data may well be in order.
    return std::nullopt;
  const std::string &Array = Kernel.Source->Arrays[Strided.Known.Touches.Array].Target->Name;
  Finding Found =
      remark("uncoalesced-access",
             formatv("neighbouring threads {0} '{1}' far apart and use {2} of what is moved: {3}",
                     Strided.Known.Opcode == costmodel::Operation::Load ? "read" : "write", Array,
                     asShare(Time.Wasteful->UsefulShare), cureForStride(Kernel, Strided)));
  Found.Where = Strided.Where;
  Found.Subject = Array;
  return Found;
}

std::optional<Finding> tooFewThreads(const Priced &Subject) {
  const costmodel::KernelTime &Time = Subject.Times.Longest;
  const double Room = Subject.Device.Units * Subject.Device.ThreadsPerUnit;
  const Limit BoundBy = Subject.Times.Time.BoundBy;
  // The iterations are many, but the program asks for so few groups that each takes many turns.
  if (const double Running = Time.Occupancy * Room;
      Time.Threads >= Subject.Limits.Occupancy * Room && BoundBy != Limit::Launch &&
      BoundBy != Limit::Dram &&
      Running < Subject.Limits.Occupancy * Time.GroupSize * Subject.Device.Units)
    return remark("too-few-threads",
                  formatv("{0} of the {1} threads that {2} can hold would run at a time: spread "
                          "the loop over more teams or blocks",
                          asCount(Running), asCount(Room), Subject.Device.About.Name));
  if (Time.Threads >= Subject.Limits.Occupancy * Room || BoundBy == Limit::Launch ||
      BoundBy == Limit::Dram ||
      (BoundBy == Limit::Dependences && !Subject.longest().Plan->AsWritten))
    return std::nullopt;
  // Few threads do no harm if they keep every unit busy.
  if (BoundBy != Limit::Latency && Time.Threads >= Time.GroupSize * Subject.Device.Units)
    return std::nullopt;
  return remark("too-few-threads",
                formatv("{0} of the {1} threads that {2} can hold would run: spread an inner loop "
                        "over threads too",
                        asCount(Time.Threads), asCount(Room), Subject.Device.About.Name));
}

std::optional<Finding> smallLaunch(const Priced &Subject) {
  const costmodel::KernelTime &Time = Subject.Times.Longest;
  if (Time.Launch < Subject.Limits.Launch * Time.Seconds)
    return std::nullopt;
  const double Overhead = Time.Launch + launchOverhead(Subject.Device, Subject.Compiler);
  Finding Found =
      remark("small-launch", formatv("a launch costs {0} on {1}, for {2} of work: merge it with "
                                     "its neighbours, or give it more to do",
                                     inSeconds(Overhead), Subject.Device.About.Name,
                                     inSeconds(Time.Seconds - Time.Launch)));
  Found.CostTime = Overhead;
  return Found;
}

std::optional<Finding> weakFp64(const Priced &Subject) {
  const costmodel::KernelTime &Time = Subject.Times.Longest;
  const costmodel::Gpu &Device = Subject.Device;
  if (Time.Pipe != "FP64" || Device.Fp64 >= Subject.Limits.Fp64 * Device.Fp32 ||
      Time.Compute < std::max({Time.L1, Time.L2, Time.Dram}))
    return std::nullopt;
  return remark("weak-fp64",
                formatv("double precision is the limit, and {0} runs it at 1/{1} of its FP32 rate: "
                        "use float where the accuracy allows, in literals and calls too",
                        Device.About.Name, std::lround(Device.Fp32 / Device.Fp64)));
}

} // namespace

std::vector<Finding> performanceFindings(const Priced &Subject, bool SizesKnown) {
  std::vector<Finding> Found;
  for (const auto &[Find, NeedsSizes] :
       {std::pair(&uncoalescedAccess, false), std::pair(&weakFp64, false),
        std::pair(&tooFewThreads, true), std::pair(&smallLaunch, true)})
    if (std::optional<Finding> One = SizesKnown || !NeedsSizes ? Find(Subject) : std::nullopt)
      Found.push_back(std::move(*One));
  return Found;
}

Finding misfitFinding(Misfit Kind, const RegionWork &Work, const costmodel::Gpu &Device) {
  if (Kind == Misfit::NoFp64)
    return {.Name = "weak-fp64",
            .Message = "it computes in double precision, which " + Device.About.Name + " lacks"};
  return {.Name = "exceeds-device-memory",
          .Message =
              formatv("it needs {0} on the device at once, and {1} has {2}",
                      inBytes(Work.DeviceBytes), Device.About.Name, inBytes(Device.Capacity))};
}

} // namespace offload::advice
