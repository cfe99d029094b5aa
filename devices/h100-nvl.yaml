format: 1
kind: gpu
name: h100-nvl
title: NVIDIA H100 NVL 94 GB
extends: h100-pcie
pci_ids: ["10de:2321"]
compute:
  units: {value: 132, source: fits}
  clock: {value: 1785 MHz, source: fits}
  fp32: {value: 60.32 TFLOP/s, source: lbm}
  fp64: {value: 30.2 TFLOP/s, source: ratio}
memory:
  capacity: {value: 94 GiB, source: lbm}
  bandwidth: {value: 3600 GB/s, source: share}
  peak_bandwidth: {value: 3938 GB/s, source: lbm}
l2:
  capacity: {value: 60 MiB, source: unconfirmed}
sources:
  fits: {kind: estimated, reason: "commonly quoted; units, lanes and clock multiply to the published peak"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  ratio: {kind: estimated, reason: "the share of the FP32 rate that this architecture has"}
  share: {kind: estimated, reason: "the share of the peak that a close relative attains"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
