# Pageable copies follow the host's speed, which varied up to twofold while these were measured.
format: 1
kind: gpu
name: h200
title: NVIDIA H200 SXM 141 GB
pci_ids: ["10de:2335", "10de:233b"]
compute:
  units: {value: 132, source: ceilings}
  clock: {value: 1980 MHz, source: ceilings}
  fp32: {value: 65.19 TFLOP/s, source: ceilings}
  fp64: {value: 33.27 TFLOP/s, source: ceilings}
memory:
  capacity: {value: 150.1 GB, source: ceilings}
  bandwidth: {value: 4604 GB/s, source: ceilings}
  copy_share: {value: 88.7 %, source: ceilings}
  peak_bandwidth: {value: 4814 GB/s, source: ceilings}
  latency: {value: 332 ns, source: ceilings}
  scattered_read: {value: 117 B, source: ceilings}
  scattered_write: {value: 290 B, source: ceilings}
l2:
  capacity: {value: 60 MiB, source: ceilings}
  latency: {value: 281 cycles, source: ceilings}
  read: {value: 32.8 B/cycle, source: ceilings}
  write: {value: 17.8 B/cycle, source: ceilings}
  read_request: {value: 53 B, source: ceilings}
launch:
  queued: {value: 1.378 us, source: ceilings}
  synchronised: {value: 10.63 us, source: ceilings}
link:
  to_device_pageable:
    value: 5.38 GB/s
    source: ceilings
    by_size: {4 B: 7.944 us, 1 KiB: 9.104 us, 4 KiB: 9.836 us, 16 KiB: 12.27 us,
              64 KiB: 22.8 us, 128 KiB: 26.15 us, 256 KiB: 36.8 us, 512 KiB: 64.39 us,
              1 MiB: 114.2 us, 2 MiB: 214.2 us, 4 MiB: 446.6 us, 8 MiB: 877.3 us,
              16 MiB: 1692 us, 32 MiB: 5914 us, 64 MiB: 12580 us, 256 MiB: 50510 us,
              1 GiB: 199600 us}
  to_host_pageable:
    value: 10.23 GB/s
    source: ceilings
    by_size: {4 B: 9.638 us, 1 KiB: 10.15 us, 4 KiB: 10.3 us, 16 KiB: 11.62 us,
              64 KiB: 19.87 us, 128 KiB: 28.73 us, 256 KiB: 50.8 us, 512 KiB: 88.16 us,
              1 MiB: 147.5 us, 2 MiB: 291.3 us, 4 MiB: 515.9 us, 8 MiB: 1019 us,
              16 MiB: 1844 us, 32 MiB: 4431 us, 64 MiB: 8473 us, 256 MiB: 29000 us,
              1 GiB: 105000 us}
  to_device_pinned:
    value: 47.7 GB/s
    source: ceilings
    by_size: {4 B: 8.897 us, 1 KiB: 10 us, 4 KiB: 10.7 us, 16 KiB: 11.35 us,
              64 KiB: 12.6 us, 128 KiB: 13.46 us, 256 KiB: 14.88 us, 512 KiB: 20.26 us,
              1 MiB: 31.67 us, 2 MiB: 54.07 us, 4 MiB: 96.7 us, 8 MiB: 183.6 us,
              16 MiB: 363.8 us, 32 MiB: 708.7 us, 64 MiB: 1425 us, 256 MiB: 5696 us,
              1 GiB: 22510 us}
  to_host_pinned:
    value: 49.4 GB/s
    source: ceilings
    by_size: {4 B: 8.148 us, 1 KiB: 8.431 us, 4 KiB: 8.411 us, 16 KiB: 8.598 us,
              64 KiB: 9.634 us, 128 KiB: 10.68 us, 256 KiB: 13.05 us, 512 KiB: 17.92 us,
              1 MiB: 28.48 us, 2 MiB: 48.87 us, 4 MiB: 90.68 us, 8 MiB: 173.4 us,
              16 MiB: 343.4 us, 32 MiB: 673.1 us, 64 MiB: 1351 us, 256 MiB: 5466 us,
              1 GiB: 21720 us}
model:
  error: {value: 15 %, source: checked}
sources:
  ceilings: {kind: measured, method: "microbenchmarks (test/timing/ceilings/h200.tsv)"}
  checked: {kind: derived, method: two thirds of the kernels of test/timing lie within it}
