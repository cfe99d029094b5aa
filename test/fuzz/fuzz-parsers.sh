#!/usr/bin/env bash
# Fuzzes each parser from a few good inputs, with a fixed seed. A failing input is left in the build.
# usage: fuzz-parsers.sh TOOL RUNS [SEED]
set -euo pipefail
tool=$(realpath "$1")
build=$(dirname "$tool")
corpus=$(mktemp --directory)
trap 'rm -rf "$corpus"' EXIT
cd "$(dirname "$0")/../.."

mkdir "$corpus"/{sizes,units,config,database,summary,result}
for text in 'n=1e6' 'a::f:v.size()=1,000,000' 'n=-2^20' 'n=0x1f' '2.5%'; do
  printf %s "$text" >"$(mktemp --tmpdir="$corpus/sizes")"
done
for text in '24 GB/s' '1,000 KiB' '7.0e3GFLOP/s' '10 us' '70 %'; do
  printf %s "$text" >"$(mktemp --tmpdir="$corpus/units")"
done
awk '/^```/ { inside = /yaml/; next } inside' docs/configuration.md >"$corpus/config/manual"
cp compile_commands.example.json "$corpus/database"
source=test/cases/openmp/time-loop-remaps.c
"$tool" summarize "$source" -o "$corpus/summary/seed.summary" -- -fopenmp
"$tool" "$source" --format json -o "$corpus/result/seed" -- -fopenmp

for parser in "$corpus"/*; do
  runs=$2
  [[ $parser != */result ]] || runs=$((runs / 10)) # Each renders every format.
  OFFLOAD_FUZZ=${parser##*/} "$build/fuzz-parsers" -runs="$runs" -seed="${3:-1}" -verbosity=0 -print_funcs=0 \
    -artifact_prefix="$build/fuzz-${parser##*/}-" "$parser"
done
