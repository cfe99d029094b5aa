# What every host starts from: a core of Intel's Emerald Rapids, with GCC 13 and glibc's maths.
format: 1
kind: host
name: host
compute:
  source: core
  vector: {value: 32 B, source: timing}
  library_vector: 0 B
  float_pipes: {value: 2, source: timing}
  issue_width: 5
  loads: 3
  stores: 2
  window: 200
  unroll_limit: 200
  loop_instructions: 2
  branch_miss: 15 cycles
  atomic: 20 cycles
  start_threads: {value: 4.8 us, source: timing}
l1:
  source: core
  line: 64 B
  capacity: 48 KiB
  latency: 5 cycles
l2:
  bandwidth: {value: 25 B/cycle, source: calibration}
l3:
  bandwidth: {value: 9 B/cycle, range: [9 B/cycle, 14 B/cycle], source: timing}
memory:
  page: {value: 4 KiB, source: core}
  pages: {value: 2048, source: core}
  page_miss: {value: 15 cycles, source: calibration}
  core_bandwidth: {value: 14 GB/s, range: [9.2 GB/s, 14.1 GB/s], source: timing}
  latency: {value: 250 ns, source: runtime}
  misses_in_flight: {value: 12.5, source: runtime}
  first_touch: {value: 13 GB/s, source: runtime}
  core_first_touch: {value: 2.5 GB/s, source: runtime}
  returned_block: {value: 32 MiB, source: glibc}
  pinning: {value: 2.0 GB/s, source: runtime}
staging:
  to_device:
    value: 6.34 GB/s
    source: copies
    by_size: {4 B: 6.249 us, 1 KiB: 7.337 us, 4 KiB: 7.648 us, 16 KiB: 9.409 us,
              64 KiB: 18.82 us, 128 KiB: 20.98 us, 256 KiB: 32.63 us, 512 KiB: 54.62 us,
              1 MiB: 99.77 us, 2 MiB: 184.5 us, 4 MiB: 370.8 us, 8 MiB: 730.2 us,
              16 MiB: 1397 us, 32 MiB: 4306 us, 64 MiB: 10400 us, 256 MiB: 41940 us,
              1 GiB: 169300 us}
  to_host:
    value: 12.54 GB/s
    source: copies
    by_size: {4 B: 7.493 us, 1 KiB: 7.762 us, 4 KiB: 8.187 us, 16 KiB: 9.661 us,
              64 KiB: 17.12 us, 128 KiB: 23.6 us, 256 KiB: 39.67 us, 512 KiB: 72.81 us,
              1 MiB: 133 us, 2 MiB: 225.6 us, 4 MiB: 397.9 us, 8 MiB: 731.6 us,
              16 MiB: 1390 us, 32 MiB: 2736 us, 64 MiB: 5408 us, 256 MiB: 21360 us,
              1 GiB: 85620 us}
cost:
  source: core
  i32: {add: 0.2 cycles, multiply: 1 cycle, logic: 0.3 cycles, convert: 1 cycle, divide: 6 cycles,
        divide_by_invariant: 6 cycles}
  i64: {add: 0.2 cycles, multiply: 1 cycle, logic: 0.3 cycles, convert: 1 cycle, divide: 10 cycles,
        divide_by_invariant: 10 cycles}
  f32: {source: timing, add: 0.5 cycles, multiply: 0.5 cycles,
        sqrt: 2.9 cycles, exp: 9 cycles, log: 9.9 cycles, sin: 10.8 cycles,
        erf: 21.7 cycles, pow: 16.9 cycles}
  f64: {source: timing, add: 0.5 cycles, multiply: 0.5 cycles,
        sqrt: 5.9 cycles, exp: 15.9 cycles, log: 15.3 cycles,
        sin: 18.5 cycles, erf: 20.9 cycles, pow: 37.1 cycles}
cost.f32: {source: calibration, divide: 3 cycles, reciprocal: 3 cycles,
           rsqrt: 5.7 cycles, tanh: 38 cycles, atan: 18 cycles,
           logic: {value: 0.5 cycles, source: core}, convert: {value: 1 cycle, source: core}}
cost.f64: {source: calibration, divide: 4 cycles, reciprocal: 4 cycles,
           rsqrt: 10 cycles, tanh: 36 cycles, atan: 18 cycles,
           logic: {value: 0.5 cycles, source: core}, convert: {value: 1 cycle, source: core}}
latency:
  source: core
  i32: {add: 1 cycle, multiply: 3 cycles, logic: 1 cycle, convert: 6 cycles, divide: 12 cycles,
        divide_by_invariant: 12 cycles}
  i64: {add: 1 cycle, multiply: 3 cycles, logic: 1 cycle, convert: 6 cycles, divide: 16 cycles,
        divide_by_invariant: 16 cycles}
  f32: {add: 2 cycles, multiply: {value: 4 cycles, source: timing}, logic: 4 cycles, convert: 5 cycles}
  f64: {add: 2 cycles, multiply: {value: 4 cycles, source: timing}, logic: 4 cycles, convert: 5 cycles}
latency.f32: {source: calibration, divide: 11 cycles, reciprocal: 11 cycles, sqrt: 13 cycles,
              rsqrt: 22 cycles, exp: 34 cycles, log: 35 cycles, sin: 46 cycles, tanh: 144 cycles,
              erf: 122 cycles, atan: 78 cycles, pow: 61 cycles}
latency.f64: {source: calibration, divide: 14 cycles, reciprocal: 14 cycles, sqrt: 19 cycles,
              rsqrt: 33 cycles, exp: 37 cycles, log: 44 cycles, sin: 54 cycles, tanh: 126 cycles,
              erf: 103 cycles, atan: 75 cycles, pow: 94 cycles}
model:
  error: {value: 40 %, source: checked}
sources:
  timing:
    kind: measured
    devices: [timing-host]
    method: microbenchmarks on timing-host (the host rows of test/timing/ceilings/h100-sxm.tsv)
  calibration: {kind: measured, devices: [timing-host], method: the microbenchmarks of `calibrate` on timing-host}
  copies:
    kind: measured
    devices: [timing-host]
    method: cudaMemcpy between timing-host and an H100 (the transfer rows of test/timing/ceilings/h100-sxm.tsv)
  runtime: {kind: measured, devices: [timing-host], method: calibrate-runtime on timing-host (test/timing/ceilings/runtime.tsv)}
  glibc: {kind: datasheet, title: "mallopt(3): the upper limit of M_MMAP_THRESHOLD"}
  core: {kind: estimated, reason: "typical of a recent x86 core, and not measured"}
  checked: {kind: derived, devices: [timing-host], method: two thirds of the kernels of test/timing lie within it}
