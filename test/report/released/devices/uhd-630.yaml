# 24 execution units. Plain SYCL reached 19 to 20 GB/s, and a library 26.
format: 1
kind: gpu
name: uhd-630
title: Intel UHD Graphics 630 (in an i5-9300H)
extends: intel-gen9
pci_ids: ["8086:3e91", "8086:3e92", "8086:3e98", "8086:3e9b", "8086:9bc5", "8086:9bc8"]
compute:
  units: {value: 3, source: neo-cfl}
  clock: {value: 1050 MHz, source: ark}
  fp32: {value: 0.403 TFLOP/s, source: lanes}
  fp64: {value: 0.101 TFLOP/s, source: lanes}
memory:
  bandwidth: {value: 26 GB/s, range: [19 GB/s, 26 GB/s], source: forum}
  peak_bandwidth: {value: 41.8 GB/s, source: ark}
l2:
  capacity: {value: 768 KiB, source: neo-cfl}
sources:
  neo-cfl: {kind: datasheet, url: "https://github.com/intel/compute-runtime/blob/10357fbf22fc16a96b41f8e5e50b9ea1b1ead4c8/shared/source/gen9/hw_info_cfl.cpp"}
  ark: {kind: datasheet, url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/intel-cpus.csv"}
  lanes: {kind: derived, method: "192 lanes at 1050 MHz; FP64 at a quarter of that", url: "https://github.com/ProjectPhysX/OpenCL-Benchmark"}
  forum: {kind: published, title: "Laurent Plagne's thread on Intel's community forum: SYCL axpy on an i5-9300H"}
