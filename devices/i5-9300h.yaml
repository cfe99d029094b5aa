# 4 cores, two channels of DDR4-2666.
format: 1
kind: host
name: i5-9300h
title: Intel Core i5-9300H
compute:
  threads: {value: 8, source: ark}
  scaling: {value: 3.2, source: all-cores}
  clock: {value: 3.0 GHz, range: [2.4 GHz, 4.1 GHz], source: turbo}
  issue_width: {value: 4, source: core}
  loads: {value: 2, source: core}
  stores: {value: 1, source: core}
  window: {value: 224, source: core}
  start_threads: {value: 2 us, source: core}
l1:
  capacity: {value: 32 KiB, source: core}
l2:
  capacity: {value: 256 KiB, source: core}
  bandwidth: {value: 30 B/cycle, source: core}
l3:
  capacity: {value: 8 MiB, source: ark}
memory:
  bandwidth: {value: 28 GB/s, source: streaming}
  core_bandwidth: {value: 18 GB/s, source: core}
  peak_bandwidth: {value: 41.8 GB/s, source: ark}
latency:
  f32.add: {value: 4 cycles, source: core}
  f64.add: {value: 4 cycles, source: core}
sources:
  ark: {kind: datasheet, url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/intel-cpus.csv"}
  all-cores: {kind: estimated, reason: "every core at the base clock, against one core at the clock above"}
  turbo: {kind: estimated, reason: "between the base clock and the top one"}
  core: {kind: estimated, reason: "typical of this core, and not measured"}
  streaming: {kind: estimated, reason: "two thirds of the peak; its GPU reaches 26 GB/s"}
