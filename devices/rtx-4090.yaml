format: 1
kind: gpu
name: rtx-4090
title: NVIDIA GeForce RTX 4090
pci_ids: ["10de:2684"]
compute:
  units: {value: 128, source: unconfirmed}
  clock: {value: 2520 MHz, source: unconfirmed}
  threads_per_unit: {value: 1536, source: cccl}
  groups_per_unit: {value: 24, source: architecture}
  fp32: {value: 82.58 TFLOP/s, source: lbm}
  fp64: {value: 1.29 TFLOP/s, source: unconfirmed}
matrix:
  fp16: {value: 2, source: tensor-peak}
memory:
  capacity: {value: 24 GiB, source: lbm}
  bandwidth: {value: 857 GB/s, source: lbm-rate}
  peak_bandwidth: {value: 1008 GB/s, source: lbm}
l2:
  capacity: {value: 72 MiB, source: unconfirmed}
  read: {value: 16 B/cycle, source: architecture}
l1:
  capacity: {value: 100 KiB, source: architecture}
  bandwidth: {value: 64 B/cycle, source: architecture}
group:
  memory: {value: 100 KiB, source: architecture}
sources:
  tensor-peak: {kind: estimated, reason: "about the commonly quoted dense peak with FP32 sums"}
  cccl: {kind: datasheet, url: "https://github.com/NVIDIA/cccl/blob/004ad1986064aaa82892ed00d0dbda88b90fa6e6/libcudacxx/include/cuda/__device/arch_traits.h"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  lbm-rate: {kind: derived, method: "what a memory-bound lattice-Boltzmann code reaches; a lower limit for streaming", url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
