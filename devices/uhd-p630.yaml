# 24 execution units.
format: 1
kind: gpu
name: uhd-p630
title: Intel UHD Graphics P630 (in a Xeon E-2176G)
extends: intel-gen9
pci_ids: ["8086:3e94", "8086:3e96", "8086:3e9a", "8086:9bc6", "8086:9be6", "8086:9bf6"]
compute:
  units: {value: 3, source: neo-cfl}
  clock: {value: 1200 MHz, source: ark}
  fp32: {value: 0.46 TFLOP/s, source: lbm}
  fp64: {value: 0.115 TFLOP/s, source: unconfirmed}
memory:
  bandwidth: {value: 27 GB/s, source: lbm-rate}
  peak_bandwidth: {value: 41.6 GB/s, source: ark}
l2:
  capacity: {value: 768 KiB, source: neo-cfl}
sources:
  neo-cfl: {kind: datasheet, url: "https://github.com/intel/compute-runtime/blob/10357fbf22fc16a96b41f8e5e50b9ea1b1ead4c8/shared/source/gen9/hw_info_cfl.cpp"}
  ark: {kind: datasheet, url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/intel-cpus.csv"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
  lbm-rate: {kind: derived, method: "what a memory-bound lattice-Boltzmann code reaches; a lower limit for streaming", url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
