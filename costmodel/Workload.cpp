#include "costmodel/Workload.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace offload::costmodel {

double Workload::threads() const {
  double Product = 1;
  for (unsigned Index = 1; Index <= ParallelDepth; ++Index)
    Product *= Loops[Index].Trips;
  return Product;
}

bool Workload::usesFp64() const {
  return llvm::any_of(Instructions, [](const Instruction &Step) {
    return Step.Ty == Number::F64 && Step.Count > 0 &&
           (isArithmetic(Step.Opcode) || Step.Opcode == Operation::Matrix);
  });
}

double Workload::bytesIn(Array::Space Where) const {
  double Sum = 0;
  for (const Array &Array : Arrays)
    Sum += Array.AddressSpace == Where ? Array.Bytes : 0;
  return Sum;
}

bool Workload::isWithin(unsigned Inner, unsigned Outer) const {
  while (Inner > Outer)
    Inner = Loops[Inner].Parent;
  return Inner == Outer;
}

double Workload::unrolledSize(unsigned Index) const {
  if (!Loops[Index].FixedTrips || Index <= ParallelDepth)
    return HUGE_VAL;
  double Size = 0;
  for (const Instruction &Step : Instructions)
    Size += Step.Loop == Index ? Step.Count : 0;
  for (unsigned Inner = Index + 1; Inner < Loops.size(); ++Inner)
    Size += Loops[Inner].Parent == Index ? unrolledSize(Inner) : 0;
  return Size * std::max(1.0, Loops[Index].Trips);
}

bool Workload::isInnermost(unsigned Index) const {
  return Index + 1 == Loops.size() || Loops[Index + 1].Parent != Index;
}

} // namespace offload::costmodel
