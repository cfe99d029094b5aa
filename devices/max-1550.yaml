# 1024 vector engines. The rates are twice those measured on one stack with 448 of its 512 engines on;
# the upper ends are the data sheet's.
format: 1
kind: gpu
name: max-1550
title: Intel Data Center GPU Max 1550 (both stacks)
extends: intel
pci_ids: ["8086:0bd5", "8086:0bd6", "8086:0bd4"]
compute:
  units: {value: 128, source: gkl-pvc}
  clock: {value: 1600 MHz, source: gkl-pvc}
  simd_width: {value: 32, source: occ-pvc}
  threads_per_unit: {value: 2048, source: threads}
  fp32: {value: 42 TFLOP/s, range: [42 TFLOP/s, 52.4 TFLOP/s], source: stacks}
  fp64: {value: 22 TFLOP/s, range: [22 TFLOP/s, 52 TFLOP/s], source: stacks}
memory:
  capacity: {value: 128 GiB, source: gkl-pvc}
  bandwidth: {value: 2000 GB/s, source: stacks}
  peak_bandwidth: {value: 3276.8 GB/s, source: gkl-pvc}
l2:
  capacity: {value: 408 MiB, source: w-pvc}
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
  gkl-pvc: {kind: published, url: "https://glennklockwood.com/garden/processors/pvc"}
  occ-pvc: {kind: datasheet, url: "https://github.com/oneapi-src/oneAPI-samples/pull/1425.diff"}
  threads: {kind: derived, method: "8 vector engines of 8 threads in an Xe-core, 32 lanes each", url: "https://github.com/oneapi-src/oneAPI-samples/pull/1425.diff"}
  stacks: {kind: derived, method: "twice one stack", url: "https://github.com/argonne-lcf/user-guides/blob/7d04a3f9/docs/aurora/node-performance-overview/node-performance-overview.md"}
  w-pvc: {kind: published, url: "https://clickthis.blog/de/graficheskij-proczessor-intel-serii-max-dlya-czentrov-obrabotki-dannyh-128-gb-hbm2e-52-teraflops-na-oam-maks"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  aurora: {kind: published, url: "https://github.com/argonne-lcf/user-guides/blob/7d04a3f9/docs/aurora/node-performance-overview/node-performance-overview.md"}
