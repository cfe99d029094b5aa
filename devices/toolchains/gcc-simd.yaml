format: 1
kind: toolchain
name: gcc-simd
title: GCC's OpenMP offloading, with simd on the directive
code:
  bandwidth_share: {value: 67 %, source: calibration}
overhead:
  source: calibration
  launch: {value: 1070 us, range: [380 us, 1100 us]}
  copy: 2 us
sources:
  calibration:
    kind: measured
    method: >-
      GCC 12 with -O2 on an H100, data resident, medians of 9 by the wall clock. Copies and sums of 1 to 131,072 doubles
      take 1.08 ms each (0.38 ms for the process's first ones), and a copy of 1 GiB 2.15 ms, which leaves 2.0 TB/s.
      An update of one double takes 6 to 8 us.
