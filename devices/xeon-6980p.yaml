# 128 cores, twelve channels of MRDIMM-8800.
format: 1
kind: host
name: xeon-6980p
title: Intel Xeon 6980P (Granite Rapids)
extends: xeon-8480
compute:
  threads: {value: 256, source: unconfirmed}
  scaling: {value: 88, source: all-cores}
  clock: {value: 2.9 GHz, source: turbo}
  start_threads: {value: 20 us, source: core}
l3:
  capacity: {value: 504 MiB, source: unconfirmed}
memory:
  bandwidth: {value: 600 GB/s, source: lbm-rate}
  peak_bandwidth: {value: 845 GB/s, source: lbm}
sources:
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
  all-cores: {kind: estimated, reason: "every core at the base clock, against one core at the clock above"}
  turbo: {kind: estimated, reason: "between the base clock and the top one"}
  core: {kind: estimated, reason: "typical of this core, and not measured"}
  lbm-rate: {kind: derived, method: "what a memory-bound lattice-Boltzmann code reaches; a lower limit for streaming", url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
