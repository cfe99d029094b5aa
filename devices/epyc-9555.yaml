# 64 cores, twelve channels of DDR5-6400.
format: 1
kind: host
name: epyc-9555
title: AMD EPYC 9555 (Turin)
extends: epyc-9654
compute:
  threads: {value: 128, source: unconfirmed}
  scaling: {value: 54, source: all-cores}
  clock: {value: 3.8 GHz, source: turbo}
  vector: {value: 64 B, source: core}
  issue_width: {value: 8, source: core}
  window: {value: 448, source: core}
l1:
  capacity: {value: 48 KiB, source: core}
l3:
  capacity: {value: 256 MiB, source: unconfirmed}
memory:
  bandwidth: {value: 500 GB/s, source: share}
  peak_bandwidth: {value: 614 GB/s, source: lbm}
sources:
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
  all-cores: {kind: estimated, reason: "every core at the base clock, against one core at the clock above"}
  turbo: {kind: estimated, reason: "between the base clock and the top one"}
  core: {kind: estimated, reason: "typical of this core, and not measured"}
  share: {kind: estimated, reason: "the share of the peak that a close relative attains"}
  lbm: {kind: published, url: "https://github.com/ProjectPhysX/FluidX3D/blob/8986874/README.md"}
