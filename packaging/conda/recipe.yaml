# The conda package, which runs on glibc 2.28 and later. docs/install.md says how to build it.
context:
  version: 0.1.0
  llvm: "22"

package:
  name: offload-estimate
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  skip: not (linux and x86_64)
  script:
    - >-
      cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$PREFIX" -DCMAKE_INSTALL_PREFIX="$PREFIX"
      -DCMAKE_C_COMPILER=clang-${{ llvm }} -DCMAKE_CXX_COMPILER=clang++-${{ llvm }}
    - cmake --build build --parallel "$CPU_COUNT"
    - cmake --install build --strip --component program

requirements:
  build:
    - cmake >=3.25
    - lld ${{ llvm }}.*
    - ninja
  # Clang's libraries bring its compiler with them, so the system root must stand beside those.
  host:
    - clangdev ${{ llvm }}.*
    - clangxx ${{ llvm }}.*
    - doctest
    - gxx 12.*
    - isl
    - libboost-headers
    - llvm-openmp ${{ llvm }}.*
    - llvmdev ${{ llvm }}.*
    - mimalloc
    - rapidjson
    - sysroot_linux-64 2.28.*
    - yaml-cpp 0.8.*
    - zlib
    - zstd
  run:
    - __glibc >=2.28
    - libgcc >=14
    - libstdcxx >=14
  # Clang is linked into the programs, and the plugin uses that of the clangd which loads it.
  ignore_run_exports:
    from_package:
      - clangdev
      - llvm-openmp
      - llvmdev

tests:
  - files:
      source:
        - examples/dot-product/
    requirements:
      run:
        - binutils
        - clangxx ${{ llvm }}.* # For the standard headers, on a machine that has none.
    script:
      - objdump -T "$PREFIX"/bin/offload-* | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1 | grep -E '2\.([01]?[0-9]|2[0-8])$'
      - cd examples/dot-product
      - offload-estimate src/*.cpp -- -Iinclude | grep '84 bytes in all'

about:
  summary: Estimates the cost and gain of GPU offloading from C and C++ source
