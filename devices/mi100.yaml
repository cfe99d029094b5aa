format: 1
kind: gpu
name: mi100
title: AMD Instinct MI100
extends: amd
pci_ids: ["1002:738c", "1002:738e"]
compute:
  units: {value: 120, source: rocm-specs}
  clock: {value: 1502 MHz, source: rocm-mi100}
  threads_per_unit: {value: 2560, source: rrze}
  fp32: {value: 23.1 TFLOP/s, source: rocm-mi100}
  fp64: {value: 11.5 TFLOP/s, source: rocm-mi100}
memory:
  capacity: {value: 32 GiB, source: rocm-specs}
  bandwidth: {value: 982 GB/s, range: [932 GB/s, 987 GB/s], source: rrze}
  peak_bandwidth: {value: 1228 GB/s, source: rocm-mi100}
  latency: {value: 445 ns, source: rrze}
l2:
  capacity: {value: 8 MiB, source: rocm-specs}
launch:
  synchronised: {value: 11.7 us, source: clpeak}
link:
  to_device_pinned: {value: 16.9 GB/s, source: clpeak}
  to_host_pinned: {value: 16.6 GB/s, source: clpeak}
sources:
  rocm-specs: {kind: datasheet, url: "https://github.com/ROCm/ROCm/blob/e396b4898/docs/reference/gpu-arch-specs.rst"}
  rocm-mi100: {kind: datasheet, url: "https://github.com/ROCm/ROCm/blob/e396b4898/docs/conceptual/gpu-arch/mi100.md"}
  rrze: {kind: published, url: "https://github.com/RRZE-HPC/gpu-benches/tree/1038c5d"}
  clpeak: {kind: published, url: "https://github.com/krrishnarraj/clpeak"}
