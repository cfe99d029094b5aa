# 4 cores, two channels of DDR4-3200.
format: 1
kind: host
name: i7-1165g7
title: Intel Core i7-1165G7
compute:
  threads: {value: 8, source: ark}
  scaling: {value: 3.2, source: all-cores}
  clock: {value: 3.5 GHz, range: [2.8 GHz, 4.7 GHz], source: turbo}
  loads: {value: 2, source: core}
  window: {value: 352, source: core}
  start_threads: {value: 2 us, source: core}
l2:
  capacity: {value: 1280 KiB, source: core}
l3:
  capacity: {value: 12 MiB, source: ark}
memory:
  bandwidth: {value: 41 GB/s, source: streaming}
  core_bandwidth: {value: 20 GB/s, source: core}
  peak_bandwidth: {value: 51.2 GB/s, source: ark}
latency:
  f32.add: {value: 4 cycles, source: core}
  f64.add: {value: 4 cycles, source: core}
sources:
  ark: {kind: datasheet, url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/intel-cpus.csv"}
  all-cores: {kind: estimated, reason: "every core at the base clock, against one core at the clock above"}
  turbo: {kind: estimated, reason: "between the base clock and the top one"}
  core: {kind: estimated, reason: "typical of this core, and not measured"}
  streaming: {kind: estimated, reason: "four fifths of the peak"}
