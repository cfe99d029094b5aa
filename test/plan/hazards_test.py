#!/usr/bin/env python3
"""Generated programs are planned for one run, and must print the same in another.

Each mixes loops that are safe to move with host code that an edit could break: paths that the
planned arguments skip, inactive code, other names for an array, C++ objects.
OFFLOAD_SEEDS=FIRST:COUNT runs other seeds.
"""
import os
import random

from harness import ROOT, TOOL, ToolTest, main, require_offload_runtime

# {x}, {y} and {z} are different arrays of n elements, and {k} is below 9.
LOOPS = [
    "for (int i = 0; i < n; ++i) {x}[i] = ({y}[i] + {k} * {z}[i]) % 1009;",
    "for (int i = 1; i < n - 1; ++i) {x}[i] = ({y}[i - 1] + {y}[i + 1]) % 1009;",
    "for (int i = 0; i < n; ++i) {x}[i] = {y}[(i * {k} + {z}[i]) % n];",
    "for (int i = 0; i < n; ++i) {x}[{y}[i] % n] += 1;",
    "for (int i = 0; i < EXTRA; ++i) {x}[i] += {k};",
    "for (int t = 0; t < n; t += 4) for (int i = t; i < (t + 4 < n ? t + 4 : n); ++i) {x}[i] += {y}[i] % 7;",
    "{{ int i; for (i = 0; i < n; ++i) {x}[i] += 1; printf(\"%d\\n\", i); }}",
    "{{ struct pair p; for (int i = 0; i < n; ++i) {{ p.u = {y}[i]; p.v = {k}; {x}[i] = sum(p) % 1009; }} }}",
    "for (int i = 0; i < n; ++i) {{ if ({y}[i] < 0) exit(3); {x}[i] = {y}[i] / 2; }}",
    "for (int i = 0; i < n; ++i) {{ assert({y}[i] >= 0); {x}[i] = {y}[i] % 13; }}",
    "{{ long best = -1; int at = 0; for (int i = 0; i < n; ++i) if ({x}[i] > best) {{ best = {x}[i]; at = i; }} "
    "printf(\"%ld %d\\n\", best, at); }}",
    "{{ long *w = (long *)malloc(n * sizeof(long)); for (int i = 0; i < n; ++i) w[i] = {y}[i] + 1; "
    "for (int i = 0; i < n; ++i) {x}[i] = w[n - 1 - i] % 1009; free(w); }}",
    "add(n, {x}, mode ? {y} : {z});",
    "add(n, {x}, {y});",
]
HAZARDS = [
    "if (mode) {x}[{k}] = {y}[0] + 1;",
    "if (mode) show({x}, n);",
    "if (mode && {x}[{k}] > 990) {{ show({y}, n); exit(2); }}",
    "if (!fopen(\"/no/such/file\", \"r\")) {x}[1] += 2;",
    "\n#ifdef TRACE\n{x}[2] += 1; show({y}, n);\n#endif\n",
    "assert(show({x}, n));",
    "{{ long *rows[2] = {{{x}, {y} + 1}}; rows[mode][{k}] += 3; }}",
    "kept = {x} + {k};",
    "if (kept) printf(\"%ld\\n\", ++*kept);",
    "qsort({x}, n, sizeof(long), compare);",
    "memcpy({x}, {y}, {k} * sizeof(long));",
    "{{ int (*call)(const long *, int) = mode ? show : hide; call({x}, n); }}",
    "{{ long *other = {x}; {x} = {y}; {y} = other; }}",
]
CXX_LOOPS = [
    "for (size_t i = 0; i < v.size(); ++i) v[i] = (v[i] + {k}) % 1009;",
    "for (long &e : v) e = e * {k} % 1009;",
    "{{ long t = 0, &r = t; for (int i = 0; i < n; ++i) {{ t = {y}[i]; {x}[i] = r + 1; }} }}",
]
CXX_HAZARDS = [
    "v.push_back({x}[{k}]);",
    "v = std::vector<long>({x}, {x} + n);",
    "try {{ add(n, {x}, {y}); if (mode) throw 1; add(n, {y}, {z}); }} catch (int) {{ show({x}, n); }}",
    "printf(\"%ld\\n\", std::accumulate(v.begin(), v.end(), 0L));",
    "[&] {{ {x}[{k}] += v[0]; }}();",
]

PRELUDE = """\
// tool: rewrite --all --argv '20 0'
// args: {size} 1
// build: {flags}
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef EXTRA
#define EXTRA 5
#endif
struct pair {{ long u, v; }};
static long *kept;
static long sum(struct pair p) {{ return p.u + p.v; }}
static int compare(const void *p, const void *q) {{ return (int)(*(const long *)p - *(const long *)q); }}
static int hide(const long *p, int n) {{ return 1; }}
static int show(const long *p, int n) {{
  long h = 0;
  for (int i = 0; i < n; ++i) h = (h * 31 + p[i]) % 1000003;
  return printf("%ld\\n", h);
}}
static void add(int n, long *to, const long *from) {{
  for (int i = 0; i < n; ++i) to[i] = (to[i] + from[i]) % 1009;
}}
"""


def generate(seed: int, is_cxx: bool) -> str:
    rng = random.Random(seed)

    def statements() -> list[str]:
        kinds = [LOOPS + CXX_LOOPS * is_cxx, HAZARDS + CXX_HAZARDS * is_cxx] * rng.randint(1, 3)
        return [rng.choice(kind).format(k=rng.randrange(1, 9), **dict(zip("xyz", rng.sample("abc", 3))))
                for kind in kinds]

    return "\n".join([
        PRELUDE.format(size=rng.randint(12, 40), flags=rng.choice(["", "-DEXTRA=11", "-DTRACE", "-DNDEBUG"])),
        "#include <numeric>\n#include <vector>" * is_cxx,
        "int main(int argc, char **argv) {\nint n = atoi(argv[1]), mode = atoi(argv[2]);",
        *(f"long *{name} = (long *)calloc(n, sizeof(long));" for name in "abc"),
        "std::vector<long> v(n, 3);" * is_cxx,
        "for (int i = 0; i < n; ++i) { a[i] = i; b[i] = i * i % 17; c[i] = 3 * i % 5; }",
        *statements(), "for (int step = 0; step < 3; ++step) {", *statements(), "}", *statements(),
        "show(v.data(), v.size());" * is_cxx,
        "show(a, n); show(b, n); show(c, n);\n}\n"])


class Hazards(ToolTest):
    def test_a_port_holds_in_a_run_that_was_not_planned(self) -> None:
        first, count = map(int, os.environ.get("OFFLOAD_SEEDS", "0:12").split(":"))
        for seed in range(first, first + count):
            is_cxx = seed % 3 == 0
            self.write(f"made{seed}.{'cpp' if is_cxx else 'c'}", generate(seed, is_cxx))
        self.assertIn(f"{count} passed", self.execute(ROOT / "test/plan/check-ports", TOOL, self.folder).stdout)


if __name__ == "__main__":
    require_offload_runtime()
    main()
