//===- Values.h - The instructions that compute expressions ---------------===//

#pragma once

#include "analyzer/advice/timing/Code.h"
#include "analyzer/advice/timing/Operations.h"

namespace offload::advice {

/// Numbers values as a compiler does, and appends to a Code the instructions for the new ones.
class Values {
public:
  using Inputs = llvm::SmallVector<unsigned, 3>;

  Values(Code &Out, LoopMask Nest, bool IsKernel) : Out(Out), Nest(Nest), IsKernel(IsKernel) {}

  /// The scope that the next instruction is met in.
  unsigned Current = 0;
  unsigned open(Scope Made);
  void close() { Current = Out.Scopes[Current].Parent; }
  void carry(unsigned Loop, costmodel::Recurrence Handed);

  /// Where something that changes only with \p Loops is done: outside the other loops of its
  /// thread.
  unsigned scopeFor(LoopMask Loops) const;
  unsigned emit(MachineOperation MachineOperation, unsigned Scope, LoopMask Loops, Inputs From);

  void define(const Expr &Value, unsigned Instruction);
  bool isKnown(const Expr &Value) const { return Known.contains(Value); }
  /// The tree simplifies the subscripts of the loads in a test or a place, but not those in a
  /// value. asLoaded() puts back the loads that were noted, so that both are seen to be the same.
  void noteLoad(const ir::Access &Load);
  Expr asLoaded(const Expr &Simplified) const;
  void addWork(const ir::Work &Step, const FactTable &Facts);
  /// Appends to \p Into what makes \p Value, unless that is free.
  void need(const Expr &Value, Inputs &Into);
  /// Likewise for the address \p Offset bytes into \p Array.
  void needAddress(unsigned Array, const Expr &Offset, Inputs &Into);

  /// Appends the test on data that the current scope waits for, since no load is started on a
  /// guess.
  void needGuard(Inputs &Into) const;

  /// Makes each product that only one sum uses a part of that sum.
  void fuseMultiplyAdds();
  /// Joins two integer sums, or two bit operations, into one instruction of three operands.
  void fuseIntegers();
  /// Makes two shifts of one value, and the operation that joins them, one instruction.
  void fuseRotations();
  /// Finds the values that differ only within an unrolled nest of up to \p MostTrips, and of which
  /// there are at most \p MostValues. The loops around that nest need not compute them again.
  void findReuse(double MostTrips, double MostValues);
  /// Finds the arithmetic on nothing but the counters of an unrolled nest of up to \p MostTrips,
  /// which a GPU's compiler does itself.
  void findFolded(double MostTrips);
  void findUniform();

private:
  LoopMask repeated() const;
  bool isCompileTimeConstant(const Expr &Divisor) const;
  std::vector<unsigned> countUses() const;
  Expr varyingPart(const Expr &Sum) const;
  void needReciprocal(const Expr &Divisor, Inputs &Into);
  std::optional<unsigned> compute(const Expr &Value);
  std::optional<unsigned> computePolynomial(const Expr &Value);
  std::optional<unsigned> computeDivision(const Expr &Value, Inputs From);

  Code &Out;
  LoopMask Nest;
  bool IsKernel;                                 ///< As the program wrote it.
  llvm::SmallVector<Integer, 4> RunTimeDivisors; ///< Constants of the tree, but not of the kernel.
  llvm::DenseMap<Expr, std::optional<unsigned>> Known;
  llvm::DenseMap<Expr, Expr> Loads; ///< By their simplified forms.
  llvm::DenseMap<Expr, unsigned> Reciprocals;
  llvm::DenseMap<Expr, unsigned> ByVaryingPart; ///< A sum that has each.
  llvm::DenseMap<Expr, ir::Type> IndexTypes;
  std::map<std::pair<unsigned, Expr>, unsigned> Addresses;
};

} // namespace offload::advice
