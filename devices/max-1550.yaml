# 1024 vector engines. The rates are twice those measured on one stack with 448 of its 512 engines on;
# the upper ends are the data sheet's.
format: 1
kind: gpu
name: max-1550
title: Intel Data Center GPU Max 1550 (both stacks)
extends: intel
pci_ids: ["8086:0bd5", "8086:0bd6", "8086:0bd4"]
compute:
  units: {value: 128, source: unconfirmed}
  clock: {value: 1600 MHz, source: unconfirmed}
  simd_width: {value: 32, source: occ-pvc}
  threads_per_unit: {value: 2048, source: threads}
  fp32: {value: 42 TFLOP/s, range: [42 TFLOP/s, 52.4 TFLOP/s], source: stacks}
  fp64: {value: 34 TFLOP/s, range: [22 TFLOP/s, 52 TFLOP/s], source: tiles}
memory:
  capacity: {value: 128 GiB, source: unconfirmed}
  bandwidth: {value: 2000 GB/s, source: stacks}
  peak_bandwidth: {value: 3276.8 GB/s, source: unconfirmed}
l2:
  capacity: {value: 408 MiB, source: unconfirmed}
  read: {value: 32 B/cycle, source: architecture}
  write: {value: 16 B/cycle, source: architecture}
l1:
  capacity: {value: 384 KiB, source: architecture}
  bandwidth: {value: 256 B/cycle, source: architecture}
group:
  memory: {value: 128 KiB, source: architecture}
  dispatch: {value: 0.6 ns, source: architecture}
link:
  to_device_pinned: {value: 54 GB/s, source: aurora}
  to_host_pinned: {value: 55 GB/s, source: aurora}
sources:
  occ-pvc: {kind: datasheet, url: "https://github.com/oneapi-src/oneAPI-samples/pull/1425.diff"}
  threads: {kind: derived, method: "8 vector engines of 8 threads in an Xe-core, 32 lanes each", url: "https://github.com/oneapi-src/oneAPI-samples/pull/1425.diff"}
  tiles: {kind: derived, method: "twice the 17 TFLOP/s of one stack", url: "https://github.com/argonne-lcf/user-guides/blob/020940a6/docs/aurora/node-performance-overview/node-performance-overview.md"}
  stacks: {kind: derived, method: "twice one stack", url: "https://github.com/argonne-lcf/user-guides/blob/7d04a3f9/docs/aurora/node-performance-overview/node-performance-overview.md"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  aurora: {kind: published, url: "https://github.com/argonne-lcf/user-guides/blob/7d04a3f9/docs/aurora/node-performance-overview/node-performance-overview.md"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
