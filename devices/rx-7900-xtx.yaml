# Dual-issued FP32 code can reach twice the rate given here. l2 is the Infinity Cache, behind 6 MiB
# of L2. The 7900 XT, GRE and 7900M have the same PCI id and are slower.
format: 1
kind: gpu
name: rx-7900-xtx
title: AMD Radeon RX 7900 XTX
extends: amd
pci_ids: ["1002:744c"]
compute:
  units: {value: 96, source: rocm-specs}
  clock: {value: 2500 MHz, source: unconfirmed}
  simd_width: {value: 32, source: rocm-specs}
  threads_per_unit: {value: 1024, source: unconfirmed}
  issue_interval: {value: 1 cycle, source: architecture}
  fp32: {value: 30.7 TFLOP/s, source: unconfirmed}
  fp64: {value: 0.96 TFLOP/s, range: [0.96 TFLOP/s, 1.92 TFLOP/s], source: unconfirmed}
memory:
  capacity: {value: 24 GiB, source: rocm-specs}
  bandwidth: {value: 557 GB/s, source: lbm-rate}
  peak_bandwidth: {value: 960 GB/s, source: lbm}
l2:
  capacity: {value: 96 MiB, source: rocm-specs}
  read: {value: 12 B/cycle, source: architecture}
  write: {value: 12 B/cycle, source: architecture}
l1:
  capacity: {value: 32 KiB, source: architecture}
launch:
  queued: {value: 2.6 us, source: sibling}
sources:
  rocm-specs: {kind: datasheet, url: "https://github.com/ROCm/ROCm/blob/e396b4898/docs/reference/gpu-arch-specs.rst"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  lbm-rate: {kind: derived, method: "what a memory-bound lattice-Boltzmann code reaches; a lower limit for streaming", url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  sibling: {kind: estimated, reason: "measured on a close relative"}
