format: 1
kind: gpu
name: rtx-4090
title: NVIDIA GeForce RTX 4090
pci_ids: ["10de:2684"]
compute:
  units: {value: 128, source: w-4090}
  clock: {value: 2520 MHz, source: w-4090}
  threads_per_unit: {value: 1536, source: cccl}
  groups_per_unit: {value: 24, source: architecture}
  fp32: {value: 82.58 TFLOP/s, source: w-4090}
  fp64: {value: 1.29 TFLOP/s, source: w-4090}
memory:
  capacity: {value: 24 GiB, source: w-4090}
  bandwidth: {value: 857 GB/s, source: lbm-rate}
  peak_bandwidth: {value: 1008 GB/s, source: w-4090}
l2:
  capacity: {value: 72 MiB, source: w-4090}
  read: {value: 16 B/cycle, source: architecture}
l1:
  capacity: {value: 100 KiB, source: architecture}
  bandwidth: {value: 64 B/cycle, source: architecture}
group:
  memory: {value: 100 KiB, source: architecture}
sources:
  w-4090: {kind: published, url: "https://fpsbench.com/compare/gpu/amd-radeon-pro-duo-vs-nvidia-geforce-rtx-4090"}
  cccl: {kind: datasheet, url: "https://github.com/NVIDIA/cccl/blob/004ad1986064aaa82892ed00d0dbda88b90fa6e6/libcudacxx/include/cuda/__device/arch_traits.h"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  lbm-rate: {kind: derived, method: "what a memory-bound lattice-Boltzmann code reaches; a lower limit for streaming", url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
