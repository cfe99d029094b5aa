# Packed FP32 code can reach twice the rate given here.
format: 1
kind: gpu
name: mi355x
title: AMD Instinct MI355X
extends: mi300x
pci_ids: ["1002:75a3"]
compute:
  units: {value: 256, source: fits}
  clock: {value: 2400 MHz, source: fits}
  fp32: {value: 78.6 TFLOP/s, source: lbm}
  fp64: {value: 53 TFLOP/s, source: share}
memory:
  capacity: {value: 288 GiB, source: lbm}
  bandwidth: {value: 6000 GB/s, source: share}
  peak_bandwidth: {value: 8000 GB/s, source: lbm}
group:
  memory: {value: 160 KiB, source: unconfirmed}
sources:
  fits: {kind: estimated, reason: "commonly quoted; units, lanes and clock multiply to the published peak"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  share: {kind: estimated, reason: "the share of the peak that a close relative attains"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
