#include "costmodel/Registers.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace offload::costmodel {

static double wordsOf(const Instruction &Step) {
  constexpr double WordBytes = 4;
  if (Step.Opcode == Operation::Load)
    return std::ceil(Step.Touches.Bytes / WordBytes);
  if ((!isArithmetic(Step.Opcode) && Step.Opcode != Operation::Exchange) || Step.Uniform ||
      Step.Count == 0)
    return 0;
  return Step.Ty == Number::F64 || Step.Ty == Number::I64 ? 2 : 1;
}

double liveWords(const Workload &Work) {
  const size_t Count = Work.Instructions.size();
  std::vector<size_t> LoopEnd(Work.Loops.size());
  for (const auto &[Index, Step] : llvm::enumerate(Work.Instructions))
    for (unsigned Loop = Step.Loop; Loop > Work.ParallelDepth; Loop = Work.Loops[Loop].Parent)
      LoopEnd[Loop] = Index;

  std::vector<size_t> LastUse(Count);
  for (const auto &[Index, Step] : llvm::enumerate(Work.Instructions)) {
    LastUse[Index] = Index;
    for (const unsigned Input : Step.Inputs) {
      size_t Until = Index;
      for (unsigned Loop = Step.Loop;
           Loop > Work.ParallelDepth && !Work.isWithin(Work.Instructions[Input].Loop, Loop);
           Loop = Work.Loops[Loop].Parent)
        Until = std::max(Until, LoopEnd[Loop]);
      LastUse[Input] = std::max(LastUse[Input], Until);
    }
  }

  std::vector<double> Change(Count + 1);
  for (const auto &[Index, Step] : llvm::enumerate(Work.Instructions)) {
    Change[Index] += wordsOf(Step);
    Change[LastUse[Index]] -= wordsOf(Step);
  }
  double Live = 0, Most = 0;
  for (const double Words : Change)
    Most = std::max(Most, Live += Words);
  return Most + Work.RegisterArrayWords;
}

/// How often a thread runs \p Step; infinite unless all its loops can be unrolled.
static double copiesOf(const Workload &Work, const Instruction &Step) {
  double Copies = 1;
  for (unsigned Loop = Step.Loop; Loop > Work.ParallelDepth; Loop = Work.Loops[Loop].Parent)
    Copies *= Work.Loops[Loop].FixedTrips ? std::max(1.0, Work.Loops[Loop].Trips) : HUGE_VAL;
  return Copies;
}

double strandedWords(const Workload &Work) {
  double Loaded = 0, Stores = 0;
  for (const Instruction &Step : llvm::reverse(Work.Instructions)) {
    if (Step.Opcode == Operation::Barrier)
      break;
    if (!isAccess(Step.Opcode))
      continue;
    const double Copies = copiesOf(Work, Step);
    const bool IsLoad = Step.Opcode == Operation::Load;
    if (std::isinf(Copies) || (!IsLoad && (Loaded > 0 || !Step.When.IsTested)))
      break;
    if (!IsLoad)
      Stores += Copies;
    else if (Work.Arrays[Step.Touches.Array].AddressSpace == Array::Space::Group &&
             !Step.When.IsTested)
      Loaded += Copies * Step.DistinctShare * wordsOf(Step);
  }
  return Stores > 1 ? Loaded * (Stores - 1) / Stores : 0;
}

} // namespace offload::costmodel
