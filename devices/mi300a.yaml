format: 1
kind: gpu
name: mi300a
title: AMD Instinct MI300A
extends: mi300x
pci_ids: ["1002:74a0"]
compute:
  units: {value: 228, source: rocm-specs}
  clock: {value: 2100 MHz, source: unconfirmed}
  fp32: {value: 61.3 TFLOP/s, source: unconfirmed}
  fp64: {value: 61.3 TFLOP/s, source: unconfirmed}
  overlap: {value: 1.7, range: [1.4, 1.9], source: concurrency}
memory:
  capacity: {value: 128 GiB, source: rocm-specs}
  bandwidth: {value: 3034 GB/s, source: rrze}
  peak_bandwidth: {value: 5300 GB/s, source: unconfirmed}
  latency: {value: 394 ns, source: rrze}
l2:
  capacity: {value: 24 MiB, source: rocm-specs}
  parts: {value: 6, source: dies}
l3:
  bandwidth: {value: 4100 GB/s, range: [3300 GB/s, 4260 GB/s], source: rrze}
launch:
  synchronised: {value: 8.7 us, source: sibling}
link:
  shares_memory: {value: true, source: rocm-specs}
sources:
  rocm-specs: {kind: datasheet, url: "https://github.com/ROCm/ROCm/blob/e396b4898/docs/reference/gpu-arch-specs.rst"}
  rrze: {kind: published, url: "https://github.com/RRZE-HPC/gpu-benches/tree/1038c5d"}
  dies: {kind: derived, method: 4 MiB on each die}
  concurrency: {kind: derived, method: "the mean of fits to the bandwidth of the read, scale and triad streams against the number of threads", url: "https://github.com/RRZE-HPC/gpu-benches/tree/1038c5d"}
  sibling: {kind: estimated, reason: "measured on a close relative"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
