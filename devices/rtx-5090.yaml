format: 1
kind: gpu
name: rtx-5090
title: NVIDIA GeForce RTX 5090
extends: rtx-4090
pci_ids: ["10de:2b85"]
compute:
  units: {value: 170, source: fits}
  clock: {value: 2410 MHz, source: fits}
  fp32: {value: 104.88 TFLOP/s, source: lbm}
  fp64: {value: 1.64 TFLOP/s, source: ratio}
memory:
  capacity: {value: 32 GiB, source: lbm}
  bandwidth: {value: 1470 GB/s, source: lbm-rate}
  peak_bandwidth: {value: 1792 GB/s, source: lbm}
l2:
  capacity: {value: 96 MiB, source: unconfirmed}
link:
  to_device_pinned: {value: 47 GB/s, source: pcie}
  to_host_pinned: {value: 47 GB/s, source: pcie}
sources:
  fits: {kind: estimated, reason: "commonly quoted; units, lanes and clock multiply to the published peak"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  ratio: {kind: estimated, reason: "the share of the FP32 rate that this architecture has"}
  lbm-rate: {kind: derived, method: "what a memory-bound lattice-Boltzmann code reaches; a lower limit for streaming", url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
  pcie: {kind: estimated, reason: "three quarters of what the link can carry"}
