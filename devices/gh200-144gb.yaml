format: 1
kind: gpu
name: gh200-144gb
title: NVIDIA GH200 (144 GB HBM3e)
extends: gh200
pci_ids: ["10de:2348"]
memory:
  capacity: {value: 144 GiB, source: unconfirmed}
  bandwidth: {value: 4400 GB/s, source: share}
  peak_bandwidth: {value: 4900 GB/s, source: unconfirmed}
sources:
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
  share: {kind: estimated, reason: "the share of the peak that a close relative attains"}
