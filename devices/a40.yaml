format: 1
kind: gpu
name: a40
title: NVIDIA A40 48 GB
extends: l4
pci_ids: ["10de:2235"]
compute:
  units: {value: 84, source: rrze}
  clock: {value: 1740 MHz, source: rrze}
  groups_per_unit: {value: 16, source: architecture}
  fp32: {value: 37.42 TFLOP/s, source: lbm}
  fp64: {value: 0.585 TFLOP/s, source: ratio}
memory:
  capacity: {value: 48 GB, source: lbm}
  bandwidth: {value: 670 GB/s, source: rrze}
  peak_bandwidth: {value: 696 GB/s, source: lbm}
  latency: {value: 312 ns, source: rrze}
l2:
  capacity: {value: 6 MiB, source: unconfirmed}
  latency: {value: 250 cycles, source: rrze}
  read: {value: 16.5 B/cycle, source: rrze}
launch:
  queued: {value: 2.0 us, source: rrze}
sources:
  rrze: {kind: published, url: "https://github.com/RRZE-HPC/gpu-benches/tree/1038c5d"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  ratio: {kind: estimated, reason: "the share of the FP32 rate that this architecture has"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
