# Each GPU has half of a Grace's NVLink-C2C.
format: 1
kind: gpu
name: gb200
title: NVIDIA GB200 (one of its two GPUs)
extends: b200
pci_ids: ["10de:2941"]
compute:
  units: {value: 152, source: unconfirmed}
  clock: {value: 2062 MHz, source: unconfirmed}
  fp32: {value: 74.9 TFLOP/s, source: share}
  fp64: {value: 37.0 TFLOP/s, source: share}
memory:
  capacity: {value: 186 GiB, source: unconfirmed}
link:
  to_device_pinned: {value: 169 GB/s, source: pcie}
  to_host_pinned: {value: 169 GB/s, source: pcie}
sources:
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
  share: {kind: estimated, reason: "the share of the peak that a close relative attains"}
  pcie: {kind: estimated, reason: "three quarters of what the link can carry"}
