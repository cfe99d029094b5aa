# The virtual machine on which test/timing was measured. It shares a 300 MiB L3 with others.
format: 1
kind: host
name: timing-host
title: Intel Xeon (Emerald Rapids), 16 virtual cores
compute:
  threads: {value: 16, source: listed}
  library_vector: {value: 64 B, source: listed}
  scaling: {value: 10, source: ceilings}
  clock: {value: 2.16 GHz, source: ceilings}
l2:
  capacity: {value: 2 MiB, source: listed}
l3:
  capacity: {value: 64 MiB, range: [32 MiB, 100 MiB], source: streams}
memory:
  bandwidth: {value: 85 GB/s, range: [74 GB/s, 105 GB/s], source: streams}
sources:
  listed: {kind: datasheet, title: what the machine reports}
  ceilings: {kind: measured, method: "microbenchmarks (test/timing/ceilings/h100-sxm.tsv)"}
  streams: {kind: derived, method: "the middle of the read, scale and triad rows of test/timing/ceilings/h100-sxm.tsv, with written lines counted as read too"}
