# The PCIe card runs at 1380 MHz, and either may have 32 GB.
format: 1
kind: gpu
name: v100
title: NVIDIA V100 SXM2 16 GB
pci_ids: ["10de:1db1", "10de:1df5", "10de:1db5", "10de:1db4", "10de:1db6"]
compute:
  units: {value: 80, source: summit}
  clock: {value: 1530 MHz, source: lbm}
  fp32: {value: 15.67 TFLOP/s, source: lbm}
  fp64: {value: 7.8 TFLOP/s, source: summit}
  issue_share: {value: 2, source: architecture}
  integer_share: {value: 1, source: architecture}
memory:
  capacity: {value: 16 GiB, source: summit}
  bandwidth: {value: 837 GB/s, source: babel}
  peak_bandwidth: {value: 900 GB/s, source: summit}
  latency: {value: 315 ns, source: rrze}
l2:
  capacity: {value: 6 MiB, source: summit}
  read: {value: 20 B/cycle, source: architecture}
  latency: {value: 200 cycles, source: architecture}
l1:
  capacity: {value: 112 KiB, source: architecture}
group:
  memory: {value: 96 KiB, source: architecture}
launch:
  queued: {value: 3 us, source: architecture}
link:
  to_device_pinned: {value: 12.1 GB/s, source: clpeak}
  to_host_pinned: {value: 10.6 GB/s, source: clpeak}
sources:
  summit: {kind: published, url: "https://github.com/olcf/olcf-user-docs/blob/2745903/systems/summit_user_guide.rst"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  babel: {kind: published, url: "https://github.com/UoB-HPC/performance-portability/tree/c855363"}
  rrze: {kind: published, url: "https://github.com/RRZE-HPC/gpu-benches/tree/1038c5d"}
  clpeak: {kind: published, url: "https://github.com/krrishnarraj/clpeak"}
