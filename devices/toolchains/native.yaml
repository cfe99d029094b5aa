format: 1
kind: toolchain
name: native
title: The vendor's own compiler (nvcc, hipcc); also for loops that are not offloaded yet
launch:
  sums_in_turns: {value: true, source: libraries}
code:
  small_loop: {value: 5, source: listing}
sources:
  listing: {kind: measured, method: "counted in the machine code of sums and dot products, nvcc 13.0 -O3"}
  libraries: {kind: estimated, reason: as CUB's and Kokkos's reductions are built}
