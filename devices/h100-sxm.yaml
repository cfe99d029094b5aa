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
