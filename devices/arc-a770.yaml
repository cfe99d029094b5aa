# 512 vector engines.
format: 1
kind: gpu
name: arc-a770
title: Intel Arc A770 16 GB
extends: intel
pci_ids: ["8086:56a0"]
compute:
  units: {value: 32, source: unconfirmed}
  clock: {value: 2400 MHz, range: [2100 MHz, 2400 MHz], source: clpeak-99}
  threads_per_unit: {value: 2048, source: threads}
  fp32: {value: 13.0 TFLOP/s, range: [13.0 TFLOP/s, 19.66 TFLOP/s], source: clpeak-99}
  fp64: {value: 0 TFLOP/s, source: clpeak-99}
memory:
  capacity: {value: 16 GiB, source: lbm}
  bandwidth: {value: 410 GB/s, range: [398 GB/s, 421 GB/s], source: clpeak-99}
  peak_bandwidth: {value: 560 GB/s, source: lbm}
l2:
  capacity: {value: 16 MiB, source: sibling}
  read: {value: 20 B/cycle, source: architecture}
  write: {value: 16 B/cycle, source: architecture}
l1:
  capacity: {value: 192 KiB, source: architecture}
group:
  dispatch: {value: 1 ns, source: architecture}
sources:
  clpeak-99: {kind: published, url: "https://github.com/krrishnarraj/clpeak/issues/99"}
  threads: {kind: derived, method: "16 vector engines of 8 threads in an Xe-core, 16 lanes each", url: "https://github.com/oneapi-src/oneAPI-samples/pull/1309.diff"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  sibling: {kind: estimated, reason: "measured on a close relative"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
