version: 1
build: build                      # as -p
flags: [-DNDEBUG]                 # added to every compile command
exclude: [third_party, "test/*_mock.cpp"]

sizes:                            # as --param
  n: 1e6
  "solve:grid.nx": 512
  "*count": 4,096
argv: --size 512 --steps 100

devices: [h100-sxm, uhd-630]
host: i5-9300h
thresholds: {occupancy: 30%}

ignore: [uncoalesced-access]
review: {bytes: 5%, launches: 5%, time: 10%}

functions:
  smooth:                         # void smooth(int n, const float *row, float *sum)
    reads: {argument: 2, bytes: 4, times_argument: 1}
    writes: {argument: 3, bytes: 4}
