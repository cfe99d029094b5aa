//===- Lanes.h - The values of expressions for many threads at once -------===//
//
// A lane is one thread of a sample. Its counters have numbers, so its subscripts
// and conditions have too, unless they rest on data. Data is not known, but two
// loads of one place are known to be equal, and that is enough to tell a
// harmless repeated store from a race.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Bindings.h"

#include "llvm/ADT/Sequence.h"

#include <array>
#include <unordered_map>

namespace offload::residency {

struct LaneValue {
  /// From best to worst.
  enum class Known : uint8_t {
    Number,
    Identity, ///< Bits is a hash of how it was computed from data.
    Nothing,
  };

  int64_t Bits = 0;
  Known Kind = Known::Number;

  bool isNumber() const { return Kind == Known::Number; }
  bool isSameAs(const LaneValue &Other) const {
    return Kind != Known::Nothing && Kind == Other.Kind && Bits == Other.Bits;
  }
  bool differsFrom(const LaneValue &Other) const {
    return Kind != Known::Nothing && Other.Kind != Known::Nothing && !isSameAs(Other);
  }
};

/// A value for each lane, or one for all of them.
struct Column {
  llvm::SmallVector<LaneValue, 1> Values;

  bool isUniform() const { return Values.size() == 1; }
  const LaneValue &operator[](size_t Lane) const { return Values[isUniform() ? 0 : Lane]; }
};

/// The numbers that stand in for sizes that are not bound. What happens with both rests on neither.
enum class Scenario : uint8_t {
  Large,   ///< A few hundred, and not all the same.
  Small,   ///< All the same, and tiny.
  Stencil, ///< As small as leaves two neighbours inside a border.
};

class LaneEvaluator {
public:
  LaneEvaluator(const Bindings &Sizes, Scenario Guess) : Sizes(Sizes), Guess(Guess) {}

  /// The result is good until a loop that \p Value varies with begins another trip.
  const Column &operator()(const Expr &Value);
  /// Nothing unless all lanes have the same number.
  std::optional<int64_t> number(const Expr &Value);

  /// Forgets all that varies with the loop at \p Depth.
  void beginTrip(unsigned Depth);
  void bind(const Expr &Atom, Column Values);
  /// From now on, the lanes differ in the counters of \p Loops.
  void fork(size_t Count, LoopMask Loops);
  /// Gives the unbound sizes of \p Value the number \p Guessed in the large scenario.
  void guess(const Expr &Value, int64_t Guessed);
  /// Treats as sizes the unknowns in \p Value that the loops around may change, such as a global
  /// that an unseen function could write. False if there are none.
  bool guessChanging(const Expr &Value);

  bool hasGuessed() const { return Guessed; }
  uint64_t steps() const { return Steps; }

private:
  Column compute(const Expr &Value);
  Column computeSum(const Expr &Value);
  LaneValue computeSymbol(const Expr &Atom);
  LaneValue guessFor(const Symbol &Size) const;
  auto &memoOf(const Expr &Value) { return Memo[std::bit_width(Value.loops())]; }

  const Bindings &Sizes;
  const Scenario Guess;
  /// By the innermost loop that a value varies with, and then by its hash.
  std::array<std::unordered_map<uint64_t, Column>, 65> Memo;
  size_t Lanes = 1;
  LoopMask Forked = 0;
  uint64_t Steps = 0;
  int64_t Identities = 0;
  bool Guessed = false;
};

} // namespace offload::residency
