#!/usr/bin/env python3
"""Holds `data-race` against traces of generated loops and kernels.

A race is never reported where no two threads meet. In a loop with affine subscripts none is missed, and in a kernel
none between two warps.
"""
import itertools
import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from harness import ToolTest, main

PROGRAMS = 200
WARP = 32

# A thread, the stretch between two barriers, an array, an element, and whether it is written.
Access = tuple[int, int, str, int, bool]


@dataclass
class Program:
    source: str
    trace: list[Access]


def threads_meet(trace: Iterable[Access], together: int = 1) -> bool:
    """Whether two threads conflict that are not among the same `together` neighbours."""
    users: defaultdict[tuple[int, str, int], set[int]] = defaultdict(set)
    written = set()
    for thread, phase, array, element, writes in trace:
        users[phase, array, element].add(thread // together)
        if writes:
            written.add((phase, array, element))
    return any(len(users[place]) > 1 for place in written)


def affine_loop(seed: int) -> Program:
    chance = random.Random(seed)
    rows, columns = chance.choice([2, 7, 40, 150]), chance.choice([1, 3, 20])
    own = f"{columns} * i + j"

    def subscript() -> str:
        if chance.random() < 0.7:
            return f"{own} + {chance.choice([0, 0, 0, 0, 1, columns, 70 * columns, rows * columns])}"
        return f"{chance.choice([0, 1, 2, columns, -columns])} * i + {chance.choice([0, 1, rows])} * j + 3000"

    statements = [(chance.choice(["1", "1", "i % 2 == 0", f"i >= {rows // 2}", "i == 1"]), chance.choice("ab"),
                   subscript(), chance.choice(["=", "=", "+="]), chance.choice("abcc"), subscript())
                  for _ in range(chance.randint(1, 2))]
    body = "".join(f"      if ({guard}) {target}[{to}] {sign} {source}[{at}] + i + {number}.5 * j + {number};\n"
                   for number, (guard, target, to, sign, source, at) in enumerate(statements))
    trace: list[Access] = []
    for guard, target, to, _, source, at in statements:
        run = eval(f"lambda i, j: ({guard}, {to}, {at})")
        for i, j in itertools.product(range(rows), range(columns)):
            happens, written, read = run(i, j)
            if happens:
                trace += [(i, 0, target, written, True), (i, 0, source, read, False)]
    return Program(f"void f{seed}(double *a, double *b, double *c) {{\n#pragma omp parallel for\n"
                   f"  for (int i = 0; i < {rows}; ++i)\n"
                   f"    for (int j = 0; j < {columns}; ++j) {{\n{body}    }}\n}}\n",
                   trace)


def tiled_kernel(seed: int) -> Program:
    chance = random.Random(seed)
    size, trips = chance.choice([32, 64, 256]), chance.choice([1, 2])
    places = ["t", "t", "t", f"{size - 1} - t", f"(t + 1) % {size}", f"(t + 40) % {size}", "t ^ 1", "t / 2", "0"]
    steps = [(chance.choice(["1", "1", "t < 16", "t == 0"]), chance.choice("pq"), chance.choice(places[:6]),
              chance.choice("pq"), chance.choice(places), chance.random() < 0.6) for _ in range(chance.randint(1, 3))]
    body = "".join(f"    if ({guard}) {target}[{to}] = {source}[{at}] + in[t + {size} * (3 * k + {number})];\n"
                   + "    __syncthreads();\n" * waits
                   for number, (guard, target, to, source, at, waits) in enumerate(steps))
    trace: list[Access] = []
    phase = 0
    for guard, target, to, source, at, waits in steps * trips:
        run = eval(f"lambda t: ({guard}, {to}, {at.replace('/', '//')})")
        for thread in range(size):
            happens, written, read = run(thread)
            if happens:
                trace += [(thread, phase, target, written, True), (thread, phase, source, read, False)]
        phase += waits
    return Program(f"__global__ void k{seed}(const float *in) {{\n  __shared__ float p[{size}], q[{size}];\n"
                   f"  const int t = threadIdx.x;\n  for (int k = 0; k < {trips}; ++k) {{\n{body}  }}\n}}\n"
                   f"void f{seed}(const float *in) {{ k{seed}<<<4, {size}>>>(in); }}\n", trace)


class Races(ToolTest):
    def check(self, programs: list[Program], name: str, together: int, *flags: str) -> None:
        self.write(name, "".join(program.source for program in programs))
        racy = {found["function"] for found in self.report(name, "--", *flags)["findings"]
                if found["name"] == "data-race"}
        self.assertTrue(len(programs) / 5 < len(racy) < len(programs) * 4 / 5, "both kinds should be common")
        for seed, program in enumerate(programs):
            with self.subTest(seed=seed):
                if f"f{seed}" in racy:
                    self.assertTrue(threads_meet(program.trace), f"false race in\n{program.source}")
                else:
                    self.assertFalse(threads_meet(program.trace, together), f"missed race in\n{program.source}")

    def test_loops_with_affine_subscripts(self) -> None:
        self.check([affine_loop(seed) for seed in range(PROGRAMS)], "loops.c", 1, "-fopenmp")

    def test_kernels_with_barriers(self) -> None:
        self.check([tiled_kernel(seed) for seed in range(PROGRAMS)], "kernels.cu", WARP)


if __name__ == "__main__":
    main()
