# 96 execution units. Sources give its link as PCIe 4.0 x4 or x8.
format: 1
kind: gpu
name: iris-xe-max
title: Intel Iris Xe MAX (DG1)
extends: intel
pci_ids: ["8086:4905"]
compute:
  units: {value: 6, source: neo-dg1}
  clock: {value: 1650 MHz, source: unconfirmed}
  threads_per_unit: {value: 1792, source: threads}
  fp32: {value: 2.534 TFLOP/s, source: unconfirmed}
  fp64: {value: 0 TFLOP/s, source: neo-dg1}
memory:
  capacity: {value: 4 GiB, source: unconfirmed}
  bandwidth: {value: 38 GB/s, source: lbm-rate}
  peak_bandwidth: {value: 68.26 GB/s, source: unconfirmed}
l2:
  capacity: {value: 16 MiB, source: neo-dg1}
link:
  to_device_pinned: {value: 5.9 GB/s, source: pcie}
  to_host_pinned: {value: 5.9 GB/s, source: pcie}
sources:
  neo-dg1: {kind: datasheet, url: "https://github.com/intel/compute-runtime/blob/0caa8d5297b3596e3b188d752a19531355394ae7/shared/source/gen12lp/hw_info_dg1.cpp"}
  threads: {kind: derived, method: "16 execution units of 7 threads in a subslice, 16 lanes each", url: "https://intel.com/content/www/us/en/docs/oneapi/optimization-guide-gpu/2025-0/intel-xe-gpu-architecture.html"}
  lbm-rate: {kind: derived, method: "what a memory-bound lattice-Boltzmann code reaches; a lower limit for streaming", url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  pcie: {kind: estimated, reason: "three quarters of what the link can carry"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
