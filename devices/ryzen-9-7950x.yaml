# 16 cores, two channels of DDR5-5200.
format: 1
kind: host
name: ryzen-9-7950x
title: AMD Ryzen 9 7950X
compute:
  threads: {value: 32, source: amd-cpus}
  scaling: {value: 14.4, source: all-cores}
  clock: {value: 5.0 GHz, range: [4.5 GHz, 5.7 GHz], source: turbo}
  window: {value: 320, source: core}
  start_threads: {value: 3 us, source: core}
l1:
  capacity: {value: 32 KiB, source: core}
l2:
  capacity: {value: 1 MiB, source: core}
  bandwidth: {value: 32 B/cycle, source: core}
l3:
  capacity: {value: 64 MiB, source: amd-cpus}
  bandwidth: {value: 24 B/cycle, source: core}
memory:
  bandwidth: {value: 67 GB/s, source: streaming}
  core_bandwidth: {value: 45 GB/s, source: core}
  peak_bandwidth: {value: 83.2 GB/s, source: unconfirmed}
latency:
  f32.add: {value: 3 cycles, source: core}
  f64.add: {value: 3 cycles, source: core}
sources:
  amd-cpus: {kind: datasheet, url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/amd-cpus.csv"}
  all-cores: {kind: estimated, reason: "every core at the base clock, against one core at the clock above"}
  turbo: {kind: estimated, reason: "between the base clock and the top one"}
  core: {kind: estimated, reason: "typical of this core, and not measured"}
  streaming: {kind: estimated, reason: "four fifths of the peak"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
