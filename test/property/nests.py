"""Random loop nests, each of which can be written out in several ways that touch the same bytes."""
import random
import re
from dataclasses import dataclass

PARAMETERS = ("int n, int m, int lda, double *a, double *b, float *f, double (*u)[24], struct cell *c, "
              "const int *key, const int *start")


class Style:
    """Plain C. A subclass changes how things are spelt, and never what happens."""
    prologue = ""
    each_trip = ""

    def size(self, name: str) -> str:
        return name

    def element(self, array: str, index: str, use: str) -> str:
        """`use` is READ, WRITE or UPDATE; `array` has a {} for the index."""
        return array.format(index)

    def block(self, index: str, count: str, use: str, array: str) -> str:
        return f"&{array}[{index}]"

    def statement(self, text: str) -> str:
        return text


class Watched(Style):
    """Tells support.c of every access and of every trip of the outermost loop."""
    each_trip = "++trip;"

    def element(self, array: str, index: str, use: str) -> str:
        return f"WATCH({array.format(index)}, {use})"

    def block(self, index: str, count: str, use: str, array: str) -> str:
        return f"watch(&{array}[{index}], ({count}) * sizeof(double), {use})"

    def statement(self, text: str) -> str:
        """`x = x + y` is an update too."""
        written = re.search(r"; WATCH\((.*), WRITE\) = v;", text)
        if not written or text.count(f"WATCH({written[1]}, READ)") != 1:
            return text
        return text.replace(f"({written[1]}, READ)", f"({written[1]}, UPDATE)").replace(", WRITE)", ", UPDATE)")


class Wrapped(Style):
    """C++, through the classes and helpers of wrappers.cpp."""
    prologue = "const Box box(n, m, lda); View<double> va(a); Span sb{b};"

    def size(self, name: str) -> str:
        return f"box.{name}()"

    def element(self, array: str, index: str, use: str) -> str:
        spelling = {"a[{}]": "va[{}]", "b[{}]": "sb.at({})", "f[{}]": "element(f, {})"}
        return spelling.get(array, array).format(index)

    def statement(self, text: str) -> str:
        return f"[&] {{ {text} }}();" if len(text) % 2 else f"apply([&] {{ {text} }});"


@dataclass
class Nest:
    name: str
    source: str
    has_sum: bool


def sizes_of(seed: int) -> dict[str, int]:
    roll = random.Random(-seed - 1)
    return {"n": roll.choice([0, 1, 2, 3, 5, 6, 7, 8, 9]), "m": roll.randint(1, 7), "lda": roll.randint(5, 10)}


class Writer:
    """The dice fall alike for every style."""

    def __init__(self, seed: int, style: Style) -> None:
        self.roll, self.style = random.Random(seed), style
        self.n, self.m = style.size("n"), style.size("m")
        self.row = self.roll.choice([self.m, self.m, style.size("lda"), f"({self.m} + 2)", "8"])
        self.with_data = self.one_in(3)
        self.counters: list[str] = []
        self.loops = 0
        self.has_sum = False

    def one_in(self, odds: int) -> bool:
        return self.roll.randrange(odds) == 0

    def counter(self) -> str:
        return self.roll.choice(self.counters + self.counters[-1:])

    def shifted(self) -> str:
        return self.roll.choice(["{}", "{}", "{}", "{}", "({} + 1)", "({} - 1)", "({} + 2)"]).format(self.counter())

    def index(self) -> str:
        i, j = self.counter(), self.counter()
        if self.with_data and self.one_in(5):
            return self.roll.choice([f"key[{i}]", f"key[{i}] * {self.row} + {j}", f"key[{i}] & 1", f"{i} + key[{j}]"])
        if not self.one_in(4):
            return self.roll.choice([self.shifted(), f"{self.shifted()} * {self.row} + {self.shifted()}"])
        return self.roll.choice([
            f"2 * {i}", f"3 * {i} + 1", f"{i} + {j}", f"{self.n} - 1 - {i}", f"{i} / 2", f"({i} - 2) / 3", f"{i} % 3",
            f"({i} + 1) % {self.m}", f"{i} / {self.m}", f"{i} * {self.row}", f"{i} < {j} ? {i} : {j}", "0",
            f"{i} * ({i} + 1) / 2 + {j}", f"({i} * {self.n} + {j}) * {self.m} + {self.counter()}"])

    def element(self, use: str) -> str:
        if self.one_in(8):
            return self.style.element(f"u[{self.shifted()}][{{}}]", f"{self.counter()} % 20 + 2", use)
        array = self.roll.choice(["a[{}]"] * 4 + ["b[{}]"] * 2 + ["f[{}]", "c[{}].x", "c[{}].tag"])
        return self.style.element(array, self.index(), use)

    def condition(self) -> str:
        i, j = self.counter(), self.counter()
        if self.with_data and self.one_in(2):
            return self.roll.choice([f"key[{i}] > 1", f"{j} > 0 && key[{i}] == 0", f"{j} == 1 || key[{i}] < 2"])
        return self.roll.choice([f"{i} > 0", f"{i} < {j}", f"{i} % 2 == 0", f"{i} != {j}", f"{i} + {j} < {self.n}",
                                 f"{self.m} < {self.n}", f"{i} == 0 || {i} == {self.n} - 1", f"{i} > 3"])

    def value(self) -> str:
        return " + ".join(self.element("READ") for _ in range(self.roll.randint(0, 2))) or "1"

    def assignment(self) -> str:
        kind = self.roll.randrange(16)
        if kind == 0:
            self.has_sum = True
            return f"sum += {self.value()};"
        if kind == 1:
            return f"{self.style.element('b[{}]', 'next++', 'WRITE')} = 2;"
        if kind == 2:
            count = self.roll.choice(["2", self.m])
            return f"memset({self.style.block(self.index(), count, 'WRITE', 'a')}, 0, {count} * sizeof(double));"
        # The value comes first, so that C and C++ agree on the order of the accesses.
        use, operator = ("UPDATE", "+=") if kind < 6 else ("WRITE", "=")
        return f"{{ double v = {self.value()}; {self.element(use)} {operator} v; }}"

    def block(self, most: int, may_skip: bool) -> list[str]:
        lines = []
        for _ in range(self.roll.randint(1, most)):
            if len(self.counters) < 3 and self.one_in(len(self.counters) + 1):
                lines += self.loop()
            elif self.one_in(7):
                lines += [f"if ({self.condition()}) {{", *self.block(1, may_skip), "}"]
                if self.one_in(2):
                    lines += ["else {", *self.block(1, may_skip), "}"]
            elif self.one_in(14):
                lines.append(f"if ({self.condition()}) {self.roll.choice(['break', 'continue'][:1 + may_skip])};")
            else:
                lines.append(self.style.statement(self.assignment()))
        return lines

    def bounds(self) -> tuple[str, str]:
        begin = self.roll.choice(["0", "0", "0", "1"])
        end = self.roll.choice([self.n, self.n, self.m, self.m, f"{self.n} - 1", "3", f"{self.n} * {self.m}",
                                f"{self.n} / 2"])
        if not self.counters or not self.one_in(3):
            return begin, end
        i = self.counter()
        if self.with_data and self.one_in(2):
            return self.roll.choice([(f"start[{i}]", f"start[{i} + 1]"), ("0", f"key[{i}]")])
        return self.roll.choice([("0", i), (f"{i} + 1", end), (f"MAX({i} - 1, 0)", f"MIN({i} + 2, {end})"),
                                 (f"2 * {i}", f"MIN(2 * {i} + 2, {end})"),
                                 (f"{i} * {self.m}", f"({i} + 1) * {self.m}")])

    def loop(self) -> list[str]:
        begin, end = self.bounds()
        i = f"i{self.loops}"
        self.loops += 1
        head, tail = self.roll.choice([(f"for (int {i} = {begin}; {i} < {end}; ++{i}) {{", "}")] * 5 + [
            (f"for (int {i} = {begin}; {i} <= {end} - 1; {i} += 2) {{", "}"),
            (f"for (int {i} = {end} - 1; {i} >= {begin}; --{i}) {{", "}"),
            (f"for (long {i} = {end}; {i} > {begin}; {i} -= 3) {{", "}"),
            (f"{{ int {i} = {begin}; while ({i} < {end}) {{", f"++{i}; }} }}")])
        each_trip = "" if self.counters else self.style.each_trip
        self.counters.append(i)
        body = self.block(3, may_skip=tail == "}")
        self.counters.pop()
        return [head + each_trip, *body, tail]


def write_nest(seed: int, style: Style) -> Nest:
    writer, name = Writer(seed, style), f"nest{seed}"
    lines = [f"double {name}({PARAMETERS}) {{", f"double sum = 0; int next = 0; {style.prologue}", *writer.loop(),
             "return sum;", "}", ""]
    return Nest(name, "\n".join(lines), writer.has_sum)
