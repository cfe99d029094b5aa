#include "costmodel/Chains.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace offload::costmodel {
namespace {

/// When each instruction of one body has its result.
class Schedule {
public:
  explicit Schedule(llvm::ArrayRef<unsigned> Body) : Body(Body) {}

  /// The latest of \p Inputs that are in the body and done, or \p Otherwise.
  double ready(llvm::ArrayRef<unsigned> Inputs, double Otherwise) const {
    for (const unsigned Input : Inputs) {
      const size_t Position = llvm::lower_bound(Body, Input) - Body.begin();
      if (Position < Done.size() && Body[Position] == Input)
        Otherwise = std::max(Otherwise, Done[Position]);
    }
    return Otherwise;
  }
  void finishNext(double Cycle) { Done.push_back(Cycle); }

private:
  llvm::ArrayRef<unsigned> Body;
  llvm::SmallVector<double, 32> Done;
};

} // namespace

Bodies bodiesOf(const Workload &Work) {
  Bodies Found(Work.Loops.size());
  for (const auto &[Index, Step] : llvm::enumerate(Work.Instructions))
    Found[Step.Loop].push_back(Index);
  return Found;
}

double longestChain(const Workload &Work, llvm::ArrayRef<unsigned> Body,
                    llvm::ArrayRef<double> Cycles) {
  Schedule Trip(Body);
  double Last = 0;
  double AfterBarrier = 0;
  double AfterBranch = 0;
  for (const unsigned Index : Body) {
    const Instruction &Step = Work.Instructions[Index];
    const double Earliest = Step.Opcode == Operation::Barrier ? Last : AfterBarrier;
    // Loads are started early, across branches; arithmetic is not.
    const double Start = Trip.ready(
        Step.Inputs, Step.Opcode == Operation::Load ? Earliest : std::max(Earliest, AfterBranch));
    const double End = (Step.After ? Trip.ready(*Step.After, Start) : Start) + Cycles[Index];
    Trip.finishNext(End);
    Last = std::max(Last, End);
    if (Step.Opcode == Operation::Barrier)
      AfterBarrier = End;
    if (hasSlowPath(Step.Opcode, Step.Ty))
      AfterBranch = End;
  }
  return Last;
}

double carriedChain(const Workload &Work, const Loop &Subject, llvm::ArrayRef<unsigned> Body,
                    llvm::ArrayRef<double> Cycles) {
  double Longest = 0;
  for (const Recurrence &Carried : Subject.Carried) {
    const llvm::ArrayRef<unsigned> FromHead(llvm::lower_bound(Body, Carried.Head), Body.end());
    const llvm::ArrayRef<unsigned> Between(FromHead.begin(),
                                           llvm::upper_bound(FromHead, Carried.Next));
    Schedule Trip(Between);
    for (const unsigned Index : Between) {
      const double Earliest = Index == Carried.Head ? 0 : -HUGE_VAL;
      Trip.finishNext(Trip.ready(Work.Instructions[Index].Inputs, Earliest) + Cycles[Index]);
    }
    Longest = Trip.ready(Carried.Next, Longest);
  }
  return Longest;
}

} // namespace offload::costmodel
