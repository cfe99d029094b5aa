# 72 cores. With 480 GB, the memory is a quarter slower.
format: 1
kind: host
name: grace
title: NVIDIA Grace (120 GB)
compute:
  threads: {value: 72, source: grace}
  scaling: {value: 72, source: grace}
  clock: {value: 3.3 GHz, source: grace}
  vector: {value: 16 B, source: grace}
  float_pipes: {value: 4, source: grace}
  issue_width: {value: 6, source: core}
  window: {value: 320, source: core}
  start_threads: {value: 6 us, source: core}
l1:
  capacity: {value: 64 KiB, source: core}
l2:
  capacity: {value: 1 MiB, source: core}
l3:
  capacity: {value: 114 MiB, source: grace}
  bandwidth: {value: 8 B/cycle, source: core}
memory:
  bandwidth: {value: 450 GB/s, range: [410 GB/s, 486 GB/s], source: grace}
  core_bandwidth: {value: 30 GB/s, source: core}
  peak_bandwidth: {value: 512 GB/s, source: grace}
sources:
  grace: {kind: datasheet, url: "https://github.com/NVIDIA/grace-cpu-benchmarking-guide/tree/6b4d5fb/src"}
  core: {kind: estimated, reason: "typical of this core, and not measured"}
