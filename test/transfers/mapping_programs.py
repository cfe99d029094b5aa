"""Random OpenMP programs that map data, and a small runtime that says whether one is correct.

An array has two halves, and every statement treats all the elements of a half alike. The runtime
only follows which side has the latest values of each half.
"""
import random
from dataclasses import dataclass, field, replace

ARRAYS = ("a", "b", "c")
STEPS = 3

Part = tuple[int, ...]
WHOLE: Part = (0, 1)
SECTIONS: dict[Part, str] = {WHOLE: "[0:2 * n]", (0,): "[0:n]", (1,): "[n:n]"}
LOOPS: dict[Part, str] = {WHOLE: "for (int i = 0; i < 2 * n; ++i)", (0,): "for (int i = 0; i < n; ++i)",
                          (1,): "for (int i = n; i < 2 * n; ++i)"}
# The trips on which each holds.
CONDITIONS = {"n > 8": range(STEPS), "n < 8": range(0), "t == 0": range(1), "t % 2 == 1": range(1, STEPS, 2),
              "t == steps - 1": range(STEPS - 1, STEPS)}


class Illegal(Exception):
    """The real runtime would stop, or what it does is undefined."""


@dataclass
class Item:
    array: str
    part: Part
    kind: str
    always: bool = False

    def clause(self) -> str:
        return f"map({'always, ' * self.always}{self.kind}: {self.array}{SECTIONS[self.part]})"


@dataclass
class Statement:
    kind: str  # kernel, host, data, pair, update, swap, loop, if or call
    items: list[Item] = field(default_factory=list)
    exits: list[Item] = field(default_factory=list)
    body: list["Statement"] = field(default_factory=list)
    part: Part = WHOLE
    reads: tuple[str, ...] = ()
    writes: str = ""
    sometimes: bool = False
    condition: str = ""


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def part(self) -> Part:
        return self.random.choice([WHOLE] * 6 + [(0,), (1,)])

    def items(self, arrays: list[str], kinds: list[str], least: Part = (0,)) -> list[Item]:
        return [Item(array, self.random.choice([WHOLE, WHOLE, least]), self.random.choice(kinds),
                     self.random.random() < 0.08) for array in arrays]

    def statement(self, depth: int, in_loop: bool) -> Statement:
        pick = self.random
        kind = pick.choice(["kernel"] * 4 + ["host", "update"] + ["swap"] * in_loop
                           + ["data", "pair", "loop", "if", "call"] * (depth > 0))
        if kind == "swap":
            return Statement(kind, reads=tuple(pick.sample(ARRAYS, 2)))
        some = pick.sample(ARRAYS, pick.randint(1, 3))
        if kind in ("kernel", "host"):
            made = Statement(kind, part=self.part(), reads=tuple(pick.sample(ARRAYS, pick.randint(0, 2))),
                             writes=pick.choice(ARRAYS), sometimes=pick.random() < 0.15)
            if kind == "host":
                made.writes = pick.choice([made.writes, ""])
            else:
                named = [each for each in sorted({*made.reads, made.writes}) if pick.random() < 0.9]
                made.items = self.items(named, ["tofrom"] * 6 + ["to", "from", "alloc"], made.part)
            return made
        if kind == "update":
            return Statement(kind, [Item(some[0], self.part(), pick.choice(["to", "from"]))])
        made = Statement(kind, body=self.block(depth - 1, kind == "loop" or (in_loop and kind != "call")))
        if kind == "data":
            made.items = self.items(some, ["tofrom"] * 4 + ["to", "from", "alloc"])
        elif kind == "pair":
            made.items = self.items(some, ["to", "to", "to", "alloc"])
            made.exits = [Item(item.array, item.part, pick.choice(["from"] * 4 + ["release", "delete"]))
                          for item in made.items]
        elif kind == "if":
            made.condition = pick.choice(list(CONDITIONS)[:None if in_loop else 2])
        return made

    def block(self, depth: int, in_loop: bool = False) -> list[Statement]:
        return [self.statement(depth, in_loop) for _ in range(self.random.randint(1, 3))]


class Runtime:
    def __init__(self) -> None:
        self.counts: dict[tuple[str, Part], int] = {}
        self.host = {(array, half): True for array in ARRAYS for half in WHOLE}
        self.device = dict.fromkeys(self.host, False)
        self.arrays = {name: name for name in ARRAYS}  # Where each pointer leads now.
        self.correct = True
        self.launches = 0

    def entry(self, array: str, part: Part) -> tuple[str, Part] | None:
        for key in self.counts:
            if key[0] == array and set(key[1]) & set(part):
                if not set(part) <= set(key[1]):
                    raise Illegal
                return key
        return None

    def copy(self, item: Item, to_device: bool) -> None:
        source, target = (self.host, self.device) if to_device else (self.device, self.host)
        for half in item.part:
            target[item.array, half] = source[item.array, half]

    def enter(self, item: Item) -> None:
        key = self.entry(item.array, item.part) or (item.array, item.part)
        self.counts[key] = self.counts.get(key, 0) + 1
        if self.counts[key] == 1:
            self.device.update({(item.array, half): False for half in item.part})
        if item.kind in ("to", "tofrom") and (item.always or self.counts[key] == 1):
            self.copy(item, to_device=True)

    def leave(self, item: Item) -> None:
        if key := self.entry(item.array, item.part):
            self.counts[key] = 0 if item.kind == "delete" else self.counts[key] - 1
            if item.kind in ("from", "tofrom") and (item.always or self.counts[key] == 0):
                self.copy(item, to_device=False)
            if self.counts[key] == 0:
                del self.counts[key]

    def compute(self, code: Statement) -> None:
        here, there = (self.device, self.host) if code.kind == "kernel" else (self.host, self.device)
        if code.kind == "kernel":
            self.launches += 1
            named = {item.array for item in code.items}
            for array in {*code.reads, code.writes}:
                # A bare pointer is looked up by the address that it holds.
                if not self.entry(array, code.part if array in named else (0, *code.part)):
                    raise Illegal
        for half in code.part:
            self.correct &= all(here[array, half] for array in code.reads)
            if code.writes:
                here[code.writes, half] |= not code.sometimes
                there[code.writes, half] = False

    def resolve(self, code: Statement) -> Statement:
        def items(written: list[Item]) -> list[Item]:
            return [replace(item, array=self.arrays[item.array]) for item in written]
        return replace(code, items=items(code.items), exits=items(code.exits),
                       reads=tuple(self.arrays[name] for name in code.reads), writes=self.arrays.get(code.writes, ""))

    def run(self, block: list[Statement], trip: int = 0) -> None:
        for written in block:
            code, before = self.resolve(written), dict(self.arrays)
            if code.kind == "swap":
                self.arrays.update(zip(written.reads, reversed(code.reads)))
                continue
            if code.kind == "update":
                if self.entry(code.items[0].array, code.items[0].part):
                    self.copy(code.items[0], code.items[0].kind == "to")
                continue
            for item in code.items:
                self.enter(item)
            if code.kind in ("kernel", "host"):
                self.compute(code)
            elif code.kind == "loop":
                for each in range(STEPS):
                    self.run(code.body, each)
            elif code.kind != "if" or trip in CONDITIONS[code.condition]:
                self.run(code.body, trip)
            if code.kind == "call":
                self.arrays = before
            for item in self.resolve(written).exits or code.items:
                self.leave(item)


class Printer:
    def __init__(self, name: str) -> None:
        self.name = name
        self.helpers: list[str] = []

    def computation(self, code: Statement) -> list[str]:
        value = " + ".join([f"3 * {array}[i]" for array in code.reads] + ["i"])
        target = f"{code.writes}[i] =" if code.writes else "check +="
        return [LOOPS[code.part], f"  {'if (i % 3 == 0) ' * code.sometimes}{target} {value};"]

    def statement(self, code: Statement) -> list[str]:
        clauses = " ".join(item.clause() for item in code.items)
        body = ["{", *self.block(code.body), "}"]
        match code.kind:
            case "kernel":
                return [f"#pragma omp target teams distribute parallel for {clauses}", *self.computation(code)]
            case "host":
                return self.computation(code)
            case "swap":
                left, right = code.reads
                return [f"{{ unsigned *old = {left}; {left} = {right}; {right} = old; }}"]
            case "update":
                [item] = code.items
                return [f"#pragma omp target update {item.kind}({item.array}{SECTIONS[item.part]})"]
            case "data":
                return [f"#pragma omp target data {clauses}", *body]
            case "pair":
                return [f"#pragma omp target enter data {clauses}", *body,
                        f"#pragma omp target exit data {' '.join(item.clause() for item in code.exits)}"]
            case "loop":
                return ["for (int t = 0; t < steps; ++t)", *body]
            case "if":
                return [f"if ({code.condition})", *body]
        helper = f"{self.name}_part{len(self.helpers)}"
        self.helpers.append("\n".join(
            [f"static void {helper}(int n, int steps, unsigned *a, unsigned *b, unsigned *c)", *body]))
        return [f"{helper}(n, steps, a, b, c);"]

    def block(self, block: list[Statement]) -> list[str]:
        return [f"  {line}" for code in block for line in self.statement(code)]

    def program(self, block: list[Statement]) -> str:
        lines = [f"static void {self.name}(int n, int steps) {{", "  check = 0;",
                 *(f"  unsigned *{array} = malloc(2 * n * sizeof(unsigned));" for array in ARRAYS),
                 f"  {LOOPS[WHOLE]}", "    a[i] = i, b[i] = 5 * i, c[i] = 7;", *self.block(block),
                 f"  {LOOPS[WHOLE]}", "    check = 31 * check + a[i] + 2 * b[i] + 3 * c[i];",
                 f'  printf("{self.name} %u\\n", check);', *(f"  free({array});" for array in ARRAYS), "}"]
        return "\n".join([f"// begin {self.name}", *self.helpers, *lines])


def generate(seed: int, count: int) -> tuple[str, dict[str, bool]]:
    """One C file, and for each of its programs whether it is correct. Two in three are."""
    generator = Generator(seed)
    programs: dict[str, bool] = {}
    text = ["#include <stdio.h>", "#include <stdlib.h>", "static unsigned check;"]
    while len(programs) < count:
        block, runtime = generator.block(3), Runtime()
        try:
            runtime.run(block)
        except Illegal:
            continue
        correct = runtime.correct and all(runtime.host.values())
        # What stays mapped would be found by the next program that gets the same addresses.
        if runtime.launches >= 2 and not runtime.counts and correct == (len(programs) % 3 != 2):
            programs[name := f"program{len(programs)}"] = correct
            text.append(Printer(name).program(block))
    text += ["// begin main", "int main(int argc, char **argv) {", "  int n = atoi(argv[1]), steps = atoi(argv[2]);",
             *(f"  {name}(n, steps);" for name in programs), "}", ""]
    return "\n".join(text), programs
