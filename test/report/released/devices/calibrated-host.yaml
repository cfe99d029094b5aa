format: 1
kind: host
name: "calibrated-host"
title: znver1, 1 threads
compute.threads: {value: 1, source: system}
compute.vector: {value: 32 B, source: system}
compute.clock: {value: 1.16 GHz, source: calibration}
compute.scaling: {value: 1, source: calibration}
compute.start_threads: {value: 21.1 ns, source: calibration}
l1.capacity: {value: 32768 B, source: system}
l2.capacity: {value: 524288 B, source: system}
l3.capacity: {value: 67108864 B, source: system}
l2.bandwidth: {value: 63.5 B/cycle, source: calibration}
l3.bandwidth: {value: 53.1 B/cycle, source: calibration}
memory.page_miss: {value: 30.5 cycles, source: calibration}
memory.core_bandwidth: {value: 6.41 GB/s, source: calibration}
memory.bandwidth: {value: 6.41 GB/s, source: calibration}
cost.f32.divide: {value: 1.74 cycles, source: calibration}
latency.f32.divide: {value: 5.04 cycles, source: calibration}
cost.f32.reciprocal: {value: 1.74 cycles, source: calibration}
latency.f32.reciprocal: {value: 5.04 cycles, source: calibration}
cost.f32.sqrt: {value: 1.94 cycles, source: calibration}
latency.f32.sqrt: {value: 5.42 cycles, source: calibration}
cost.f32.rsqrt: {value: 3.74 cycles, source: calibration}
latency.f32.rsqrt: {value: 10.5 cycles, source: calibration}
cost.f32.exp: {value: 4.09 cycles, source: calibration}
latency.f32.exp: {value: 14.6 cycles, source: calibration}
cost.f32.log: {value: 4.46 cycles, source: calibration}
latency.f32.log: {value: 15.7 cycles, source: calibration}
cost.f32.sin: {value: 5.21 cycles, source: calibration}
latency.f32.sin: {value: 20.2 cycles, source: calibration}
cost.f32.tanh: {value: 23.3 cycles, source: calibration}
latency.f32.tanh: {value: 56.2 cycles, source: calibration}
cost.f32.erf: {value: 24.3 cycles, source: calibration}
latency.f32.erf: {value: 47.7 cycles, source: calibration}
cost.f32.atan: {value: 10.9 cycles, source: calibration}
latency.f32.atan: {value: 28.3 cycles, source: calibration}
cost.f32.pow: {value: 9.68 cycles, source: calibration}
latency.f32.pow: {value: 27.2 cycles, source: calibration}
cost.f64.divide: {value: 1.74 cycles, source: calibration}
latency.f64.divide: {value: 5.04 cycles, source: calibration}
cost.f64.reciprocal: {value: 1.74 cycles, source: calibration}
latency.f64.reciprocal: {value: 5.04 cycles, source: calibration}
cost.f64.sqrt: {value: 3.1 cycles, source: calibration}
latency.f64.sqrt: {value: 7.75 cycles, source: calibration}
cost.f64.rsqrt: {value: 5.04 cycles, source: calibration}
latency.f64.rsqrt: {value: 12.8 cycles, source: calibration}
cost.f64.exp: {value: 7.75 cycles, source: calibration}
latency.f64.exp: {value: 15.6 cycles, source: calibration}
cost.f64.log: {value: 6.89 cycles, source: calibration}
latency.f64.log: {value: 19.7 cycles, source: calibration}
cost.f64.sin: {value: 13.3 cycles, source: calibration}
latency.f64.sin: {value: 23.2 cycles, source: calibration}
cost.f64.tanh: {value: 22.6 cycles, source: calibration}
latency.f64.tanh: {value: 52.6 cycles, source: calibration}
cost.f64.erf: {value: 23.1 cycles, source: calibration}
latency.f64.erf: {value: 40.8 cycles, source: calibration}
cost.f64.atan: {value: 13.3 cycles, source: calibration}
latency.f64.atan: {value: 35 cycles, source: calibration}
cost.f64.pow: {value: 23.5 cycles, source: calibration}
latency.f64.pow: {value: 46.7 cycles, source: calibration}
sources:
  calibration: {kind: measured, date: 2027-01-02, method: offload-estimate calibrate}
  system: {kind: datasheet, title: what the system reports}
  guess: {kind: estimated, reason: the system does not report it}
