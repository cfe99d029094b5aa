# Intel's integrated GPUs of the Skylake to Comet Lake years. A subslice has 8 execution units of 7
# threads, and no data cache of its own: every access goes to what Intel calls L3, our l2.
format: 1
name: intel-gen9
extends: intel
compute:
  threads_per_unit: {value: 896, source: architecture}
l2:
  source: architecture
  read: 64 B/cycle
  write: 64 B/cycle
l1:
  source: architecture
  capacity: 1 KiB
  bandwidth: 64 B/cycle
  latency: 200 cycles
group:
  dispatch: {value: 16 ns, source: architecture}
launch:
  queued: {value: 10 us, source: architecture}
  synchronised: {value: 29.4 us, range: [29.4 us, 34.6 us], source: clpeak}
link:
  shares_memory: {value: true, source: ark}
sources:
  architecture: {kind: estimated, reason: "typical of Intel's Gen9, and not measured"}
  ark: {kind: datasheet, url: "https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d88/dataset/intel-cpus.csv"}
  clpeak:
    kind: estimated
    reason: OpenCL's launch latency on the GPU of an i7-10875H and on a UHD 620
    url: https://github.com/krrishnarraj/clpeak
