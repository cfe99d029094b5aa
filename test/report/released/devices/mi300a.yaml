format: 1
kind: gpu
name: mi300a
title: AMD Instinct MI300A
extends: mi300x
pci_ids: ["1002:74a0"]
compute:
  units: {value: 228, source: rocm-specs}
  clock: {value: 2100 MHz, source: w-mi300a}
  fp32: {value: 61.3 TFLOP/s, source: w-mi300a}
  fp64: {value: 61.3 TFLOP/s, source: w-mi300a}
memory:
  capacity: {value: 128 GiB, source: rocm-specs}
  bandwidth: {value: 3034 GB/s, source: rrze}
  peak_bandwidth: {value: 5300 GB/s, source: w-mi300a-bw}
  latency: {value: 394 ns, source: rrze}
launch:
  synchronised: {value: 8.7 us, source: sibling}
link:
  shares_memory: {value: true, source: rocm-specs}
sources:
  rocm-specs: {kind: datasheet, url: "https://github.com/ROCm/ROCm/blob/e396b4898/docs/reference/gpu-arch-specs.rst"}
  w-mi300a: {kind: published, url: "https://vengineer.hatenablog.com/entry/2023/12/11/080000"}
  rrze: {kind: published, url: "https://github.com/RRZE-HPC/gpu-benches/tree/1038c5d"}
  w-mi300a-bw: {kind: published, url: "https://estaterule.ru/news/amd-vypuskaet-samyj-bolshoj-i-slozhnyj-v-mire-gpu-so-192-gb-pamjati-i-gigantskij-apu-so-128-gb-na-rynok-vyhodjat-chipy-instinct-mi300a-i-instinct-mi300x"}
  sibling: {kind: estimated, reason: "measured on a close relative"}
