# Packed FP32 code can reach twice the rate given here.
format: 1
kind: gpu
name: mi210
title: AMD Instinct MI210
extends: mi250x
pci_ids: ["1002:740f"]
compute:
  units: {value: 104, source: rocm-specs}
  clock: {value: 1700 MHz, source: rrze}
  threads_per_unit: {value: 2048, source: rrze}
  fp32: {value: 20.2 TFLOP/s, source: share}
  fp64: {value: 18.8 TFLOP/s, source: share}
memory:
  capacity: {value: 64 GiB, source: rocm-specs}
  bandwidth: {value: 1300 GB/s, source: rrze}
  peak_bandwidth: {value: 1638 GB/s, source: lbm}
  latency: {value: 366 ns, source: rrze}
launch:
  queued: {value: 2.0 us, source: rrze}
sources:
  rocm-specs: {kind: datasheet, url: "https://github.com/ROCm/ROCm/blob/671d2ace/docs/reference/gpu-arch-specs.rst"}
  rrze: {kind: published, url: "https://github.com/RRZE-HPC/gpu-benches/tree/1038c5d"}
  share: {kind: estimated, reason: "the share of the peak that a close relative attains"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
