//===- Algorithm.h - A call of an algorithm, as one loop ------------------===//
//
// An algorithm's model takes its arguments in order, then says what happens to
// one element. The same model serves iterators and ranges, with a policy or
// without, and libraries that follow the standard's signatures.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/models/stdlib/Sequence.h"

namespace offload::frontend::models::stdlib {

struct Execution {
  bool HasPolicy = false; ///< The first argument is one.
  llvm::StringRef Model;  ///< Empty if the elements are taken in order.
  bool OnDevice = false;
  bool TakesRanges = false; ///< A range may stand for two iterators.
  SequenceReader Read = readSequence;
  /// In place of Lowering::invoke, if arguments need more than that converts.
  Operand (*Invoke)(Lowering &, const Operand &, llvm::ArrayRef<Operand>) = nullptr;
};

/// The argument that is to be called, if it was given.
using Functor = std::optional<size_t>;

class Algorithm {
public:
  Algorithm(Call &Site, const Execution &Where);

  Call &Site;
  Lowering &Lowerer;

  // Each of these takes the next arguments.
  Sequence range();       ///< `first, last` or a range, which sets count().
  Sequence counted();     ///< `first, n`, likewise.
  Sequence secondRange(); ///< Its start alone, except in std::ranges.
  Sequence iterator();
  Operand operand();
  Functor functor();
  size_t requiredFunctor();
  size_t remaining() const { return End - Next; }
  bool nextIsIterator() const;

  llvm::StringRef name() const; ///< Unqualified.
  const ir::Value &count() const { return Count; }
  void setCount(ir::Value New) { Count = Lowerer.save(std::move(New)); }
  bool isParallel() const { return !Where.Model.empty(); }
  /// Gives up on the call unless \p Holds.
  void require(bool Holds) { Failed |= !Holds; }
  /// Whether all arguments were taken and understood. If not, nothing may be lowered.
  bool isFollowed() const { return !Failed && Next == End; }

  /// The region: \p Body for each index below count().
  void run(IndexedBuilder Body);
  Operand apply(size_t Function, llvm::ArrayRef<Operand> Arguments);
  /// Applies \p Function, or without one the operator \p Opcode.
  Operand combine(Functor Function, ir::Op Opcode, const Operand &Left, const Operand &Right);
  ir::Value holds(const Operand &Truth) {
    return Lowerer.convert(Lowerer.scalarOf(Truth), ir::BoolType);
  }

  /// A variable that starts as \p Start and outlives the region.
  Operand variable(clang::QualType Ty, const Operand &Start);
  Operand counter();
  void increment(const Operand &Counter);
  /// What the call returns.
  ir::Value result(const Operand &Returned);
  ir::Value position(const Sequence &Within, ir::Value Index);

private:
  Sequence read(const Operand &Iterator);

  Execution Where;
  size_t Next, End;
  ir::Value Count = ir::integer(0);
  llvm::SmallVector<size_t, 2> Functors;
  bool Failed = false;
};

using AlgorithmModel = ir::Value (*)(Algorithm &);
struct NamedAlgorithms {
  llvm::StringRef Names; ///< Space-separated.
  AlgorithmModel Lower;
};

llvm::ArrayRef<NamedAlgorithms> elementwiseAlgorithms();
llvm::ArrayRef<NamedAlgorithms> combiningAlgorithms();

/// The model of std::NAME, which must have one.
AlgorithmModel standardAlgorithm(llvm::StringRef Name);

/// Lowers \p Site by \p Lower, or as something unknown if its arguments cannot be followed.
Outcome lowerAlgorithm(Call &Site, const Execution &Where, AlgorithmModel Lower);

/// Folds `Each(index)` into \p Start with \p Function, or by adding.
ir::Value fold(Algorithm &Call, const Operand &Start, Functor Function,
               llvm::function_ref<Operand(const ir::Value &)> Item);

struct Scan {
  Sequence From, To;
  bool Inclusive = true;
  std::optional<Operand> Start;
  Functor Combine, Transform;
};
ir::Value scan(Algorithm &Call, const Scan &Parts);

/// sort and its kin, with any comparison still to be taken: each element of \p Moved may change.
ir::Value rearrange(Algorithm &Call, llvm::ArrayRef<Sequence> Moved);

} // namespace offload::frontend::models::stdlib
