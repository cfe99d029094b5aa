//===- Reference.cpp - Host code that repeats a kernel to check it --------===//

#include "analyzer/residency/rules/Reference.h"
#include "analyzer/ir/Dialects.h"
#include "analyzer/residency/Survey.h"

namespace offload::residency {

namespace {

/// Fewer operations than this say nothing of what a loop computes.
constexpr size_t FewestOperations = 3;
/// A reference may spell a constant factor or a boundary another way.
constexpr double CommonShare = 0.75;

/// Whether both update the same object from a common input.
bool updatesAlike(const TimelineQuery &Query, const Event &OnHost, const Event &Kernel) {
  auto IsCommonInput = [&](const Event *Input) {
    return Input->Kernel == Kernel.Kernel && Input->Read && Input->Target != Kernel.Target &&
           !Input->OnlyScalars &&
           llvm::any_of(Query.Events.of(Input->Target), [&](const Event &Other) {
             return Other.is(EventKind::Use, Side::Host) && Other.Read &&
                    &Other.node() == &OnHost.node();
           });
  };
  return OnHost.Written && Kernel.Read && Kernel.Written &&
         llvm::any_of(Query.all(EventKind::Use, Side::Device), IsCommonInput);
}

struct Computation {
  std::vector<std::pair<ir::Op, llvm::StringRef>> Operations; ///< On data, sorted.
  bool WritesArray = false;
};

Computation computationOf(const ir::Node &Subject) {
  Computation Found;
  for (const ir::Block *Body : ir::children(Subject))
    ir::walk(*Body, [&](ir::Path At) {
      if (const auto *Step = At.back()->as<ir::Work>();
          Step && Step->Opcode != ir::Op::Convert && Step->Result.mentions(Symbol::Role::Array))
        Found.Operations.emplace_back(Step->Opcode, ir::preciseFormOf(Step->Function));
      if (const auto *Touch = At.back()->as<ir::Access>())
        Found.WritesArray |= Touch->Write && !Touch->Scalar;
      return true;
    });
  llvm::sort(Found.Operations);
  return Found;
}

/// The largest loop without a kernel around the first read of \p OnHost. If that read only copies
/// the array, the loop around the first read of the copy.
const ir::Node *loopAround(const TimelineQuery &Query, const Event &OnHost) {
  const NodeSet Launching = nodesLeadingTo(Query.Tree.Body, isKernel);
  const ir::Node *Found = nullptr;
  const ir::Object *Copy = nullptr;
  ir::walk(Query.Tree.Body, [&](ir::Path At) {
    const auto *Touch = At.back()->as<ir::Access>();
    const bool IsFirst = Touch && At.back()->Where == OnHost.Read;
    if (IsFirst && Touch->Bulk && Touch->Write)
      Copy = Touch->At.Target;
    else if ((IsFirst && Touch->At.Target == OnHost.Target) ||
             (Touch && !Touch->Write && Touch->At.Target == Copy))
      for (const ir::Node *Around : At)
        if (!Found && Around->as<ir::Loop>() && !Launching.contains(Around))
          Found = Around;
    return !Found && !isKernel(*At.back());
  });
  return Found;
}

/// Whether the host fills an array by most of the arithmetic of a kernel that reads the same
/// object.
bool computesAlike(const TimelineQuery &Query, const Event &OnHost) {
  const ir::Node *Loop = loopAround(Query, OnHost);
  const Computation Host = Loop ? computationOf(*Loop) : Computation();
  NodeSet Seen;
  return Host.WritesArray && llvm::any_of(Query.Events.of(OnHost.Target), [&](const Event &Use) {
           if (!Use.Kernel || !Use.Read || !Seen.insert(Use.Kernel).second)
             return false;
           const Computation Device = computationOf(*Use.Kernel);
           decltype(Device.Operations) Common;
           std::ranges::set_intersection(Host.Operations, Device.Operations,
                                         std::back_inserter(Common));
           return Common.size() >= FewestOperations &&
                  static_cast<double>(Common.size()) >=
                      CommonShare * static_cast<double>(Device.Operations.size());
         });
}

} // namespace

bool isReferenceFor(const TimelineQuery &Query, const Event &OnHost, const Event &Kernel) {
  const bool ResultsReturn =
      llvm::any_of(Query.all(EventKind::Receive, Side::Host), [&](const Event *Download) {
        return Download->Time > Kernel.Time && Download->Target != Kernel.Target;
      });
  return OnHost.Read && !OnHost.OnlyScalars && ResultsReturn &&
         (updatesAlike(Query, OnHost, Kernel) ||
          (OnHost.Time > Kernel.Time && computesAlike(Query, OnHost)));
}

} // namespace offload::residency
