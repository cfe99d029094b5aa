format: 1
kind: gpu
name: h100-calibrated
title: "NVIDIA H100 80GB HBM3"
memory:
  source: calibration
  capacity: 85.02 GB
  bandwidth: 3166 GB/s
  copy_share: 0.9577
  latency: 343.7 ns
  scattered_read: 99.45 B
  scattered_write: 233.4 B
compute:
  source: calibration
  units: 132
  clock: 1980 MHz
  simd_width: 32
  threads_per_unit: 2048
  groups_per_unit: 32
  fp32: 64.81 TFLOP/s
  fp64: 33.13 TFLOP/s
  integer_share: 0.5124
  overlap: 2
l2:
  source: calibration
  capacity: 50 MiB
  latency: 277.2 cycles
  read: 27.81 B/cycle
  write: 15.71 B/cycle
  read_request: 55.99 B
  write_request: 64.34 B
l1:
  source: calibration
  latency: 33.04 cycles
  store: 2.001 cycles
launch:
  source: calibration
  queued: 1.805 us
  synchronised: 10.05 us
group:
  source: calibration
  memory: 228 KiB
  barrier: 28.64 cycles
  dispatch: 0.6021 ns
  turnaround: 316.8 ns
atomics:
  source: calibration
  integer: 0.7324 ns
  float: 1.757 ns
  spread:
    value: 0.0114 ns
    by_size:
      128 B: 0.224 ns
      512 B: 0.191 ns
      2048 B: 0.153 ns
      8192 B: 0.0514 ns
      32768 B: 0.0148 ns
      131072 B: 0.0144 ns
      524288 B: 0.0125 ns
      2097152 B: 0.0116 ns
      8388608 B: 0.0115 ns
link:
  source: calibration
  shares_memory: false
  latency: 8.189 us
  to_device_pageable:
    value: 4.35 GB/s
    by_size:
      1 KiB: 7.884 us
      4 KiB: 8.377 us
      16 KiB: 10.44 us
      64 KiB: 20.64 us
      256 KiB: 35.56 us
      1024 KiB: 114.1 us
      4096 KiB: 477.7 us
      16384 KiB: 4122 us
      65536 KiB: 1.727e+04 us
      262144 KiB: 6.607e+04 us
  to_host_pageable:
    value: 9.32 GB/s
    by_size:
      1 KiB: 8.606 us
      4 KiB: 9.188 us
      16 KiB: 11.07 us
      64 KiB: 20.29 us
      256 KiB: 45.16 us
      1024 KiB: 145.8 us
      4096 KiB: 504.9 us
      16384 KiB: 1870 us
      65536 KiB: 7379 us
      262144 KiB: 2.881e+04 us
  to_device_pinned:
    value: 40 GB/s
    by_size:
      1 KiB: 8.373 us
      4 KiB: 9.079 us
      16 KiB: 11.15 us
      64 KiB: 11.1 us
      256 KiB: 16.06 us
      1024 KiB: 35.77 us
      4096 KiB: 115.2 us
      16384 KiB: 426 us
      65536 KiB: 1679 us
      262144 KiB: 6660 us
  to_host_pinned:
    value: 43.2 GB/s
    by_size:
      1 KiB: 7.684 us
      4 KiB: 7.727 us
      16 KiB: 7.97 us
      64 KiB: 8.947 us
      256 KiB: 12.56 us
      1024 KiB: 27.17 us
      4096 KiB: 87.1 us
      16384 KiB: 370.2 us
      65536 KiB: 1567 us
      262144 KiB: 6451 us
  migration: 7.472 GB/s
  migration_latency: 260.8 us
latency.f32.multiply: {value: 4.2 cycles, source: calibration}
cost.f32.divide: {value: 16.5, source: calibration}
latency.f32.divide: {value: 59 cycles, source: calibration}
cost.f32.reciprocal: {value: 12.1, source: calibration}
latency.f32.reciprocal: {value: 79 cycles, source: calibration}
cost.f32.sqrt: {value: 11.4, source: calibration}
latency.f32.sqrt: {value: 58 cycles, source: calibration}
cost.f32.rsqrt: {value: 7, source: calibration}
latency.f32.rsqrt: {value: 41 cycles, source: calibration}
cost.f32.exp: {value: 9.54, source: calibration}
latency.f32.exp: {value: 47 cycles, source: calibration}
cost.f32.log: {value: 28.8, source: calibration}
latency.f32.log: {value: 93 cycles, source: calibration}
cost.f32.sin: {value: 26.2, source: calibration}
latency.f32.sin: {value: 100 cycles, source: calibration}
cost.f32.tanh: {value: 18.4, source: calibration}
latency.f32.tanh: {value: 65 cycles, source: calibration}
cost.f32.erf: {value: 26.7, source: calibration}
latency.f32.erf: {value: 71 cycles, source: calibration}
cost.f32.atan: {value: 19.8, source: calibration}
latency.f32.atan: {value: 78 cycles, source: calibration}
cost.f32.pow: {value: 83.9, source: calibration}
latency.f32.pow: {value: 258 cycles, source: calibration}
latency.f64.multiply: {value: 8.16 cycles, source: calibration}
cost.f64.divide: {value: 13.8, source: calibration}
latency.f64.divide: {value: 124 cycles, source: calibration}
cost.f64.reciprocal: {value: 8.07, source: calibration}
latency.f64.reciprocal: {value: 72 cycles, source: calibration}
cost.f64.sqrt: {value: 13.7, source: calibration}
latency.f64.sqrt: {value: 92 cycles, source: calibration}
cost.f64.rsqrt: {value: 9.57, source: calibration}
latency.f64.rsqrt: {value: 68 cycles, source: calibration}
cost.f64.exp: {value: 19.3, source: calibration}
latency.f64.exp: {value: 151 cycles, source: calibration}
cost.f64.log: {value: 50.1, source: calibration}
latency.f64.log: {value: 289 cycles, source: calibration}
cost.f64.sin: {value: 29.8, source: calibration}
latency.f64.sin: {value: 231 cycles, source: calibration}
cost.f64.tanh: {value: 38.8, source: calibration}
latency.f64.tanh: {value: 289 cycles, source: calibration}
cost.f64.erf: {value: 56.8, source: calibration}
latency.f64.erf: {value: 385 cycles, source: calibration}
cost.f64.atan: {value: 35, source: calibration}
latency.f64.atan: {value: 277 cycles, source: calibration}
cost.f64.pow: {value: 130, source: calibration}
latency.f64.pow: {value: 840 cycles, source: calibration}
# code.loads_in_flight with 1, 2 and 4 loads a trip: 3.41, 3.04, 0.837
# code.loop_entry_instructions: 35.8
sources:
  calibration: {kind: measured, date: 2026-12-26, method: calibrate-gpu}
