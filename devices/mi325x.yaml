format: 1
kind: gpu
name: mi325x
title: AMD Instinct MI325X
extends: mi300x
pci_ids: ["1002:74a5", "1002:74b9"]
compute:
  units: {value: 304, source: rocm-specs}
memory:
  capacity: {value: 256 GiB, source: rocm-specs}
  bandwidth: {value: 4500 GB/s, source: share}
  peak_bandwidth: {value: 6000 GB/s, source: unconfirmed}
sources:
  rocm-specs: {kind: datasheet, url: "https://github.com/ROCm/ROCm/blob/671d2ace/docs/reference/gpu-arch-specs.rst"}
  share: {kind: estimated, reason: "the share of the peak that a close relative attains"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
