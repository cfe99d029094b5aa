# 40 cores, eight channels of DDR4-3200.
format: 1
kind: host
name: xeon-8380
title: Intel Xeon Platinum 8380 (Ice Lake)
extends: xeon-8480
compute:
  threads: {value: 80, source: ark}
  scaling: {value: 32, source: all-cores}
  clock: {value: 2.9 GHz, source: turbo}
  loads: {value: 2, source: core}
l2:
  capacity: {value: 1280 KiB, source: core}
l3:
  capacity: {value: 60 MiB, source: ark}
memory:
  bandwidth: {value: 165 GB/s, source: share}
  peak_bandwidth: {value: 205 GB/s, source: lbm}
sources:
  ark: {kind: datasheet, url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/intel-cpus.csv"}
  all-cores: {kind: estimated, reason: "every core at the base clock, against one core at the clock above"}
  turbo: {kind: estimated, reason: "between the base clock and the top one"}
  core: {kind: estimated, reason: "typical of this core, and not measured"}
  share: {kind: estimated, reason: "the share of the peak that a close relative attains"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
