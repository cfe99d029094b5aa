# Packed FP32 code can reach twice the rate given here. l3 is the Infinity Cache.
format: 1
kind: gpu
name: mi300x
title: AMD Instinct MI300X
extends: amd
pci_ids: ["1002:74a1", "1002:74b5"]
compute:
  units: {value: 304, source: rocm-specs}
  clock: {value: 2100 MHz, source: ocl-old}
  threads_per_unit: {value: 2048, source: rrze}
  fp32: {value: 81.7 TFLOP/s, source: rocm-mi300}
  fp64: {value: 54.9 TFLOP/s, source: ocl-old}
  overlap: {value: 1.8, range: [1.4, 2.3], source: concurrency}
memory:
  capacity: {value: 192 GiB, source: rocm-specs}
  bandwidth: {value: 4000 GB/s, source: rrze}
  peak_bandwidth: {value: 5300 GB/s, source: rocm-mi300}
  latency: {value: 434 ns, source: rrze}
l2:
  capacity: {value: 32 MiB, source: rocm-specs}
  parts: {value: 8, source: rocm-mi300}
  latency: {value: 213 cycles, source: rrze}
  read: {value: 35 B/cycle, source: rrze}
l3:
  capacity: {value: 256 MiB, source: rocm-specs}
  bandwidth: {value: 4200 GB/s, range: [4000 GB/s, 5400 GB/s], source: rrze}
l1:
  capacity: {value: 32 KiB, source: rocm-specs}
group:
  dispatch: {value: 0.3 ns, source: architecture}
launch:
  synchronised: {value: 8.7 us, source: clpeak}
link:
  to_device_pinned: {value: 55.0 GB/s, source: clpeak}
  to_host_pinned: {value: 56.5 GB/s, source: clpeak}
sources:
  rocm-specs: {kind: datasheet, url: "https://github.com/ROCm/ROCm/blob/e396b4898/docs/reference/gpu-arch-specs.rst"}
  ocl-old: {kind: published, url: "https://github.com/ProjectPhysX/OpenCL-Benchmark"}
  rrze: {kind: published, url: "https://github.com/RRZE-HPC/gpu-benches/tree/1038c5d"}
  rocm-mi300: {kind: datasheet, url: "https://github.com/ROCm/ROCm/blob/e396b4898/docs/conceptual/gpu-arch/mi300.md"}
  concurrency: {kind: derived, method: "the mean of fits to the bandwidth of the read, scale and triad streams against the number of threads", url: "https://github.com/RRZE-HPC/gpu-benches/tree/1038c5d"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  clpeak: {kind: published, url: "https://github.com/krrishnarraj/clpeak"}
