#include "analyzer/advice/timing/Explain.h"

#include "analyzer/advice/timing/Wording.h"

namespace offload::advice {
namespace {

using costmodel::Direction;
using llvm::formatv;
using result::Limit;
using Part = result::TimeTerm::Part;

void addKernelTerms(const Priced &Subject, std::vector<result::TimeTerm> &Terms) {
  const costmodel::KernelTime &Time = Subject.Times.Longest;
  auto Add = [&](llvm::StringRef Name, double Seconds, std::string Working) {
    if (Seconds > 0)
      Terms.push_back({Part::Kernel, Name.str(), Seconds, std::move(Working)});
  };
  if (Subject.Times.Launches > 1)
    Add("all launches", Subject.Times.Time.Kernel,
        formatv("{0} of them; below is one of those that take longest together",
                asCount(Subject.Times.Launches)));
  Add("queued launch", Time.Launch, "added to the limits below, which overlap");
  Add("DRAM", Time.Dram,
      formatv("{0} at up to {1}", inBytes(Time.DramBytes), asRate(Subject.Device.Bandwidth)));
  Add("L2", Time.L2, formatv("{0} in sectors", inBytes(Time.L2Bytes)));
  Add("L1", Time.L1, "each warp's requests, with their bank conflicts");
  Add("arithmetic", Time.Compute, formatv("the busiest pipe is {0}", Time.Pipe));
  Add("atomics", Time.Atomics, "updates of one place queue up");
  Add("latency", Time.Latency,
      formatv("{0} wave{1} of threads", asCount(Time.Waves), Time.Waves == 1 ? "" : "s"));
  Add("dispatch", Time.Dispatch, formatv("groups of {0} threads", asCount(Time.GroupSize)));
}

std::string adviseOnKernel(const Priced &Subject) {
  const costmodel::KernelTime &Time = Subject.Times.Longest;
  switch (Subject.Times.Time.BoundBy) {
  case Limit::Dram:
    return "DRAM is the limit, so more threads or less arithmetic will not help: move fewer bytes, "
           "by fusing it with its neighbours or by narrower types";
  case Limit::Cache:
    return "it waits for the caches: reuse loaded values within a thread, or stage them in group "
           "memory";
  case Limit::Compute:
    return formatv("arithmetic is the limit, and the busiest pipe is {0}", Time.Pipe);
  case Limit::Atomics:
    return "updates of the same place queue up: accumulate more in each thread or group first";
  case Limit::Dependences:
    return "one thread would do all the work, since each trip waits for the one before";
  case Limit::Latency:
    return Time.ChainShare > 0.5
               ? "each thread waits for its own chain of arithmetic: interleave independent chains"
               : "threads spend their time waiting for memory: give each several independent loads";
  case Limit::Launch:
    break;
  }
  return Time.Dispatch > Time.Launch
             ? "starting the groups takes longer than their work: give each thread several elements"
             : "";
}

} // namespace

std::vector<result::TimeTerm> timeTerms(const Priced &Subject, const HostTimes &Host) {
  std::vector<result::TimeTerm> Terms;
  addKernelTerms(Subject, Terms);
  for (const auto &[Name, Way, Seconds] :
       {std::tuple("copy in", Direction::ToDevice, Subject.Times.CopyIn),
        std::tuple("copy out", Direction::ToHost, Subject.Times.CopyOut)})
    if (const double Bytes = Subject.Work.bytesCopied(Way); Seconds > 0)
      Terms.push_back(
          {Part::Transfer, Name, Seconds,
           formatv("{0} at {1}, latency included", inBytes(Bytes), asRate(Bytes / Seconds))});
  Terms.push_back({Part::Overhead, "launch and wait", Subject.Times.Time.Overhead,
                   "with the toolchain '" + Subject.Compiler.About.Name + "'"});
  const costmodel::HostTime &Longest = Host.Longest;
  Terms.push_back({Part::Host, "arithmetic", Longest.Compute,
                   formatv("on {0} thread{1}, {2}vectorised", asCount(Longest.Threads),
                           Longest.Threads == 1 ? "" : "s", Longest.Vectorised ? "" : "not ")});
  if (Longest.Memory > 0)
    Terms.push_back(
        {Part::Host, "memory", Longest.Memory, "the slowest level; overlaps the arithmetic"});
  if (Longest.Start > 0)
    Terms.push_back({Part::Host, "starting threads", Longest.Start, "an empty parallel loop"});
  return Terms;
}

std::vector<std::string> advise(const Priced &Subject, double Host) {
  const result::Times &Time = Subject.Times.Time;
  const Launch &Plan = *Subject.longest().Plan;
  std::vector<std::string> Advice;
  if (std::string OnKernel = adviseOnKernel(Subject); !OnKernel.empty())
    Advice.push_back(std::move(OnKernel));
  // A kernel has these as findings.
  if (!Plan.AsWritten && Time.BoundBy != Limit::Launch)
    for (result::Finding &Finding : performanceFindings(Subject, /*SizesKnown=*/true))
      Advice.push_back(std::move(Finding.Message));
  if (!Plan.AsWritten && Time.Transfer > Time.Kernel + Time.Overhead &&
      Host > Time.Kernel + Time.Overhead)
    Advice.insert(
        Advice.begin(),
        formatv("the copies are {0} of the time: keep the data on the device between loops",
                asShare(Time.Transfer / Time.Total)));
  return Advice;
}

} // namespace offload::advice
