format: 1
kind: gpu
name: t4
title: NVIDIA T4 16 GB
pci_ids: ["10de:1eb8"]
compute:
  units: {value: 40, source: neusight}
  clock: {value: 1590 MHz, source: neusight}
  threads_per_unit: {value: 1024, source: cccl}
  groups_per_unit: {value: 16, source: architecture}
  fp32: {value: 8.03 TFLOP/s, source: clpeak}
  fp64: {value: 0.256 TFLOP/s, source: clpeak}
  issue_share: {value: 2, source: architecture}
  integer_share: {value: 1, source: architecture}
memory:
  capacity: {value: 15 GiB, source: neusight}
  bandwidth: {value: 250 GB/s, range: [235 GB/s, 263 GB/s], source: clpeak}
  peak_bandwidth: {value: 320 GB/s, source: neusight}
l2:
  capacity: {value: 4 MiB, source: neusight}
  read: {value: 20 B/cycle, source: architecture}
  latency: {value: 200 cycles, source: architecture}
l1:
  capacity: {value: 64 KiB, source: architecture}
  bandwidth: {value: 64 B/cycle, source: architecture}
group:
  memory: {value: 64 KiB, source: architecture}
launch:
  queued: {value: 3 us, source: architecture}
link:
  to_device_pinned: {value: 12.2 GB/s, range: [8.7 GB/s, 12.2 GB/s], source: clpeak}
  to_host_pinned: {value: 12.2 GB/s, range: [8.7 GB/s, 12.2 GB/s], source: clpeak}
sources:
  neusight: {kind: published, url: "https://github.com/sitar-lab/NeuSight/tree/6945927/scripts/asplos/data/dataset/test/device_configs"}
  cccl: {kind: datasheet, url: "https://github.com/NVIDIA/cccl/blob/004ad1986064aaa82892ed00d0dbda88b90fa6e6/libcudacxx/include/cuda/__device/arch_traits.h"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  clpeak: {kind: published, url: "https://github.com/krrishnarraj/clpeak"}
