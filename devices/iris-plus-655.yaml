# 48 execution units, at 1200 MHz in the i7-8559U. Its 128 MB of eDRAM are not modelled.
format: 1
kind: gpu
name: iris-plus-655
title: Intel Iris Plus Graphics 655 (in an i5-8259U)
extends: intel-gen9
pci_ids: ["8086:3ea5", "8086:3ea8"]
compute:
  units: {value: 6, source: neo-cfl}
  clock: {value: 1050 MHz, range: [1050 MHz, 1200 MHz], source: ark}
  fp32: {value: 0.806 TFLOP/s, range: [0.806 TFLOP/s, 0.922 TFLOP/s], source: unconfirmed}
  fp64: {value: 0.202 TFLOP/s, source: unconfirmed}
memory:
  bandwidth: {value: 27 GB/s, source: sibling}
  peak_bandwidth: {value: 37.5 GB/s, source: ark}
l2:
  capacity: {value: 1536 KiB, source: neo-cfl}
sources:
  neo-cfl: {kind: datasheet, url: "https://github.com/intel/compute-runtime/blob/10357fbf22fc16a96b41f8e5e50b9ea1b1ead4c8/shared/source/gen9/hw_info_cfl.cpp"}
  ark: {kind: datasheet, url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/intel-cpus.csv"}
  sibling: {kind: estimated, reason: "measured on a close relative"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
