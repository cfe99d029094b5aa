format: 1
kind: gpu
name: h200-nvl
title: NVIDIA H200 NVL 141 GB
extends: h100-nvl
pci_ids: ["10de:233b"]
memory:
  capacity: {value: 141 GiB, source: lbm}
  bandwidth: {value: 4200 GB/s, source: share}
  peak_bandwidth: {value: 4800 GB/s, source: lbm}
sources:
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  share: {kind: estimated, reason: "the share of the peak that a close relative attains"}
