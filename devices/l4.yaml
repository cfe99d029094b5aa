format: 1
kind: gpu
name: l4
title: NVIDIA L4 24 GB
pci_ids: ["10de:27b8"]
compute:
  units: {value: 58, source: unconfirmed}
  clock: {value: 2040 MHz, source: unconfirmed}
  threads_per_unit: {value: 1536, source: cccl}
  groups_per_unit: {value: 24, source: architecture}
  fp32: {value: 30.29 TFLOP/s, source: lbm}
  fp64: {value: 0.473 TFLOP/s, source: unconfirmed}
matrix:
  fp16: {value: 4, source: tensor-peak}
memory:
  capacity: {value: 24 GB, source: lbm}
  bandwidth: {value: 228 GB/s, source: lbm-rate}
  peak_bandwidth: {value: 300 GB/s, source: lbm}
l2:
  capacity: {value: 48 MiB, source: unconfirmed}
  read: {value: 16 B/cycle, source: architecture}
l1:
  capacity: {value: 100 KiB, source: architecture}
  bandwidth: {value: 64 B/cycle, source: architecture}
group:
  memory: {value: 100 KiB, source: architecture}
launch:
  queued: {value: 1.6 us, source: sibling}
sources:
  tensor-peak: {kind: estimated, reason: "about the commonly quoted dense peak with FP32 sums"}
  cccl: {kind: datasheet, url: "https://github.com/NVIDIA/cccl/blob/004ad1986064aaa82892ed00d0dbda88b90fa6e6/libcudacxx/include/cuda/__device/arch_traits.h"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  lbm-rate: {kind: derived, method: "what a memory-bound lattice-Boltzmann code reaches; a lower limit for streaming", url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  sibling: {kind: estimated, reason: "measured on a close relative"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
