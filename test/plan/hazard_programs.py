"""Generates programs that mix loops which are safe to move with code that an edit could break.

In a statement, $x, $y and $z are different arrays of n elements, and $k is below 9. The arithmetic
is on integers, or on whole numbers in floating point, so no order of a sum changes what is printed.
"""
import random
import re
from string import Template

# Each holds a loop that is safe to move.
LOOPS = [
    "for (int i = 0; i < n; ++i) $x[i] = ($y[i] + $k * $z[i]) % 1009;",
    "for (int i = 1; i < n - 1; ++i) $x[i] = ($y[i - 1] + $y[i + 1]) % 1009;",
    "for (int i = 0; i < n; ++i) $x[i] = $y[(i * $k + $z[i]) % n];",
    "for (int i = 0; i < n; ++i) $x[$y[i] % n] += 1;",
    "for (int i = 0; i < EXTRA; ++i) $x[i] += $k;",
    "for (int i = n - 1; i >= $k; i -= 2) $x[i] = $y[i - $k];",
    "for (int i = 0; i < n; ++i) if ($y[i] % 3 == mode) $x[i] = i;",
    "for (int i = 0; i < (mode ? n : $k); ++i) $x[i] = $y[i] + 1;",
    "for (int t = 0; t < n; t += 4) for (int i = t; i < (t + 4 < n ? t + 4 : n); ++i) $x[i] += $y[i] % 7;",
    "for (int i = 0; i < n; ++i) $x[i] = $y[i + $k < n ? i + $k : n - 1];",
    "for (int i = 0; i < n; ++i) $x[i] = $y[i] * factor % 1009;",
    "for (int i = 0; i < n; ++i) $x[i] = scaled($y[i]);",
    "for (int i = 0; i < limit; ++i) $x[i] += 2;",
    "{ int i; for (i = 0; i < n; ++i) $x[i] += 1; printf(\"%d\\n\", i); }",
    "{ int i = mode; while (i < n) { $x[i] += $y[i] % 5; i++; } printf(\"%d\\n\", i); }",
    "{ long *p = $x; for (int i = $k; i < n; ++i) *p++ = $y[i]; printf(\"%d\\n\", (int)(p - $x)); }",
    "for (long *p = $x + mode; p < $x + n; ++p) *p = (*p + $k) % 1009;",
    "{ struct pair p; for (int i = 0; i < n; ++i) { p.u = $y[i]; p.v = $k; $x[i] = sum(p) % 1009; } }",
    "{ union word w; for (int i = 0; i < n; ++i) { w.whole = $y[i]; $x[i] = w.bytes[0]; } }",
    "{ struct view to = {$x, n}; for (int i = 0; i < to.size; ++i) to.at[i] += $y[i] % 3; }",
    "for (int i = 0; i < n; ++i) { if ($y[i] < 0) exit(3); $x[i] = $y[i] / 2; }",
    "for (int i = 0; i < n; ++i) { assert($y[i] >= 0); $x[i] = $y[i] % 13; }",
    "{ long s = 0; for (int i = 0; i < n; ++i) s += $x[i]; $y[$k] = s % 1009; }",
    "{ long last = 0; for (int i = 0; i < n; ++i) { last = $y[i]; $x[i] = last + 1; } printf(\"%ld\\n\", last); }",
    "{ long best = -1; int at = 0; for (int i = 0; i < n; ++i) if ($x[i] > best) { best = $x[i]; at = i; } "
    "printf(\"%ld %d\\n\", best, at); }",
    "{ long *w = (long *)malloc(n * sizeof(long)); for (int i = 0; i < n; ++i) w[i] = $y[i] + 1; "
    "for (int i = 0; i < n; ++i) $x[i] = w[n - 1 - i] % 1009; free(w); }",
    "for (int i = 0; i < n; ++i) for (int j = 0; j < 9; ++j) grid[i][j] = (grid[i][j] + $x[i] + j) % 1009;",
    "for (int i = 1; i < n; ++i) $x[i] = (grid[i - 1][$k] + grid[i][0]) % 1009;",
    "for (int i = 0; i < n; ++i) for (int j = 0; j < 9; ++j) block[i][j] = (block[i][j] + $x[i]) % 1009;",
    "for (int i = 0; i < n; ++i) block[i][$k] = grid[n - 1 - i][$k];",
    "for (int i = 0; i < n; ++i) $x[i] = table[$y[i] % 8];",
]
HAZARDS = [
    "add(n, $x, mode ? $y : $z);",
    "add(n, $x, $y);",
    "add(n - 1, $x + 1, mode ? $x : $y);",
    "if (mode) $x[$k] = $y[0] + 1;",
    "if (mode) show($x, n);",
    "if (mode && $x[$k] > 990) { show($y, n); exit(2); }",
    "if (mode) factor = $x[$k] % 5;",
    "if (!fopen(\"/no/such/file\", \"r\")) $x[1] += 2;",
    "\n#ifdef TRACE\n$x[2] += 1; show($y, n);\n#endif\n",
    "assert(show($x, n));",
    "errno = 0; for (int i = 0; i < n; ++i) $x[i] = log($y[i] - 3.0) > 1; printf(\"%d\\n\", errno != 0);",
    "{ long *rows[2] = {$x, $y + 1}; rows[mode][$k] += 3; }",
    "kept = $x + $k;",
    "if (kept) printf(\"%ld\\n\", ++*kept);",
    "{ long *late = NULL; for (int t = 0; t < 2; ++t) { add(n, $x, $y); if (late) ++late[$k]; late = $x; } }",
    "qsort($x, n, sizeof(long), compare);",
    "{ int order[3] = {1, $k, 0}; keys = $x; qsort(order, 3, sizeof(int), by_key); printf(\"%ld\\n\", $x[*order]); }",
    "memcpy($x, $y, $k * sizeof(long));",
    "memset($x + $k, 0, mode * sizeof(long));",
    "printf(\"%d\\n\", memcmp($x, $y, n * sizeof(long)) > 0);",
    "{ int (*call)(const long *, int) = mode ? show : hide; call($x, n); }",
    "{ long *other = $x; $x = $y; $y = other; }",
    "{ long *fresh = (long *)calloc(n, sizeof(long)); fresh[$k] = $x[0]; kept = NULL; $x = fresh; }",
    "for (int i = 1; i < n; ++i) $x[i] = ($x[i - 1] + $y[i]) % 1009;",
    "for (int i = 0; i < n - 1; ++i) $x[i + mode] = ($x[i] + 1) % 1009;",
    "{ long *own[4]; for (int i = 0; i < 4; ++i) own[i] = (long *)calloc(1, 8); "
    "for (int i = 0; i < 4; ++i) { $x[i] += *own[i]; free(own[i]); } }",
    "grid[$k][mode] += 1;",
    "show(grid[$k], 9);",
    "if (mode) { long *other = grid[0]; grid[0] = grid[$k]; grid[$k] = other; }",
    "if (mode) grid[1] = grid[$k];",
    "block[0][9 * $k + 1] += 1;",
    "kept = block[$k];",
    "table[$k - 1] = $x[0];",
    "configure(mode);",
    "observe($x + $k);",
    "notify();",
    "elsewhere(n, $x, $y);",
]
CXX_LOOPS = [
    "for (size_t i = 0; i < v.size(); ++i) v[i] = (v[i] + $k) % 1009;",
    "for (long &e : v) e = e * $k % 1009;",
    "for (auto it = v.begin(); it != v.end(); ++it) *it = (*it + $x[$k]) % 1009;",
    "{ long t = 0, &r = t; for (int i = 0; i < n; ++i) { t = $y[i]; $x[i] = r + 1; } }",
    "for (int i = 0; i < n; ++i) { const long &r = $y[i] + 1; $x[i] = r; }",
    "for (int i = 0; i < n; ++i) $x[i] = ($y[i] + AtStart) % 1009;",
    "{ std::complex<double> s; for (int i = 0; i < n; ++i) s += std::complex<double>($x[i], 1); "
    "printf(\"%.0f %.0f\\n\", s.real(), s.imag()); }",
    "std::transform($x, $x + n, $y, $z, [](long p, long q) { return (p + q) % 1009; });",
    "std::fill(v.begin() + $k, v.end(), $x[0] + 0);",
    "{ const long s = std::accumulate(v.begin(), v.end(), 0L); printf(\"%ld\\n\", s); }",
    "for (int i = 0; i < n; ++i) for (size_t j = 0; j < nested[i].size(); ++j) nested[i][j] += $x[i] % 7;",
    "for (int i = 0; i < n; ++i) $x[i] = nested[i][1] % 1009;",
]
CXX_HAZARDS = [
    "v.push_back($x[$k]);",
    "if (mode) v.resize(v.size() * 2, 1);",
    "v = std::vector<long>($x, $x + n);",
    "try { add(n, $x, $y); if (mode) throw 1; add(n, $y, $z); } catch (int) { show($x, n); }",
    "printf(\"%ld\\n\", std::accumulate(v.begin(), v.end(), 0L));",
    "[&] { $x[$k] += v[0]; }();",
    "{ std::vector<Counted> w(n); for (int i = 0; i < n; ++i) w[i] = Counted{$x[i]}; "
    "printf(\"%ld %ld\\n\", Counted::Stores, w[$k].Value); }",
    "{ Watcher atEnd{$x}; add(n, $x, $y); }",
    "{ struct pair p = {0, 0};\n#pragma omp parallel for reduction(both : p)\n"
    "for (int i = 0; i < n; ++i) { p.u += $x[i]; p.v += 1; } printf(\"%ld\\n\", sum(p)); }",
    "std::sort(v.begin(), v.end(), [&](long p, long q) { return $x[p % n] * 2000 + p < $x[q % n] * 2000 + q; });",
    "nested[$k].push_back(1);",
    "if (mode) nested[0].swap(nested[$k]);",
    "lift(n, $x); lift(n, halves.data()); printf(\"%g\\n\", halves[$k]);",
]

# What a program gets before `main`, if it mentions the name.
DEFINITIONS = {
    "std::complex": "#include <complex>",
    "std::(transform|fill|sort)": "#include <algorithm>",
    "std::accumulate": "#include <numeric>",
    "std::vector": "#include <vector>",
    "errno": "#include <errno.h>\n#include <math.h>",
    "EXTRA": "#ifndef EXTRA\n#define EXTRA 5\n#endif",
    "pair": "struct pair { long u, v; };\nstatic long sum(struct pair p) { return p.u + p.v; }",
    "both": "#pragma omp declare reduction(both : pair : omp_out.u += omp_in.u, omp_out.v += omp_in.v) "
            "initializer(omp_priv = pair{0, 0})",
    "word": "union word { long whole; unsigned char bytes[8]; };",
    "view": "struct view { long *at; int size; };",
    "kept": "static long *kept;",
    "table": "static long table[8] = {3, 1, 4, 1, 5, 9, 2, 6};",
    "factor|scaled|limit|configure": "long factor = 2;\nint limit = 5;\nvoid configure(int mode);",
    "scaled": "static long scaled(long e) { return e * factor % 1009; }",
    "observe|notify": "void observe(long *element);\nvoid notify(void);",
    "compare": "static int compare(const void *p, const void *q) { return *(const long *)p - *(const long *)q; }",
    "by_key": "static const long *keys;\nstatic int by_key(const void *p, const void *q) "
              "{ return keys[*(const int *)p] - keys[*(const int *)q]; }",
    "hide": "static int hide(const long *p, int n) { return 1; }",
    "add": "static void add(int n, long *to, const long *from) {\n"
           "for (int i = 0; i < n; ++i) to[i] = (to[i] + from[i]) % 1009;\n}",
    "elsewhere": "void elsewhere(int n, long *to, long *from);\nvoid shared(int n, long *to, const long *from) {\n"
                 "for (int i = 0; i < n; ++i) to[i] = (to[i] + from[i]) % 1009;\n}",
    "AtStart": "static const long AtStart = getenv(\"NO_SUCH_NAME\") ? 1 : 7;",
    "Counted": "struct Counted {\nlong Value;\nstatic inline long Stores;\n"
               "void operator=(const Counted &Other) { Value = Other.Value; ++Stores; }\n};",
    "Watcher": "struct Watcher {\nconst long *Seen;\n~Watcher() { printf(\"%ld\\n\", Seen[1]); }\n};",
    "lift": "template <class T> void lift(int n, T *p) {\nfor (int i = 0; i < n; ++i) p[i] += 1;\n}",
}
# The locals of `main` that it gets if it mentions them: how each is made, and how it is shown.
LOCALS = {
    "v": ("std::vector<long> v(n, 3);", "show(v.data(), v.size());"),
    "halves": ("std::vector<float> halves(n, 0.5f);", ""),
    "nested": ("std::vector<std::vector<long>> nested(n, std::vector<long>(3, 1));",
               "for (int i = 0; i < n; ++i) show(nested[i].data(), nested[i].size());"),
    "grid": ("long **grid = (long **)malloc(n * sizeof(long *));\n"
             "for (int i = 0; i < n; ++i) grid[i] = (long *)calloc(9, sizeof(long));",
             "for (int i = 0; i < n; ++i) show(grid[i], 9);"),
    "block": ("long **block = (long **)malloc(n * sizeof(long *)), *cells = (long *)calloc(9 * n, sizeof(long));\n"
              "for (int i = 0; i < n; ++i) block[i] = cells + 9 * i;", "show(cells, 9 * n);"),
}
# The file that the tool is not shown.
UNNAMED = {
    "configure": "extern long factor;\nextern int limit;\n"
                 "void configure(int mode) { factor += mode; limit = 9 + mode; }",
    "observe|notify": "static long *watched;\nvoid observe(long *element) { watched = element; }\n"
                      "void notify(void) { if (watched) printf(\"%ld\\n\", ++*watched); }",
    "elsewhere": "void shared(int n, long *to, const long *from);\n"
                 "void elsewhere(int n, long *to, long *from) { shared(n, to, from); shared(n - 1, to + 1, to); }",
}

HEAD = Template("""\
// tool: rewrite --all --argv '$planned'
// args: $size 1
// build: $flags
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static int show(const long *p, int n) {
  long h = 0;
  for (int i = 0; i < n; ++i) h = (h * 31 + p[i]) % 1000003;
  return printf("%ld\\n", h);
}""")


def mentioned(table, text):
    return [entry for name, entry in table.items() if re.search(rf"(?<![.\w])({name})\b", text)]


def generate(seed: int, is_cxx: bool) -> tuple[str, str]:
    """(the program, the file that is linked with it unseen)"""
    rng = random.Random(seed)

    def draw(statements: list[str]) -> str:
        names = dict(zip("xyz", rng.sample("abc", 3)))
        return Template(rng.choice(statements)).substitute(names, k=rng.randrange(1, 9))

    def block() -> list[str]:
        return [line for _ in range(rng.randint(1, 3))
                for line in (draw(LOOPS + CXX_LOOPS * is_cxx) + " // safe", draw(HAZARDS + CXX_HAZARDS * is_cxx))]

    steps = "\n".join([*block(), "for (int step = 0; step < 3; ++step) {", *block(), "}", *block()])
    own = mentioned(LOCALS, steps)
    body = "\n".join([
        "int main(int argc, char **argv) {",
        "int n = argc > 1 ? atoi(argv[1]) : 20, mode = argc > 2 ? atoi(argv[2]) : 0;",
        *(f"long *{name} = (long *)calloc(n, sizeof(long));" for name in "abc"),
        *(made for made, _ in own),
        "for (int i = 0; i < n; ++i) { a[i] = i; b[i] = i * i % 17; c[i] = 3 * i % 5; }",
        steps, *(shown for _, shown in own), "show(a, n); show(b, n); show(c, n);\n}\n"])
    head = HEAD.substitute(planned=rng.choice(["", "20 0"]), size=rng.randint(12, 40),
                           flags=rng.choice(["", "-DEXTRA=11", "-DTRACE", "-DNDEBUG"]))
    unnamed = mentioned(UNNAMED, body)
    return ("\n".join([head, *mentioned(DEFINITIONS, body), body]),
            "\n".join(["#include <stdio.h>", *unnamed, ""]) if unnamed else "")
