# Pageable copies follow the host's speed; these were made from timing-host.
format: 1
kind: gpu
name: h100-sxm
title: NVIDIA H100 SXM5 80 GB
pci_ids: ["10de:2330"]
compute:
  units: {value: 132, source: ceilings}
  clock: {value: 1980 MHz, source: ceilings}
  fp32: {value: 65.19 TFLOP/s, source: ceilings}
  fp64: {value: 33.36 TFLOP/s, source: ceilings}
memory:
  capacity: {value: 85.0 GB, source: ceilings}
  bandwidth: {value: 3232 GB/s, source: ceilings}
  copy_share: {value: 93.6 %, source: ceilings}
  peak_bandwidth: {value: 3352 GB/s, source: ceilings}
l2:
  capacity: {value: 50 MiB, source: ceilings}
launch:
  queued: {value: 1.818 us, source: ceilings}
  synchronised: {value: 9.723 us, source: ceilings}
link:
  to_device_pageable:
    value: 6.34 GB/s
    source: ceilings
    by_size: {4 B: 6.249 us, 1 KiB: 7.337 us, 4 KiB: 7.648 us, 16 KiB: 9.409 us,
              64 KiB: 18.82 us, 128 KiB: 20.98 us, 256 KiB: 32.63 us, 512 KiB: 54.62 us,
              1 MiB: 99.77 us, 2 MiB: 184.5 us, 4 MiB: 370.8 us, 8 MiB: 730.2 us,
              16 MiB: 1397 us, 32 MiB: 4306 us, 64 MiB: 10400 us, 256 MiB: 41940 us,
              1 GiB: 169300 us}
  to_host_pageable:
    value: 12.54 GB/s
    source: ceilings
    by_size: {4 B: 7.493 us, 1 KiB: 7.762 us, 4 KiB: 8.187 us, 16 KiB: 9.661 us,
              64 KiB: 17.12 us, 128 KiB: 23.6 us, 256 KiB: 39.67 us, 512 KiB: 72.81 us,
              1 MiB: 133 us, 2 MiB: 225.6 us, 4 MiB: 397.9 us, 8 MiB: 731.6 us,
              16 MiB: 1390 us, 32 MiB: 2736 us, 64 MiB: 5408 us, 256 MiB: 21360 us,
              1 GiB: 85620 us}
  to_device_pinned:
    value: 50.3 GB/s
    source: ceilings
    by_size: {4 B: 6.887 us, 1 KiB: 7.907 us, 4 KiB: 8.283 us, 16 KiB: 10.1 us,
              64 KiB: 10.4 us, 128 KiB: 11.53 us, 256 KiB: 13.98 us, 512 KiB: 19.24 us,
              1 MiB: 29.86 us, 2 MiB: 50.33 us, 4 MiB: 90.93 us, 8 MiB: 172.2 us,
              16 MiB: 351.5 us, 32 MiB: 690.1 us, 64 MiB: 1372 us, 256 MiB: 5188 us,
              1 GiB: 21340 us}
  to_host_pinned:
    value: 53.5 GB/s
    source: ceilings
    by_size: {4 B: 6.92 us, 1 KiB: 6.946 us, 4 KiB: 7.042 us, 16 KiB: 7.089 us,
              64 KiB: 8.168 us, 128 KiB: 9.354 us, 256 KiB: 11.71 us, 512 KiB: 16.51 us,
              1 MiB: 26.69 us, 2 MiB: 45.59 us, 4 MiB: 84.53 us, 8 MiB: 159.6 us,
              16 MiB: 311.2 us, 32 MiB: 623 us, 64 MiB: 1253 us, 256 MiB: 5089 us,
              1 GiB: 20090 us}
model:
  error: {value: 15 %, source: checked}
sources:
  ceilings: {kind: measured, method: "microbenchmarks (test/timing/ceilings/h100-sxm.tsv)"}
  checked: {kind: derived, method: two thirds of the kernels of test/timing lie within it}
