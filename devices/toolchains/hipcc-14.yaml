format: 1
kind: toolchain
name: hipcc-14
title: A hipcc that is built on Clang 14
extends: native
code:
  misaligned_group_loads: {value: 8 B, source: listing}
sources:
  listing:
    kind: estimated
    reason: >-
      Clang 14 -O3 reads a row of floats with ds_read2_b64 on gfx90a, where Clang 22 takes ds_read2_b32. That the hardware
      then serves one lane in a cycle is inferred from published times (docs/accuracy-times.md).
