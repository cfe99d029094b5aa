format: 1
kind: gpu
name: max-1100
title: Intel Data Center GPU Max 1100
extends: max-1550
pci_ids: ["8086:0bd9", "8086:0bda", "8086:0bdb"]
compute:
  units: {value: 56, source: fits}
  clock: {value: 1550 MHz, source: fits}
  fp32: {value: 22.22 TFLOP/s, source: lbm}
  fp64: {value: 17 TFLOP/s, source: sibling}
memory:
  capacity: {value: 48 GiB, source: lbm}
  bandwidth: {value: 750 GB/s, source: share}
  peak_bandwidth: {value: 1229 GB/s, source: lbm}
l2:
  capacity: {value: 108 MiB, source: unconfirmed}
sources:
  fits: {kind: estimated, reason: "commonly quoted; units, lanes and clock multiply to the published peak"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  sibling: {kind: estimated, reason: "measured on a close relative"}
  share: {kind: estimated, reason: "the share of the peak that a close relative attains"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
