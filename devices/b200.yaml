format: 1
kind: gpu
name: b200
title: NVIDIA B200 180 GB
pci_ids: ["10de:2901"]
compute:
  units: {value: 148, source: ocl}
  clock: {value: 1965 MHz, source: ocl}
  fp32: {value: 69.5 TFLOP/s, source: ocl}
  fp64: {value: 34.3 TFLOP/s, source: ocl}
memory:
  capacity: {value: 180 GiB, source: lbm}
  bandwidth: {value: 6669 GB/s, range: [6503 GB/s, 6669 GB/s], source: ocl}
  peak_bandwidth: {value: 8000 GB/s, source: lbm}
l2:
  capacity: {value: 126.5 MiB, source: unconfirmed}
  read: {value: 40 B/cycle, source: architecture}
  write: {value: 26 B/cycle, source: architecture}
link:
  to_device_pinned: {value: 47 GB/s, source: pcie}
  to_host_pinned: {value: 47 GB/s, source: pcie}
sources:
  ocl: {kind: published, url: "https://github.com/ProjectPhysX/OpenCL-Benchmark/blob/4694a5b/README.md"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  pcie: {kind: estimated, reason: "three quarters of what the link can carry"}
