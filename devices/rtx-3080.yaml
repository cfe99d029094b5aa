format: 1
kind: gpu
name: rtx-3080
title: NVIDIA GeForce RTX 3080 10 GB
pci_ids: ["10de:2206"]
compute:
  units: {value: 68, source: review}
  clock: {value: 1710 MHz, source: ga102}
  threads_per_unit: {value: 1536, source: architecture}
  groups_per_unit: {value: 16, source: architecture}
  fp32: {value: 29.77 TFLOP/s, source: ga102}
  fp64: {value: 0.465 TFLOP/s, source: ga102}
matrix:
  fp16: {value: 2, source: tensor-peak}
memory:
  capacity: {value: 10 GiB, source: review}
  bandwidth: {value: 684 GB/s, range: [625 GB/s, 720 GB/s], source: streaming}
  peak_bandwidth: {value: 760 GB/s, source: review}
  latency: {value: 280 ns, source: architecture}
l2:
  capacity: {value: 5 MiB, source: ga102}
  read: {value: 20 B/cycle, source: architecture}
  latency: {value: 220 cycles, source: architecture}
l1:
  capacity: {value: 100 KiB, source: architecture}
  bandwidth: {value: 64 B/cycle, source: architecture}
group:
  memory: {value: 100 KiB, source: architecture}
  dispatch: {value: 0.98 ns, source: grids}
launch:
  queued: {value: 2.2 us, range: [1.7 us, 2.9 us], source: profiles}
sources:
  tensor-peak: {kind: estimated, reason: "about the commonly quoted dense peak with FP32 sums"}
  grids: {kind: published, method: "the least time for each block among CUDA launches of over 20,000 blocks of 128 threads or more", url: "https://github.com/Scientific-Computing-Lab/gpuFLOPBench"}
  profiles: {kind: published, method: "the first percentile of the times of 1,862 launches of CUDA kernels", url: "https://github.com/Scientific-Computing-Lab/gpuFLOPBench"}
  review: {kind: published, url: "https://www.monsterpc-sg.com/custom-rig/21_nvidia-rtx-3080-founders-edition-review.html"}
  ga102: {kind: derived, method: "8704 lanes at 1710 MHz; the 12 GB card of the same chip has FP64 at 1/64 and 5 MB of L2", url: "https://sysrqmts.com/tr/gpus/compare/nvidia-geforce-rtx-3080-12-gb-vs-nvidia-rtx-a4000"}
  architecture: {kind: estimated, reason: "typical of this architecture, and not measured"}
  streaming: {kind: estimated, reason: "90 % of the peak, as on other NVIDIA cards; FluidX3D publishes 8118 million cells a second, which is 625 GB/s"}
