format: 1
kind: gpu
name: a10
title: NVIDIA A10 24 GB
extends: a40
pci_ids: ["10de:2236"]
compute:
  units: {value: 72, source: fits}
  clock: {value: 1695 MHz, source: fits}
  fp32: {value: 31.24 TFLOP/s, source: lbm}
  fp64: {value: 0.488 TFLOP/s, source: ratio}
memory:
  capacity: {value: 24 GB, source: lbm}
  bandwidth: {value: 450 GB/s, source: lbm-rate}
  peak_bandwidth: {value: 600 GB/s, source: lbm}
sources:
  fits: {kind: estimated, reason: "commonly quoted; units, lanes and clock multiply to the published peak"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  ratio: {kind: estimated, reason: "the share of the FP32 rate that this architecture has"}
  lbm-rate: {kind: derived, method: "what a memory-bound lattice-Boltzmann code reaches; a lower limit for streaming", url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
