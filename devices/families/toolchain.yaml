# What every toolchain starts from: nvcc's code, launched straight through the driver.
format: 1
kind: toolchain
name: toolchain
launch:
  source: convention
  group_size: 256
  most_groups: 2147483647
  spreads: false
  one_lane: false
  keeps_chunks: false
  sums_in_turns: false
overhead:
  source: reference
  launch: 0 us
  kernel: 0 us
  copy: 0 us
  lookup: 0 us
  pools_on_request: false
  reduction: 0 ns
  group_sum: 0 us
code:
  source: nvcc
  bandwidth_share: {value: 100 %, source: reference}
  loads_in_flight: {value: 4, source: calibration}
  unroll: 4
  unroll_limit: 400
  small_loop: 0
  thread_instructions: {value: 12, source: listing}
  sum_instructions: {value: 0, source: reference}
  base_registers: 12
  spilled_values: 50 %
  misaligned_group_loads: 0 B
  ignores_restrict: false
  loop_instructions: 3
  loop_entry_instructions: {value: 34, range: [32, 36], source: calibration}
sources:
  convention: {kind: estimated, reason: "one thread for each iteration, in groups of a common size"}
  reference: {kind: derived, devices: [native], reason: the GPUs' own figures were measured this way}
  calibration: {kind: measured, devices: [native], method: "calibrate-gpu on an H100 and an H200, nvcc 13.0 -O3"}
  listing: {kind: measured, devices: [native], method: "counted in the machine code of a copy, nvcc 13.0 -O3"}
  nvcc: {kind: estimated, reason: typical of nvcc's machine code}
