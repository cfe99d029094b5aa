format: 1
kind: gpu
name: l4
title: NVIDIA L4 24 GB
pci_ids: ["10de:27b8"]
compute:
  units: {value: 58, source: w-l4}
  clock: {value: 2040 MHz, source: w-l4}
  threads_per_unit: {value: 1536, source: cccl}
  groups_per_unit: {value: 24, source: architecture}
  fp32: {value: 30.29 TFLOP/s, source: w-l4}
  fp64: {value: 0.473 TFLOP/s, source: w-l4}
memory:
  capacity: {value: 24 GB, source: w-l4}
  bandwidth: {value: 228 GB/s, source: lbm-rate}
  peak_bandwidth: {value: 300 GB/s, source: w-l4}
l2:
  capacity: {value: 48 MiB, source: w-l4}
  read: {value: 16 B/cycle, source: architecture}
l1:
  capacity: {value: 100 KiB, source: architecture}
  bandwidth: {value: 64 B/cycle, source: architecture}
group:
  memory: {value: 100 KiB, source: architecture}
launch:
  queued: {value: 1.6 us, source: sibling}
sources:
  w-l4: {kind: published, url: "https://fpsbench.com/compare/gpu/nvidia-l4-vs-nvidia-tesla-m40"}
  cccl: {kind: datasheet, url: "https://github.com/NVIDIA/cccl/blob/004ad1986064aaa82892ed00d0dbda88b90fa6e6/libcudacxx/include/cuda/__device/arch_traits.h"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  lbm-rate: {kind: derived, method: "what a memory-bound lattice-Boltzmann code reaches; a lower limit for streaming", url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  sibling: {kind: estimated, reason: "measured on a close relative"}
