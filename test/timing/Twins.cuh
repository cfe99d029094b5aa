//===- Twins.cuh - What the programs that time-twins writes have in common ===//

#pragma once

#include "../../devices/calibration/Timing.cuh"

#include <type_traits>

/// Random data on both sides: floats between 0.5 and 1.5, or integers below a limit.
template <class T> struct Array {
  std::vector<T> Host;
  T *Device = nullptr;
  bool In, Out;

  Array(size_t Length, bool In, bool Out, unsigned Limit = ~0U) : Host(Length), In(In), Out(Out) {
    for (size_t At = 0; At < Length; ++At)
      Host[At] = std::is_integral_v<T> ? T(scramble(At) % Limit) : T(0.5 + scramble(At) * 0x1p-32);
    check(cudaMalloc(&Device, Length * sizeof(T)));
    copyIn();
  }
  ~Array() { cudaFree(Device); }

  void copyIn() {
    if (In)
      check(cudaMemcpy(Device, Host.data(), Host.size() * sizeof(T), cudaMemcpyHostToDevice));
  }
  void copyOut() {
    if (Out)
      check(cudaMemcpy(Host.data(), Device, Host.size() * sizeof(T), cudaMemcpyDeviceToHost));
  }
};

template <class T> __device__ T addOverWarp(T Value) {
  for (int Distance = 16; Distance > 0; Distance /= 2)
    Value += __shfl_down_sync(~0U, Value, Distance);
  return Value;
}

template <class T> __device__ void addOverGroup(T Value, T *Total) {
  __shared__ T OfWarp[8];
  Value = addOverWarp(Value);
  if (threadIdx.x % 32 == 0)
    OfWarp[threadIdx.x / 32] = Value;
  __syncthreads();
  if (threadIdx.x >= 32)
    return;
  Value = addOverWarp(threadIdx.x < 8 ? OfWarp[threadIdx.x] : T(0));
  if (threadIdx.x == 0)
    atomicAdd(Total, Value);
}

/// As many passes as fit a fifth of a second, within limits.
template <class Action> int passesFor(Action Run) {
  return std::clamp(int(0.2 / wallSeconds(Run, 1)), 3, 101);
}

/// Prints kernel_s, end_to_end_s and host_all_threads_s.
template <class Launch, class Outer, class Collapsed, class... Arrays>
void measure(Launch Twin, Outer OnOuter, Collapsed OnCollapsed, Arrays &...Data) {
  auto Whole = [&] {
    (Data.copyIn(), ...);
    Twin();
    (Data.copyOut(), ...);
  };
  Twin();
  const double Kernel = queuedSeconds(Twin, std::clamp(int(0.01 / awaitedSeconds(Twin)), 1, 100));
  const double EndToEnd = wallSeconds(Whole, passesFor(Whole));
  const double Host = std::min(wallSeconds(OnOuter, passesFor(OnOuter)),
                               wallSeconds(OnCollapsed, passesFor(OnCollapsed)));
  std::printf("%.3e\t%.3e\t%.3e\n", Kernel, EndToEnd, Host);
}
