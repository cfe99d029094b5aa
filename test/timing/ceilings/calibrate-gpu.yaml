format: 1
kind: gpu
name: "h100-measured"
title: "NVIDIA H100 80GB HBM3"
memory:
  source: calibration
  capacity: 85.02 GB
  bandwidth: 3165 GB/s
  copy_share: 0.958
  latency: 346 ns
  scattered_read: 99.41 B
  scattered_write: 234.2 B
compute:
  source: calibration
  units: 132
  clock: 1980 MHz
  simd_width: 32
  threads_per_unit: 2048
  groups_per_unit: 32
  fp32: 64.59 TFLOP/s
  fp64: 33.01 TFLOP/s
  integer_share: 0.513
  overlap: 2
l2:
  source: calibration
  capacity: 50 MiB
  latency: 276.3 cycles
  read: 27.87 B/cycle
  write: 15.72 B/cycle
  read_request: 56.22 B
  write_request: 64.58 B
l1:
  source: calibration
  latency: 33.02 cycles
  store: 2.002 cycles
launch:
  source: calibration
  queued: 1.634 us
  synchronised: 9.521 us
group:
  source: calibration
  memory: 228 KiB
  barrier: 28.67 cycles
  dispatch: 0.604 ns
  turnaround: 316.6 ns
atomics:
  source: calibration
  integer: 0.7314 ns
  float: 1.755 ns
  spread:
    value: 0.0114 ns
    by_size:
      128 B: 0.223 ns
      512 B: 0.191 ns
      2048 B: 0.153 ns
      8192 B: 0.0513 ns
      32768 B: 0.0148 ns
      131072 B: 0.0144 ns
      524288 B: 0.0125 ns
      2097152 B: 0.0116 ns
      8388608 B: 0.0115 ns
link:
  source: calibration
  shares_memory: false
  latency: 8.554 us
  to_device_pageable:
    value: 5.8 GB/s
    by_size:
      1 KiB: 7.639 us
      4 KiB: 8.028 us
      16 KiB: 10.15 us
      64 KiB: 18.96 us
      256 KiB: 36.7 us
      1024 KiB: 119 us
      4096 KiB: 508.1 us
      16384 KiB: 3003 us
      65536 KiB: 1.186e+04 us
      262144 KiB: 4.774e+04 us
  to_host_pageable:
    value: 9.19 GB/s
    by_size:
      1 KiB: 9.12 us
      4 KiB: 9.453 us
      16 KiB: 11.73 us
      64 KiB: 21.52 us
      256 KiB: 48.12 us
      1024 KiB: 162.3 us
      4096 KiB: 518.6 us
      16384 KiB: 1884 us
      65536 KiB: 7551 us
      262144 KiB: 2.874e+04 us
  to_device_pinned:
    value: 41.7 GB/s
    by_size:
      1 KiB: 8.32 us
      4 KiB: 8.831 us
      16 KiB: 10.87 us
      64 KiB: 11.25 us
      256 KiB: 15.88 us
      1024 KiB: 34.53 us
      4096 KiB: 108.8 us
      16384 KiB: 405.7 us
      65536 KiB: 1616 us
      262144 KiB: 6774 us
  to_host_pinned:
    value: 47.2 GB/s
    by_size:
      1 KiB: 8.054 us
      4 KiB: 8.132 us
      16 KiB: 8.456 us
      64 KiB: 9.421 us
      256 KiB: 13.1 us
      1024 KiB: 30.19 us
      4096 KiB: 97.71 us
      16384 KiB: 368.3 us
      65536 KiB: 1388 us
      262144 KiB: 5534 us
  migration: 7.174 GB/s
  migration_latency: 247.8 us
latency.f32.multiply: {value: 4.2 cycles, source: calibration}
cost.f32.divide: {value: 16.4, source: calibration}
latency.f32.divide: {value: 59 cycles, source: calibration}
cost.f32.reciprocal: {value: 12, source: calibration}
latency.f32.reciprocal: {value: 79 cycles, source: calibration}
cost.f32.sqrt: {value: 11.4, source: calibration}
latency.f32.sqrt: {value: 58 cycles, source: calibration}
cost.f32.rsqrt: {value: 6.97, source: calibration}
latency.f32.rsqrt: {value: 41 cycles, source: calibration}
cost.f32.exp: {value: 9.51, source: calibration}
latency.f32.exp: {value: 47 cycles, source: calibration}
cost.f32.log: {value: 28.7, source: calibration}
latency.f32.log: {value: 93 cycles, source: calibration}
cost.f32.sin: {value: 26.1, source: calibration}
latency.f32.sin: {value: 100 cycles, source: calibration}
cost.f32.tanh: {value: 18.4, source: calibration}
latency.f32.tanh: {value: 65 cycles, source: calibration}
cost.f32.erf: {value: 26.7, source: calibration}
latency.f32.erf: {value: 71 cycles, source: calibration}
cost.f32.atan: {value: 19.7, source: calibration}
latency.f32.atan: {value: 78 cycles, source: calibration}
cost.f32.pow: {value: 83.6, source: calibration}
latency.f32.pow: {value: 258 cycles, source: calibration}
latency.f64.multiply: {value: 8.14 cycles, source: calibration}
cost.f64.divide: {value: 13.7, source: calibration}
latency.f64.divide: {value: 124 cycles, source: calibration}
cost.f64.reciprocal: {value: 8.03, source: calibration}
latency.f64.reciprocal: {value: 72 cycles, source: calibration}
cost.f64.sqrt: {value: 13.7, source: calibration}
latency.f64.sqrt: {value: 92 cycles, source: calibration}
cost.f64.rsqrt: {value: 9.53, source: calibration}
latency.f64.rsqrt: {value: 67 cycles, source: calibration}
cost.f64.exp: {value: 19.3, source: calibration}
latency.f64.exp: {value: 151 cycles, source: calibration}
cost.f64.log: {value: 49.9, source: calibration}
latency.f64.log: {value: 289 cycles, source: calibration}
cost.f64.sin: {value: 29.7, source: calibration}
latency.f64.sin: {value: 231 cycles, source: calibration}
cost.f64.tanh: {value: 38.6, source: calibration}
latency.f64.tanh: {value: 289 cycles, source: calibration}
cost.f64.erf: {value: 56.6, source: calibration}
latency.f64.erf: {value: 385 cycles, source: calibration}
cost.f64.atan: {value: 34.9, source: calibration}
latency.f64.atan: {value: 276 cycles, source: calibration}
cost.f64.pow: {value: 129, source: calibration}
latency.f64.pow: {value: 840 cycles, source: calibration}
# code.loads_in_flight with 1, 2 and 4 loads a trip: 3.42, 3.05, 0.838
# code.loop_entry_instructions: 35.7
sources:
  calibration: {kind: measured, date: 2026-12-25, method: calibrate-gpu}
