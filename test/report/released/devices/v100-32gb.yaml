format: 1
name: v100-32gb
extends: v100
memory:
  capacity: {value: 32 GiB, source: sheet}
  bandwidth: {value: 820 GB/s, range: [805 GB/s, 831 GB/s], source: triad}
sources:
  sheet: {kind: datasheet, title: Tesla V100 brief, page: 2}
  triad: {kind: measured, date: 2026-03-02, method: "triad, 1 GiB arrays, median of 20"}
