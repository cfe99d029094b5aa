# The streaming rate is that of an L40 in gpu-benches, without ECC.
format: 1
kind: gpu
name: l40s
title: NVIDIA L40S 48 GB
extends: l4
pci_ids: ["10de:26b9"]
compute:
  units: {value: 142, source: sibling}
  clock: {value: 2520 MHz, source: fits}
  fp32: {value: 91.61 TFLOP/s, source: lbm}
  fp64: {value: 1.43 TFLOP/s, source: ratio}
memory:
  capacity: {value: 48 GB, source: lbm}
  bandwidth: {value: 830 GB/s, source: sibling}
  peak_bandwidth: {value: 864 GB/s, source: lbm}
l2:
  capacity: {value: 96 MiB, source: unconfirmed}
sources:
  sibling: {kind: estimated, reason: "measured on a close relative"}
  fits: {kind: estimated, reason: "commonly quoted; units, lanes and clock multiply to the published peak"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  ratio: {kind: estimated, reason: "the share of the FP32 rate that this architecture has"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
