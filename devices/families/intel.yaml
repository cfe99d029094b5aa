# Intel's GPUs. A unit is a subslice or Xe-core, whose engines share a work-group. Code is taken to
# be compiled for 16 lanes, so each hardware thread holds 16 work-items.
format: 1
name: intel
extends: gpu
compute:
  source: architecture
  simd_width: 16
  groups_per_unit: 16
  integer_share: 1
  issue_interval: 2 cycles
  square: 0 %
memory:
  source: architecture
  latency: 400 ns
  scattered_read: 128 B
l2:
  source: architecture
  usable: 70 %
  latency: 220 cycles
  read: 48 B/cycle
  write: 48 B/cycle
  unit_write: 48 B/cycle
  read_request: 64 B
  write_request: 64 B
l1:
  source: architecture
  capacity: 64 KiB
  bandwidth: 128 B/cycle
  lines_per_cycle: 1
  constant: 0 cycles
  latency: 100 cycles
  line: 64 B
  sector: 64 B
group:
  source: architecture
  memory: 64 KiB
  dispatch: 4 ns
launch:
  source: architecture
  queued: 5 us
  synchronised: 25 us
sources:
  architecture: {kind: estimated, reason: "typical of Intel's GPUs, and not measured"}
