format: 1
kind: toolchain
name: clang
title: Clang's OpenMP offloading
default_for: [openmp]
launch:
  source: calibration
  group_size: 128
  most_groups: 3200
  spreads: true
  keeps_chunks: {value: true, source: rows}
overhead:
  source: calibration
  launch: {value: 22 us, range: [19 us, 26 us]}
  kernel: {value: 0.7 us, source: profile}
  group_sum: {value: 1 us, range: [1 us, 2.7 us], source: profile}
  copy: {value: 22 us, range: [18 us, 26 us]}
  lookup: {value: 1.5 us, source: mapping}
  pools_on_request: {value: true, source: mapping}
  reduction: {value: 40 ns, range: [20 ns, 120 ns]}
code:
  source: profile
  thread_instructions: {value: 82, range: [60, 110]}
  sum_instructions: 90
  loads_in_flight: {value: 16, source: rows}
  ignores_restrict: {value: true, source: rows}
sources:
  calibration:
    kind: measured
    method: calibrate-openmp on an H100 and an H200, Clang 16 and 19 with -O3
  mapping:
    kind: measured
    method: loops of use_device_ptr, and of maps with and without the pool, on an H100, Clang 19 with -O3
  rows:
    kind: measured
    method: calibrate-rows on an H100, Clang 19 with -O3 (test/timing/ceilings/clang-19-rows.tsv)
  profile:
    kind: measured
    method: calibrate-openmp under Nsight Compute on an H100, Clang 19 with -O3 (test/timing/ceilings/clang-19.tsv)
