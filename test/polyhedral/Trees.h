//===- Trees.h - Writing effect trees by hand and by dice -----------------===//

#pragma once

#include "analyzer/ir/Walk.h"

#include "llvm/ADT/Sequence.h"

#include <random>

namespace offload::test {

Expr size(const std::string &Name);
Bindings bound(std::initializer_list<std::pair<Expr, int64_t>> Values);

/// The same numbers on every platform, which the standard distributions are not.
class Dice {
public:
  explicit Dice(uint64_t Seed) : Engine(Seed) {}
  int64_t between(int64_t Least, int64_t Most) { return Least + Engine() % (Most - Least + 1); }
  bool oneIn(int64_t Odds) { return between(1, Odds) == 1; }
  template <class T> T among(std::initializer_list<T> Choices) {
    return Choices.begin()[between(0, Choices.size() - 1)];
  }

private:
  std::mt19937_64 Engine;
};

/// The first \p Usual seeds, or those of OFFLOAD_TEST_SEEDS=FIRST:COUNT.
llvm::iota_range<unsigned> seeds(unsigned Usual);

class TreeBuilder {
public:
  /// Of doubles, behind a parameter.
  const ir::Object &array(const std::string &Name);
  void loop(const Expr &Begin, const Expr &End, llvm::function_ref<void(Expr)> Body,
            bool Descending = false);
  void branch(const Expr &Condition, llvm::function_ref<void()> Then,
              llvm::function_ref<void()> Else = nullptr);
  void read(const ir::Object &Target, const Expr &Index, const Expr &Count = 1);
  void write(const ir::Object &Target, const Expr &Index, const Expr &Count = 1);
  void flop();
  /// An integer of an array that nothing writes, without the access.
  Expr data(const Expr &Index);

  ir::EffectTree Tree;

private:
  void access(const ir::Object &Target, const Expr &Index, const Expr &Count, bool Write);
  ir::Block collect(llvm::function_ref<void()> Body);

  ir::Block *Current = &Tree.Body;
  unsigned Depth = 0;
  uint64_t Loops = 0;
};

std::string print(const ir::Block &Nodes, unsigned Indent = 0);

} // namespace offload::test
