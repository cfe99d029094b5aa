# Two memories, kept coherent over NVLink-C2C. Data is still taken to be copied.
format: 1
kind: gpu
name: gh200
title: NVIDIA GH200 (96 GB HBM3)
pci_ids: ["10de:2342"]
compute:
  units: {value: 132, source: rrze}
  clock: {value: 1980 MHz, source: rrze}
  fp32: {value: 66.9 TFLOP/s, source: lbm}
  fp64: {value: 33.5 TFLOP/s, source: unconfirmed}
memory:
  capacity: {value: 94 GiB, source: lbm}
  bandwidth: {value: 3783 GB/s, source: rrze}
  peak_bandwidth: {value: 4000 GB/s, source: lbm}
  latency: {value: 348 ns, source: rrze}
l2:
  capacity: {value: 60 MiB, source: unconfirmed}
link:
  to_device_pinned: {value: 338 GB/s, source: c2c}
  to_host_pinned: {value: 338 GB/s, source: c2c}
  to_device_pageable: {value: 30 GB/s, source: c2c}
  to_host_pageable: {value: 30 GB/s, source: c2c}
sources:
  rrze: {kind: published, url: "https://github.com/RRZE-HPC/gpu-benches/tree/1038c5d"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
  c2c: {kind: estimated, reason: "three quarters of NVLink-C2C's 450 GB/s; pageable copies at the pace of one host core"}
