format: 1
kind: gpu
name: arc-b580
title: Intel Arc B580 12 GB
extends: arc-a770
pci_ids: ["8086:e20b"]
compute:
  units: {value: 20, source: fits}
  clock: {value: 2850 MHz, source: fits}
  threads_per_unit: {value: 1024, source: architecture}
  fp32: {value: 14.59 TFLOP/s, source: lbm}
  fp64: {value: 0.91 TFLOP/s, source: ratio}
memory:
  capacity: {value: 12 GiB, source: lbm}
  bandwidth: {value: 397 GB/s, source: lbm-rate}
  peak_bandwidth: {value: 456 GB/s, source: lbm}
l2:
  capacity: {value: 18 MiB, source: unconfirmed}
link:
  to_device_pinned: {value: 12 GB/s, source: pcie}
  to_host_pinned: {value: 12 GB/s, source: pcie}
sources:
  fits: {kind: estimated, reason: "commonly quoted; units, lanes and clock multiply to the published peak"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  ratio: {kind: estimated, reason: "the share of the FP32 rate that this architecture has"}
  lbm-rate: {kind: derived, method: "what a memory-bound lattice-Boltzmann code reaches; a lower limit for streaming", url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
  pcie: {kind: estimated, reason: "three quarters of what the link can carry"}
