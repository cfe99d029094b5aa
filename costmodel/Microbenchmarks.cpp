#include "costmodel/Microbenchmarks.h"

#include <algorithm>
#include <atomic>
#include <barrier>
#include <bit>
#include <chrono>
#include <cmath>
#include <thread>

namespace offload::costmodel {
namespace {

constexpr int Passes = 7;

/// Makes the compiler take \p Value as used and changed, at no cost.
template <class T> void keep(T &Value) { asm volatile("" : "+r"(Value) : : "memory"); }

template <class Action> double bestSeconds(Action Run) {
  double Best = HUGE_VAL;
  for (int Pass = 0; Pass < Passes; ++Pass) {
    const auto Begin = std::chrono::steady_clock::now();
    Run();
    Best = std::min(
        Best, std::chrono::duration<double>(std::chrono::steady_clock::now() - Begin).count());
  }
  return Best;
}

/// Times \p Run on all threads at once. Each first fills \p Elements of its own, so that they lie
/// in the memory nearest to it.
template <class Action> double secondsOnThreads(unsigned Threads, size_t Elements, Action Run) {
  std::barrier Together(Threads);
  std::vector<double> Seconds(Threads);
  std::vector<std::thread> Team;
  for (double &Own : Seconds)
    Team.emplace_back([&] {
      std::vector<double> Data(Elements, 1.0);
      Own = bestSeconds([&] {
        Together.arrive_and_wait();
        Run(Data);
        Together.arrive_and_wait();
      });
    });
  for (std::thread &Item : Team)
    Item.join();
  return *std::ranges::max_element(Seconds);
}

template <class T, class Function> FunctionTime timeFunction(Operation Opcode, Function Apply) {
  constexpr int Elements = 1024;
  constexpr int Rounds = 64;
  std::vector<T> Owner(Elements);
  std::vector<T> Out(Elements);
  for (int Index = 0; Index < Elements; ++Index)
    Owner[Index] = T(0.5) + (T(2.5) * T(Index) / Elements);
  T *To = Out.data();
  auto Chain = [&](auto Step) {
    return bestSeconds([&] {
      T Value = Owner[0];
      for (int Round = 0; Round < Rounds * Elements; ++Round)
        Value = (Step(Value) * T(0.125)) + Owner[Round % Elements];
      *To = Value;
      keep(To);
    });
  };
  const double Independent = bestSeconds([&] {
    for (int Round = 0; Round < Rounds * Elements; ++Round) {
      To[Round % Elements] = Apply(Owner[Round % Elements]);
      keep(To);
    }
  });
  const double Dependent =
      std::max(Independent, Chain(Apply) - Chain([](T Value) { return Value; }));
  return {Opcode, sizeof(T) == sizeof(float) ? Number::F32 : Number::F64,
          Independent / (Rounds * Elements), Dependent / (Rounds * Elements)};
}

template <class T> void timeFunctions(std::vector<FunctionTime> &Into) {
  using enum Operation;
  Into.push_back(timeFunction<T>(Divide, [](T X) { return T(3) / X; }));
  Into.push_back(timeFunction<T>(Reciprocal, [](T X) { return T(1) / X; }));
  Into.push_back(timeFunction<T>(Sqrt, [](T X) { return std::sqrt(X); }));
  Into.push_back(timeFunction<T>(Rsqrt, [](T X) { return T(1) / std::sqrt(X); }));
  Into.push_back(timeFunction<T>(Exp, [](T X) { return std::exp(-X); }));
  Into.push_back(timeFunction<T>(Log, [](T X) { return std::log(X); }));
  Into.push_back(timeFunction<T>(Sin, [](T X) { return std::sin(X); }));
  Into.push_back(timeFunction<T>(Tanh, [](T X) { return std::tanh(X); }));
  Into.push_back(timeFunction<T>(Erf, [](T X) { return std::erf(X); }));
  Into.push_back(timeFunction<T>(Atan, [](T X) { return std::atan(X); }));
  Into.push_back(timeFunction<T>(Pow, [](T X) { return std::pow(X, T(0.7)); }));
}

} // namespace

double measureClock() {
  constexpr int Rounds = 1 << 20;
  constexpr int Additions = 16;
  return double{Rounds} * Additions / bestSeconds([] {
           uint64_t Sum = 0;
           uint64_t Step = 1;
           keep(Step); // Some cores add a small constant in no time at all.
           for (int Round = 0; Round < Rounds; ++Round)
             for (int Addition = 0; Addition < Additions; ++Addition)
               keep(Sum += Step);
         });
}

double measureArithmetic(unsigned Threads) {
  constexpr int Chains = 24;
  constexpr int Rounds = 1 << 22;
  const double Seconds = secondsOnThreads(Threads, Chains, [](std::vector<double> &Data) {
    std::array<double, Chains> Values{};
    std::ranges::copy(Data, Values.begin());
    for (int Round = 0; Round < Rounds; ++Round)
      for (double &Value : Values)
        Value = (Value * 0.75) + 0.5;
    std::ranges::copy(Values, Data.begin());
  });
  return double{Chains} * Rounds * Threads / Seconds;
}

double measureStream(unsigned Threads, size_t Bytes) {
  const size_t Rounds = std::max<size_t>(1, (size_t{1} << 27) / Bytes);
  const double Seconds =
      secondsOnThreads(Threads, Bytes / sizeof(double), [&](std::vector<double> &Data) {
        for (size_t Round = 0; Round < Rounds; ++Round) {
          for (double &Value : Data)
            Value += 1;
          double *First = Data.data();
          keep(First);
        }
      });
  return 2.0 * Bytes * Rounds * Threads / Seconds;
}

double measurePageMiss() {
  constexpr size_t Pages = 4096;
  constexpr size_t Stride = (4096 + 64) / sizeof(double); // The lines fall into all the sets.
  constexpr int Rounds = 64;
  const double Seconds = secondsOnThreads(1, Pages * Stride, [](std::vector<double> &Data) {
    for (int Round = 0; Round < Rounds; ++Round)
      for (size_t Page = 0; Page < Pages; ++Page) {
        auto Bits = std::bit_cast<uint64_t>(Data[Page * Stride]);
        keep(Bits);
      }
  });
  return Seconds / (Rounds * Pages);
}

double measureThreadStart(unsigned Threads) {
  constexpr unsigned Loops = 200;
  std::atomic<unsigned> Arrived = 0;
  // OpenMP runtimes spin between loops. Yielding keeps that short on a machine that is busy.
  const double Seconds = secondsOnThreads(Threads, 0, [&](std::vector<double> &) {
    for (unsigned Meeting = 0; Meeting < 2 * Loops; ++Meeting) {
      const unsigned All = (Arrived++ / Threads + 1) * Threads;
      while (Arrived < All)
        std::this_thread::yield();
    }
  });
  return Seconds / Loops;
}

std::vector<FunctionTime> measureFunctions() {
  std::vector<FunctionTime> Times;
  timeFunctions<float>(Times);
  timeFunctions<double>(Times);
  return Times;
}

} // namespace offload::costmodel
