# AMD's CDNA: a compute unit runs each 64-lane instruction over four cycles, on one of four SIMDs.
format: 1
name: amd
extends: gpu
compute:
  source: architecture
  simd_width: {value: 64, source: rocm-specs}
  integer_share: 1
  issue_interval: 4 cycles
memory:
  source: architecture
  scattered_read: 128 B
l2:
  source: architecture
  usable: 80 %
  read: 20 B/cycle
  write: 16 B/cycle
  read_request: 64 B
  write_request: 64 B
l1:
  source: architecture
  capacity: 16 KiB
  bandwidth: 64 B/cycle
  lines_per_cycle: 1
  latency: 120 cycles
  line: 64 B
  sector: 64 B
group:
  source: architecture
  memory: 64 KiB
  dispatch: 1 ns
sources:
  rocm-specs: {kind: datasheet, url: "https://github.com/ROCm/ROCm/blob/e396b4898/docs/reference/gpu-arch-specs.rst"}
  architecture: {kind: estimated, reason: "typical of AMD's compute units, and not measured"}
