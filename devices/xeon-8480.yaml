# 56 cores, eight channels of DDR5-4800.
format: 1
kind: host
name: xeon-8480
title: Intel Xeon Platinum 8480+
compute:
  threads: {value: 112, source: ark}
  scaling: {value: 40, source: all-cores}
  clock: {value: 2.8 GHz, range: [2.0 GHz, 3.8 GHz], source: turbo}
  library_vector: {value: 64 B, source: core}
  start_threads: {value: 10 us, source: core}
l2:
  capacity: {value: 2 MiB, source: core}
l3:
  capacity: {value: 105 MiB, source: ark}
  bandwidth: {value: 6 B/cycle, source: core}
memory:
  bandwidth: {value: 250 GB/s, range: [166 GB/s, 250 GB/s], source: unconfirmed}
  peak_bandwidth: {value: 307.2 GB/s, source: ark}
sources:
  ark: {kind: datasheet, url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/intel-cpus.csv"}
  all-cores: {kind: estimated, reason: "every core at the base clock, against one core at the clock above"}
  turbo: {kind: estimated, reason: "between the base clock and the top one"}
  core: {kind: estimated, reason: "typical of this core, and not measured"}
  unconfirmed: {kind: estimated, reason: "commonly quoted, but not seen in a source"}
