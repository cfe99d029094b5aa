# 96 execution units. With DDR4-3200, the memory is a quarter slower.
format: 1
kind: gpu
name: iris-xe
title: Intel Iris Xe Graphics (in an i7-1165G7 with LPDDR4x)
extends: intel
pci_ids: ["8086:9a49"]
compute:
  units: {value: 6, source: neo-tgl}
  clock: {value: 1300 MHz, source: ark}
  threads_per_unit: {value: 1792, source: threads}
  fp32: {value: 2.0 TFLOP/s, source: lanes}
  fp64: {value: 0 TFLOP/s, source: neo-tgl}
memory:
  bandwidth: {value: 52 GB/s, source: sibling}
  peak_bandwidth: {value: 68.3 GB/s, source: ark}
l2:
  capacity: {value: 3840 KiB, source: neo-tgl}
link:
  shares_memory: {value: true, source: ark}
sources:
  neo-tgl: {kind: datasheet, url: "https://github.com/intel/compute-runtime/blob/0caa8d5297b3596e3b188d752a19531355394ae7/shared/source/gen12lp/hw_info_tgllp.cpp"}
  ark: {kind: datasheet, url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/intel-cpus.csv"}
  threads: {kind: derived, method: "16 execution units of 7 threads in a subslice, 16 lanes each", url: "https://intel.com/content/www/us/en/docs/oneapi/optimization-guide-gpu/2025-0/intel-xe-gpu-architecture.html"}
  lanes: {kind: derived, method: "768 lanes at 1300 MHz", url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/intel-cpus.csv"}
  sibling: {kind: estimated, reason: "measured on a close relative"}
