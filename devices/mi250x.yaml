# Packed FP32 code can reach twice the rate given here.
format: 1
kind: gpu
name: mi250x
title: AMD Instinct MI250X (one of its two dies)
extends: amd
pci_ids: ["1002:7408", "1002:740c"]
compute:
  units: {value: 110, source: rocm-specs}
  clock: {value: 1700 MHz, source: rocm-mi250}
  threads_per_unit: {value: 2048, source: sibling}
  fp32: {value: 21.4 TFLOP/s, source: clpeak}
  fp64: {value: 19.9 TFLOP/s, source: clpeak}
memory:
  capacity: {value: 64 GiB, source: rocm-specs}
  bandwidth: {value: 1240 GB/s, range: [1180 GB/s, 1301 GB/s], source: clpeak}
  peak_bandwidth: {value: 1600 GB/s, source: frontier}
  latency: {value: 445 ns, source: sibling}
l2:
  capacity: {value: 8 MiB, source: rocm-specs}
launch:
  queued: {value: 2.0 us, source: sibling}
  synchronised: {value: 8.0 us, source: clpeak}
link:
  to_device_pinned: {value: 21.6 GB/s, source: clpeak}
  to_host_pinned: {value: 21.6 GB/s, source: clpeak}
sources:
  rocm-specs: {kind: datasheet, url: "https://github.com/ROCm/ROCm/blob/e396b4898/docs/reference/gpu-arch-specs.rst"}
  rocm-mi250: {kind: datasheet, url: "https://github.com/ROCm/ROCm/blob/e396b4898/docs/conceptual/gpu-arch/mi250.md"}
  sibling: {kind: estimated, reason: "measured on a close relative"}
  clpeak: {kind: published, url: "https://github.com/krrishnarraj/clpeak"}
  frontier: {kind: published, url: "https://github.com/olcf/olcf-user-docs/blob/2745903/systems/frontier_user_guide.rst"}
