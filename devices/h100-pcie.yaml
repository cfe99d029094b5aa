format: 1
kind: gpu
name: h100-pcie
title: NVIDIA H100 PCIe 80 GB
pci_ids: ["10de:2331"]
compute:
  units: {value: 114, source: unconfirmed}
  clock: {value: 1755 MHz, source: unconfirmed}
  fp32: {value: 51.2 TFLOP/s, source: unconfirmed}
  fp64: {value: 25.6 TFLOP/s, source: unconfirmed}
memory:
  capacity: {value: 80 GiB, source: lbm}
  bandwidth: {value: 1832 GB/s, source: rrze}
  peak_bandwidth: {value: 2000 GB/s, source: lbm}
l2:
  capacity: {value: 50 MiB, source: unconfirmed}
link:
  to_device_pinned: {value: 47 GB/s, source: pcie}
  to_host_pinned: {value: 47 GB/s, source: pcie}
sources:
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  rrze: {kind: published, url: "https://github.com/RRZE-HPC/gpu-benches/tree/1038c5d"}
  pcie: {kind: estimated, reason: "three quarters of what the link can carry"}
