format: 1
kind: gpu
name: a100-80gb
title: NVIDIA A100 80 GB
extends: a100-40gb
pci_ids: ["10de:20b2", "10de:20b5"]
memory:
  capacity: {value: 80 GiB, source: lbm}
  bandwidth: {value: 1794 GB/s, source: rrze}
  peak_bandwidth: {value: 2039 GB/s, source: lbm}
  latency: {value: 392 ns, source: rrze}
launch:
  queued: {value: 2.6 us, source: rrze}
sources:
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  rrze: {kind: published, url: "https://github.com/RRZE-HPC/gpu-benches/tree/1038c5d"}
