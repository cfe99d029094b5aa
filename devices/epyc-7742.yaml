# 64 cores, eight channels of DDR4-3200.
format: 1
kind: host
name: epyc-7742
title: AMD EPYC 7742 (Rome)
extends: epyc-7763
compute:
  threads: {value: 128, source: amd-cpus}
  scaling: {value: 51, source: all-cores}
  clock: {value: 2.8 GHz, source: turbo}
  window: {value: 224, source: core}
  loads: {value: 2, source: core}
  stores: {value: 1, source: core}
l3:
  capacity: {value: 256 MiB, source: amd-cpus}
memory:
  bandwidth: {value: 160 GB/s, source: share}
  core_bandwidth: {value: 22 GB/s, source: core}
  peak_bandwidth: {value: 204.8 GB/s, source: amd-cpus}
sources:
  amd-cpus: {kind: datasheet, url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/amd-cpus.csv"}
  all-cores: {kind: estimated, reason: "every core at the base clock, against one core at the clock above"}
  turbo: {kind: estimated, reason: "between the base clock and the top one"}
  core: {kind: estimated, reason: "typical of this core, and not measured"}
  share: {kind: estimated, reason: "the share of the peak that a close relative attains"}
