# What every GPU starts from. These figures were measured on NVIDIA's Hopper, so for any other
# device they are guesses, and `offload-estimate devices NAME` labels them so.
format: 1
kind: gpu
name: gpu
compute:
  source: hopper
  simd_width: 32
  threads_per_unit: 2048
  groups_per_unit: 32
  registers: 65536
  thread_registers: 255
  assumed_group: 0
  sinks_arithmetic: false
  issue_share: 1
  integer_share: 0.5
  issue_interval: 1 cycle
  square: {value: 75 %, range: [65 %, 100 %], source: kernels}
  overlap: {value: 2.5, range: [2.1, 2.8], source: concurrency}
matrix:
  source: kernels
  fp16: {value: 7.5, range: [6.7, 9.9]}
  fp64: 1
  latency: 27 cycles
memory:
  source: hopper
  copy_share: {value: 100 %, source: already-mixed}
  latency: 343 ns
  burst: 64 B
  scattered_read: 101 B
  scattered_write: 240 B
l2:
  source: hopper
  usable: 68 %
  latency: 277 cycles
  read: 29.1 B/cycle
  write: 15.3 B/cycle
  read_request: 55 B
  write_request: 61 B
  unit_write: {value: 32 B/cycle, source: kernels}
  parts: 1
l1:
  source: hopper
  capacity: 224 KiB
  bandwidth: 128 B/cycle
  lines_per_cycle: 3.2
  constant: {value: 1.8 cycles, source: runtime}
  store: {value: 2 cycles, source: calibration}
  latency: 32 cycles
  line: 128 B
  sector: 32 B
  bank: 4 B
group:
  source: hopper
  memory: 228 KiB
  bandwidth: 0 B/cycle
  barrier: {value: 29 cycles, source: calibration}
  broadcast: {value: 8 B, source: kernels}
  atomic: {value: 2 cycles, source: load-and-store}
  atomic_retry: {value: 3.4 cycles, range: [2.6 cycles, 4.0 cycles], source: kernels}
  dispatch: 0.602 ns
  turnaround: {value: 310 ns, range: [305 ns, 317 ns], source: calibration}
atomics:
  source: hopper
  integer: 0.733 ns
  float: 1.757 ns
  width: 32 B
  spread:
    value: 0.0114 ns
    source: calibration
    by_size: {128 B: 0.223 ns, 512 B: 0.191 ns, 2 KiB: 0.153 ns, 8 KiB: 0.0513 ns, 32 KiB: 0.0148 ns,
              512 KiB: 0.0125 ns, 8 MiB: 0.0115 ns}
launch:
  source: hopper
  queued: 1.8 us
  synchronised: 9.7 us
  submit: {value: 3.74 us, range: [3.74 us, 4.27 us], source: runtime}
allocation:
  source: hopper
  latency: 80 us
  rate: 2500 GB/s
link:
  source: hopper
  shares_memory: false
  latency: 7 us
  to_device_pinned: {value: 24 GB/s, source: pcie4}
  to_host_pinned: {value: 24 GB/s, source: pcie4}
  migration: {value: 7.8 GB/s, range: [6.8 GB/s, 8.9 GB/s], source: runtime}
  migration_back: {value: 57 %, source: runtime}
  prefetch_back: {value: 15.5 GB/s, source: runtime}
  migration_latency: {value: 95 us, source: calibration}
cost:
  source: hopper
  i32: {add: 1, multiply: 2, logic: 1, convert: 8, divide: 27, divide_by_invariant: 11.6}
  i64: {add: 2, multiply: 8, logic: 2, convert: 8, divide: 121,
        divide_by_invariant: {value: 121, source: subroutine}}
  f32: {add: 1, multiply: 1, logic: 1, convert: 2, divide: 16, reciprocal: 10.8, sqrt: 10.7,
        rsqrt: 7, exp: 8.4, log: 27.6, sin: 26.3, tanh: 18, erf: 27.2, atan: 19.6, pow: 80.6}
  f64: {add: 1, multiply: 1, logic: 1, convert: 8, divide: 12.3, reciprocal: 7.4, sqrt: 13.3,
        rsqrt: 9.1, exp: 18.2, log: 49, sin: 28.5, tanh: 36.9, erf: 54.4, atan: 33.6, pow: 120}
latency:
  source: hopper
  i32: {add: 4 cycles, multiply: 4 cycles, logic: 4 cycles, convert: 20 cycles, divide: 132 cycles,
        divide_by_invariant: 59 cycles}
  i64: {add: 8 cycles, multiply: 16 cycles, logic: 5.5 cycles, convert: 20 cycles,
        divide: 355 cycles, divide_by_invariant: {value: 355 cycles, source: subroutine}}
  f32: {add: 4.1 cycles, multiply: 4.1 cycles, logic: 4.1 cycles, convert: 4.1 cycles,
        divide: 59 cycles, reciprocal: 79 cycles, sqrt: 58 cycles, rsqrt: 41 cycles, exp: 43 cycles,
        log: 90 cycles, sin: 105 cycles, tanh: 65 cycles, erf: 72 cycles, atan: 78 cycles,
        pow: 264 cycles}
  f64: {add: 8.05 cycles, multiply: 8.05 cycles, logic: 8.05 cycles, convert: 19 cycles,
        divide: 124 cycles, reciprocal: 72 cycles, sqrt: 92 cycles, rsqrt: 67 cycles,
        exp: 151 cycles, log: 288 cycles, sin: 236 cycles, tanh: 288 cycles, erf: 387 cycles,
        atan: 277 cycles, pow: 750 cycles}
model:
  source: residuals
  error: {value: 30 %, source: untried}
  dram_spread: 2.0
  cache_spread: 2.7
  compute_spread: 2.7
  latency_spread: 2.7
sources:
  hopper:
    kind: measured
    devices: [h100-sxm, h200]
    method: microbenchmarks on an H100 SXM5 (test/timing/ceilings/h100-sxm.tsv)
  concurrency:
    kind: derived
    devices: [h100-sxm, h200]
    method: an H100's read bandwidth against the number of resident blocks (its concurrency rows)
  calibration: {kind: measured, devices: [h100-sxm, h200], method: calibrate-gpu on an H100 and an H200}
  runtime: {kind: measured, devices: [h100-sxm, h200], method: calibrate-runtime on an H100 (test/timing/ceilings/runtime.tsv)}
  residuals: {kind: derived, devices: [h100-sxm, h200], method: the errors on public CUDA programs (docs/accuracy-times.md)}
  kernels: {kind: measured, devices: [h100-sxm, h200], method: "the microbenchmarks that test/timing/README.md names in test/timing/kernels, on an H100"}
  load-and-store: {kind: estimated, reason: a load and a store of the bank}
  already-mixed: {kind: estimated, reason: a triad's bandwidth includes its writes already}
  subroutine: {kind: estimated, reason: "a 64-bit division is a call, from which nothing is hoisted"}
  pcie4: {kind: estimated, reason: three quarters of what PCIe 4.0 x16 can carry}
  untried: {kind: estimated, reason: twice what holds for the GPUs that the model was checked on}
