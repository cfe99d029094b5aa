# AMD's CDNA: a compute unit runs each 64-lane instruction over four cycles, on one of four SIMDs.
format: 1
name: amd
extends: gpu
compute:
  source: architecture
  simd_width: {value: 64, source: rocm-specs}
  registers: {value: 131072, source: rocm-specs}
  thread_registers: 512
  assumed_group: {value: 1024, source: listing}
  sinks_arithmetic: {value: true, source: listing}
  integer_share: 1
  issue_interval: 4 cycles
  square: 0 %
memory:
  source: architecture
  scattered_read: 128 B
l2:
  source: architecture
  usable: 80 %
  latency: {value: 250 cycles, source: rrze}
  read: {value: 26 B/cycle, source: rrze}
  write: 16 B/cycle
  read_request: 64 B
  write_request: 64 B
l1:
  source: architecture
  capacity: 16 KiB
  bandwidth: 64 B/cycle
  lines_per_cycle: 1
  constant: 0 cycles
  latency: {value: 125 cycles, source: rrze}
  line: 64 B
  sector: 64 B
group:
  source: architecture
  memory: 64 KiB
  bandwidth: {value: 128 B/cycle, source: banks}
  broadcast: 4 B
  atomic_retry: 0 cycles
  dispatch: {value: 2.4 ns, source: rrze}
sources:
  rocm-specs: {kind: datasheet, url: "https://github.com/ROCm/ROCm/blob/e396b4898/docs/reference/gpu-arch-specs.rst"}
  rrze: {kind: published, devices: [mi210], title: "an MI210 in gpu-latency, gpu-l2-cache and gpu-small-kernels", url: "https://github.com/RRZE-HPC/gpu-benches/tree/1038c5d"}
  banks: {kind: derived, method: 32 banks of 4 bytes, url: "https://rocm.docs.amd.com/projects/composable_kernel/en/latest/conceptual/ck_tile/hardware/lds_bank_conflicts.html"}
  listing: {kind: measured, method: "read in the machine code of tiled HIP kernels, Clang 14 and 22 -O3 for gfx90a"}
  architecture: {kind: estimated, reason: "typical of AMD's compute units, and not measured"}
