# 64 cores, eight channels of DDR4-3200.
format: 1
kind: host
name: epyc-7763
title: AMD EPYC 7763
compute:
  threads: {value: 128, source: amd-cpus}
  scaling: {value: 52, source: all-cores}
  clock: {value: 3.0 GHz, range: [2.45 GHz, 3.5 GHz], source: turbo}
  window: {value: 256, source: core}
  start_threads: {value: 10 us, source: core}
l1:
  capacity: {value: 32 KiB, source: core}
l2:
  capacity: {value: 512 KiB, source: core}
  bandwidth: {value: 32 B/cycle, source: core}
l3:
  capacity: {value: 256 MiB, source: amd-cpus}
  bandwidth: {value: 24 B/cycle, source: core}
memory:
  bandwidth: {value: 170 GB/s, range: [165 GB/s, 175 GB/s], source: sibling}
  core_bandwidth: {value: 30 GB/s, source: core}
  peak_bandwidth: {value: 204.8 GB/s, source: amd-cpus}
latency:
  f32.add: {value: 3 cycles, source: core}
  f64.add: {value: 3 cycles, source: core}
sources:
  amd-cpus: {kind: datasheet, url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/amd-cpus.csv"}
  all-cores: {kind: estimated, reason: "every core at the base clock, against one core at the clock above"}
  turbo: {kind: estimated, reason: "between the base clock and the top one"}
  core: {kind: estimated, reason: "typical of this core, and not measured"}
  sibling: {kind: estimated, reason: "half the triad of a two-socket 7V73X, https://docs.azure.cn/en-us/virtual-machines/hbv3-performance"}
