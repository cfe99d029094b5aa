format: 1
kind: gpu
name: a100-40gb
title: NVIDIA A100 40 GB
pci_ids: ["10de:20b0", "10de:20b1", "10de:20f1"]
compute:
  units: {value: 108, source: neusight}
  clock: {value: 1410 MHz, source: neusight}
  fp32: {value: 19.49 TFLOP/s, source: neusight}
  fp64: {value: 9.7 TFLOP/s, source: polaris}
  issue_share: {value: 2, source: architecture}
  integer_share: {value: 1, source: architecture}
matrix:
  fp16: {value: 15, source: tensor-peak}
memory:
  capacity: {value: 40 GiB, source: neusight}
  bandwidth: {value: 1385 GB/s, range: [1370 GB/s, 1399 GB/s], source: babel}
  peak_bandwidth: {value: 1555 GB/s, source: neusight}
  latency: {value: 392 ns, source: sibling}
l2:
  capacity: {value: 40 MiB, source: neusight}
l1:
  capacity: {value: 164 KiB, source: architecture}
group:
  memory: {value: 164 KiB, source: architecture}
launch:
  queued: {value: 2.6 us, source: sibling}
link:
  to_device_pinned: {value: 22.1 GB/s, source: ocl-old}
  to_host_pinned: {value: 21.2 GB/s, source: ocl-old}
sources:
  tensor-peak: {kind: estimated, reason: "about the commonly quoted dense peak with FP32 sums"}
  neusight: {kind: published, url: "https://github.com/sitar-lab/NeuSight/tree/6945927/scripts/asplos/data/dataset/test/device_configs"}
  polaris: {kind: published, url: "https://github.com/argonne-lcf/user-guides/blob/7d04a3f9/docs/polaris/index.md"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  babel: {kind: published, url: "https://github.com/UoB-HPC/performance-portability/tree/c855363"}
  sibling: {kind: estimated, reason: "measured on a close relative"}
  ocl-old: {kind: published, url: "https://github.com/ProjectPhysX/OpenCL-Benchmark"}
