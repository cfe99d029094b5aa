#include "costmodel/Workload.h"

#include "llvm/ADT/STLExtras.h"

namespace offload::costmodel {

double Workload::threads() const {
  double Product = 1;
  for (unsigned Index = 1; Index <= ParallelDepth; ++Index)
    Product *= Loops[Index].Trips;
  return Product;
}

bool Workload::usesFp64() const {
  return llvm::any_of(Instructions, [](const Instruction &Step) {
    return Step.Of == Number::F64 && isArithmetic(Step.Is) && Step.Count > 0;
  });
}

bool Workload::isWithin(unsigned Inner, unsigned Outer) const {
  while (Inner > Outer)
    Inner = Loops[Inner].Parent;
  return Inner == Outer;
}

bool Workload::isInnermost(unsigned Index) const {
  return Index + 1 == Loops.size() || Loops[Index + 1].Parent != Index;
}

} // namespace offload::costmodel
