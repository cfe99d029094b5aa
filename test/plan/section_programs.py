"""Generates loop nests with strides, tiles, clamps and leading dimensions, and a driver for them.

The driver first runs a twin of each function that only notes its subscripts. It then runs the function
with each array against a page that is not there, at one end and then at the other.
"""
import random
import re

DRIVER = """\
#include <stdio.h>
#include <sys/mman.h>
enum { PAGE = 4096, ROOM = 2 * PAGE / sizeof(int) };
static long first[2], end[2];
static int *placed[2], sizes[3], ignored;
static int *note(int array, long at) {
  if (at < first[array]) first[array] = at;
  if (at >= end[array]) end[array] = at + 1;
  ignored = 0;
  return &ignored;
}
int *array(int which) { return placed[which]; }
int size(int which) { return sizes[which]; }
%(twins)s
void prepare(int function, int trial, int least) {
  static int *open[2];
  static unsigned state;
  state = trial ? state : function;
  for (int k = 0; k < 3; ++k) {
    state = state * 1103515245 + 12345;
    sizes[k] = (state >> 16) %% (10 - least) + least;
  }
  first[0] = first[1] = end[0] = end[1] = 0;
  twins[function](0, 0, sizes[0], sizes[1], sizes[2]);
  for (int k = 0; k < 2; ++k) {
    if (!open[k]) {
      open[k] = (int *)((char *)mmap(0, 4 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + PAGE);
      mprotect(open[k], 2 * PAGE, PROT_READ | PROT_WRITE);
    }
    placed[k] = trial %% 2 ? open[k] - first[k] : open[k] + ROOM - end[k];
    for (long at = first[k]; at < end[k]; ++at) placed[k][at] = (at * 7 + k) & 63;
  }
  printf("%%d at %%d %%d %%d:", function, sizes[0], sizes[1], sizes[2]);
  fflush(stdout);
}
void show(unsigned long hash) {
  for (int k = 0; k < 2; ++k)
    for (long at = first[k]; at < end[k]; ++at) hash = hash * 31 + placed[k][at];
  printf(" #%%lx\\n", hash);
}
"""
MAIN = """\
#include <stdlib.h>
void prepare(int function, int trial, int least), show(unsigned long hash);
int *array(int which), size(int which);
int main(int argc, char **argv) {
  for (int function = argc > 1 ? atoi(argv[1]) : 0; function < %(count)d; ++function)
    for (int trial = 0; trial < 60; ++trial) {
      prepare(function, trial, %(least)d);
      int *x = array(0), *y = array(1), n = size(0), m = size(1), s = size(2);
      %(cases)s
    }
}
"""


class Functions:
    def __init__(self, rng: random.Random, size_type: str) -> None:
        self.rng, self.size_type = rng, size_type
        self.is_signed = size_type == "int"

    def pick(self, *choices: str) -> str:
        return self.rng.choice(choices)

    def loop(self, counter: str, size: str, outer: str = "") -> str:
        step = self.pick("1", "1", "1", "1", "2", "3", "4")
        if not self.is_signed:
            test = self.pick(f"< {size}", f"<= {size}", f"< {size} / 2", f"+ 1 < {size}", f"+ s < {size}")
            start = self.pick("0", "0", "1", "s", outer or "0")
            return f"for ({self.size_type} {counter} = {start}; {counter} {test}; {counter} += {step})"
        start = self.pick("0", "0", "0", "1", "-1", "s", *((outer, f"{outer} % 2", f"{outer} + 1") if outer else ()))
        limit = self.pick(size, size, size, f"{size} - 1", f"{size} / 2", f"({size} + 1) / 2", f"{size} - s",
                          f"({size} < s ? {size} : s)", *((outer,) if outer else ()))
        kind = self.pick("int", "int", "int", "long")
        if self.rng.random() < 0.2:
            return f"for ({kind} {counter} = {limit} - 1; {counter} >= {start}; {counter} -= {step})"
        return f"for ({kind} {counter} = {start}; {counter} {self.pick('<', '<', '<=')} {limit}; {counter} += {step})"

    def subscripts(self, counters: str) -> list[str]:
        """Of one array in one nest: they share a shape, as those of a stencil do."""
        shape = self.pick("I", "I", "2 * I", "I * s", "I / 2", "I + s", "(I + s) / 2", "I % 3", "(I < n ? I : n)",
                          *("n - 1 - I", "(I + 1 < n ? I + 1 : n - 1)", "I - s") * self.is_signed) \
            if counters == "i" else \
            self.pick("I * m + J", "I * m + J", "J * n + I", "I * s + J", "I * 16 + J", "I + J", "(I / 2) * m + J / 2",
                      "I * (m + 2) + J", "I * (I + 1) / 2 + J", "J", "I")

        def near(counter: str) -> str:
            return self.pick(counter, counter, counter, f"({counter} + 1)", f"({counter} - {int(self.is_signed)})",
                             *((f"({counter} + k)",) if "k" in counters else ()))
        return [shape.replace("I", near("i")).replace("J", near("j")) for _ in range(2)]

    def nest(self) -> str:
        counters = self.pick("i", "ij", "ij", "ijk")
        loops = [self.loop("i", "n"), self.loop("j", "m", "i"), f"for (int k = 0; k < {self.pick('2', '4')}; ++k)"]
        last = counters[:2][-1]
        test = self.pick("", "", "", "", "if (i % 3 == 1)", f"if ((i + {last}) % 2 == 0)", f"if ({last} != s)",
                         f"if (2 * {last} < n)", "if (s > 4)")
        to, source = self.rng.sample([self.pick("x", "x", "x", "p"), "y"], 2)
        written, read = self.subscripts(counters), self.subscripts(counters)
        value = self.pick(f"i + {last}", f"{source}[{read[0]}]", f"{source}[{read[0]}] - {source}[{read[1]}]",
                          f"(i > 0 ? {source}[{read[0]}] : 5)", f"{to}[{written[1]}] % 7 + 1")
        statement = self.pick(f"{to}[{written[0]}] = {value};", f"{to}[{written[0]}] += {value};", f"sum += {value};",
                              f"{{ {to}[{written[0]}] = {value}; {to}[{written[1]}] = 3; }}")
        return "\n".join([*loops[:len(counters)], test, statement])

    def body(self) -> str:
        def host() -> str:
            return self.pick("", "sum += x[1];", "y[0] += 1;", "if (n > 0) x[n - 1] = 2;", "if (s > 2) sum += y[s];")
        if self.rng.random() < 0.5:
            return self.nest()
        steps = f"{self.nest()}\n{host()}\n{self.nest()}"
        if self.is_signed and self.rng.random() < 0.3:
            return f"for (int s = -1; s <= 1; ++s) {{\n{steps}\n}}"
        return f"for (int step = 0; step < 2; ++step) {{\n{steps}\n}}"


def generate(seed: int, count: int) -> tuple[str, str]:
    """(the functions, the file that is linked with them unseen)

    For an odd seed the tool sees their caller, which passes negative sizes too.
    """
    size_type = {2: "unsigned long", 6: "unsigned"}.get(seed % 8, "int")
    make = Functions(random.Random(seed), size_type)
    parameters = f"int *x, int *y, {size_type} n, {size_type} m, {size_type} s"
    bodies = [f"({parameters}) {{\nlong sum = 0;\nconst long at = {make.pick('2', 's', 'n')};\nint *p = x + at;\n"
              f"{make.body()}\nreturn sum;\n}}\n" for _ in range(count)]
    seen = seed % 2

    def noted(use: re.Match[str]) -> str:
        return f"(*note({int(use[1] == 'y')}, {'at + ' * (use[1] == 'p')}({use[2]})))"
    twins = "".join(f"static long twin{index}" + re.sub(r"\b([xyp])\[([^]]*)\]", noted, body)
                    for index, body in enumerate(bodies))
    twins += f"static long (*const twins[])({parameters}) = {{{', '.join(f'twin{i}' for i in range(count))}}};\n"
    main = MAIN % {"cases": " ".join(f"if (function == {i}) show(nest{i}(x, y, n, m, s));" for i in range(count)),
                   "count": count, "least": -2 * seen}
    functions = "".join(f"long nest{index}{body}" for index, body in enumerate(bodies))
    declarations = "".join(f"long nest{index}({parameters});\n" for index in range(count))
    return functions + main * seen, DRIVER % {"twins": twins} + (declarations + main) * (not seen)
