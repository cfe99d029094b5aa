format: 1
kind: toolchain
name: nvhpc
title: NVIDIA's HPC compilers (nvc, nvc++)
default_for: [openacc]
launch:
  source: guess
  group_size: 128
  most_groups: 65535
overhead:
  source: guess
  launch: 5 us
  copy: 2 us
sources:
  guess: {kind: estimated, reason: "a thin runtime over CUDA, and not measured"}
