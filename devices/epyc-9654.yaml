# 96 cores, twelve channels of DDR5-4800.
format: 1
kind: host
name: epyc-9654
title: AMD EPYC 9654
compute:
  threads: {value: 192, source: amd-cpus}
  scaling: {value: 96, source: amd-cpus}
  clock: {value: 3.55 GHz, range: [2.4 GHz, 3.7 GHz], source: amd-cpus}
  window: {value: 320, source: core}
  start_threads: {value: 12 us, source: core}
l1:
  capacity: {value: 32 KiB, source: core}
l2:
  capacity: {value: 1 MiB, source: core}
  bandwidth: {value: 32 B/cycle, source: core}
l3:
  capacity: {value: 384 MiB, source: amd-cpus}
  bandwidth: {value: 24 B/cycle, source: core}
memory:
  bandwidth: {value: 380 GB/s, range: [375 GB/s, 390 GB/s], source: sibling}
  core_bandwidth: {value: 35 GB/s, source: core}
  peak_bandwidth: {value: 460.8 GB/s, source: amd-cpus}
latency:
  f32.add: {value: 3 cycles, source: core}
  f64.add: {value: 3 cycles, source: core}
sources:
  amd-cpus: {kind: datasheet, url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/amd-cpus.csv"}
  core: {kind: estimated, reason: "typical of this core, and not measured"}
  sibling: {kind: estimated, reason: "half the triad of a two-socket relative, https://github.com/MicrosoftDocs/azure-docs/blob/main/articles/virtual-machines/hbv4-performance.md"}
