#!/usr/bin/env python3
"""Holds offload-estimate against traces of generated loop nests.

An exact figure must equal the trace, an upper bound must not be below it, and no loop whose trips conflict may be
called parallel. Wrapping a nest in classes, lambdas and helpers in a second file must change no figure.
"""
import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nests import PARAMETERS, Nest, Style, Watched, Wrapped, sizes_of, write_nest

INPUTS = Path(__file__).resolve().parent / "inputs"
TRACE = INPUTS.parents[1] / "oracles" / "trace"
NESTS_PER_FILE = 100
FIGURES = ("bytes_in", "bytes_out", "flops")


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command[0]} ended with status {done.returncode}:\n{done.stderr[-3000:]}")
    return done.stdout


def write(path: Path, nests: list[Nest], *headers: str) -> Path:
    includes = "".join(f'#include "{header}"\n' for header in ("support.h", *headers))
    path.write_text(includes + "".join(nest.source for nest in nests))
    return path


def trace(folder: Path, plain: Path, seeds: Sequence[int]) -> list[list[int]]:
    """For each nest, what support.c prints."""
    watched = [write_nest(seed, Watched()).source.replace("nest", "watched", 1) for seed in seeds]
    calls = ["measure(nest{0}, watched{0}, {n}, {m}, {lda});\n".format(seed, **sizes_of(seed)) for seed in seeds]
    (folder / "main.c").write_text("".join([
        f'#include "support.h"\ntypedef double nest_type({PARAMETERS});\n',
        "void measure(nest_type *, nest_type *, int, int, int);\n",
        *(f"nest_type nest{seed};\n" for seed in seeds), *watched, "int main(void) {\n", *calls, "}\n"]))
    compiler = ["clang-22", "-w", f"-I{INPUTS}", f"-I{TRACE}"]
    run(*compiler, f"@{TRACE / 'flags.rsp'}", "-c", plain, "-o", folder / "plain.o")
    run(*compiler, folder / "main.c", folder / "plain.o", INPUTS / "support.c", TRACE / "trace.c",
        "-pthread", "-o", folder / "program")
    return [[int(word) for word in line.split()] for line in run(folder / "program").splitlines()]


def analyse(tool: Path, seeds: Sequence[int], *files: Path) -> dict[str, Any]:
    """The outermost region of each nest."""
    sizes = [f"--param=nest{seed}:{name}={value}" for seed in seeds for name, value in sizes_of(seed).items()]
    report = json.loads(run(tool, "--no-cache", "--format=json", *sizes, *files, "--", "-w", f"-I{INPUTS}"))
    return {region["function"]: region for region in report["regions"] if not region["parent"]}


def against_trace(region: Any, nest: Nest, traced: list[int]) -> list[str]:
    bytes_in, bytes_out, conflicts, ordered = traced
    faults = []
    # The sum is on the stack, where the trace does not look, and a loop may never reach it.
    for name, truths in (("bytes_in", [bytes_in]), ("bytes_out", [bytes_out, bytes_out + 8 * nest.has_sum])):
        value, bound = region[name]["value"], region[name]["bound"]
        if value is not None and (value < truths[0] or bound == "exact" and value not in truths):
            faults.append(f"{name} is {value} ({bound}), but the trace has {truths[-1]}")
    if region["parallelism"] == "parallel" and conflicts or region["parallelism"] == "reduction" and ordered:
        faults.append(f"it is called {region['parallelism']}, but its trips conflict")
    return faults


def against_plain(plain: Any, wrapped: Any) -> list[str]:
    def summary(region: Any) -> dict[str, Any]:
        return {"parallelism": region["parallelism"],
                **{name: (region[name]["value"], region[name]["bound"]) for name in FIGURES}}
    return [f"{name} is {value}, but {summary(wrapped)[name]} once wrapped"
            for name, value in summary(plain).items() if summary(wrapped)[name] != value]


def check(tool: Path, folder: Path, seeds: Sequence[int], wrap: bool, tally: Counter[str]) -> None:
    nests = [write_nest(seed, Style()) for seed in seeds]
    plain = write(folder / "plain.c", nests)
    regions = analyse(tool, seeds, plain)
    if wrap:
        source = write(folder / "wrapped.cpp", [write_nest(seed, Wrapped()) for seed in seeds], "wrappers.hpp")
        wrapped = analyse(tool, seeds, source, INPUTS / "wrappers.cpp")
    for seed, nest, traced in zip(seeds, nests, trace(folder, plain, seeds), strict=True):
        region = regions[nest.name]
        faults = against_trace(region, nest, traced) + (against_plain(region, wrapped[nest.name]) if wrap else [])
        tally.update(["nests", f"parallelism {region['parallelism']}",
                      *(f"bytes {region[name]['bound']}" for name in FIGURES[:2])])
        if faults:
            tally["failed"] += 1
            print(f"seed {seed}, {sizes_of(seed)}:", *faults, nest.source, sep="\n", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--nests", type=int, default=60)
    parser.add_argument("--seed", type=int, action="append", help="check this seed in place of a range; may repeat")
    parser.add_argument("--no-wrap", dest="wrap", action="store_false", help="leave out the C++ form")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the last batch's sources")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    chosen = options.seed or range(options.first, options.first + options.nests)
    with tempfile.TemporaryDirectory(prefix="offload-test-") as scratch:
        for first in range(0, len(chosen), NESTS_PER_FILE):
            seeds = chosen[first:first + NESTS_PER_FILE]
            check(options.tool.resolve(), options.keep or Path(scratch), seeds, options.wrap, tally)
    print(", ".join(f"{name}: {count}" for name, count in sorted(tally.items())))
    # Calling everything unknown would break none of the rules above.
    return 1 if tally["failed"] or tally["bytes exact"] < tally["nests"] else 0


if __name__ == "__main__":
    sys.exit(main())
