#!/usr/bin/env python3
"""Generated programs print the same after a rewrite, and copy what the plan says.

OFFLOAD_SEEDS=FIRST:COUNT runs other seeds.
"""
import os
import random

from harness import main, require_offload_runtime
from ports import PortTest

ARRAYS = "abcd"
PARAMETERS = "int n, " + ", ".join(f"long *{name}" for name in ARRAYS)
ARGUMENTS = "n, " + ", ".join(ARRAYS)


class Generator:
    """Integer arithmetic only, so that the order of a sum does not matter."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.functions: list[str] = []

    def simple(self) -> str:
        x, y, z = self.random.sample(ARRAYS, 3)
        k = self.random.randrange(1, 9)
        return self.random.choice([
            f"for (int i = 0; i < n; ++i)\n{x}[i] = ({y}[i] + {k} * {z}[i]) % 1009;",
            f"for (int i = 1; i < n - 1; ++i)\n{x}[i] = ({y}[i - 1] + {y}[i + 1]) % 1009;",
            f"for (int i = 0; i < n; ++i)\nif ({y}[i] % 3 == 0)\n{x}[i] = i;",
            f"for (int i = n - 1; i >= {k}; --i)\n{x}[i] += {y}[i - {k}] % 5;",
            f"for (int i = 0; i < n; i += 2)\n{x}[i] = {k};",
            f"{{\nlong s = 0;\nfor (int i = 0; i < n; ++i)\ns += {x}[i];\nprintf(\"%ld\\n\", s);\n}}",
            f"for (int i = 1; i < n; ++i)\n{x}[i] = ({x}[i - 1] + {y}[i]) % 1009;",
            f"{x}[{k}] = {y}[n - {k}];",
            f"printf(\"%ld\\n\", {x}[{k}]);",
        ])

    def statement(self, depth: int) -> str:
        kind = self.random.choice(["simple"] * 4 + ["repeat", "call"]) if depth < 2 else "simple"
        if kind == "simple":
            return self.simple()
        body = self.block(depth + 1)
        if kind == "repeat":
            t = f"t{depth}"
            sometimes = f"if ({t} % 2 == 0) {{\n{self.simple()}\n}}"
            return f"for (int {t} = 0; {t} < 3; ++{t}) {{\n{body}\n{sometimes}\nputs(\"step\");\n}}"
        name = f"part{len(self.functions)}"
        self.functions.append(f"static void {name}({PARAMETERS}) {{\n{body}\n}}")
        turned = ", ".join(self.random.sample(ARRAYS, len(ARRAYS)))
        return f"{name}({ARGUMENTS});" + self.random.choice(["", f"\n{name}(n, {turned});"])

    def block(self, depth: int) -> str:
        return "\n".join(self.statement(depth) for _ in range(self.random.randint(2, 4)))

    def program(self) -> str:
        body = self.block(0)
        return "\n".join([
            "#include <stdio.h>\n#include <stdlib.h>", *self.functions,
            "int main(int argc, char **argv) {\nint n = atoi(argv[1]);",
            *(f"long *{name} = malloc(n * sizeof(long));" for name in ARRAYS),
            "for (int i = 0; i < n; ++i) {", *(f"{name}[i] = i * {k + 2} % 11;" for k, name in enumerate(ARRAYS)), "}",
            body,
            "for (int i = 0; i < n; ++i)\nprintf(\"%ld %ld %ld %ld\\n\", a[i], b[i], c[i], d[i]);\n}\n"])


class Generated(PortTest):
    def test_the_port_behaves_like_the_original(self) -> None:
        first, count = map(int, os.environ.get("OFFLOAD_SEEDS", "0:3").split(":"))
        for seed in range(first, first + count):
            with self.subTest(seed=seed):
                self.check_port("made.c", Generator(seed).program(), str(20 + seed % 7), tidy=False)


if __name__ == "__main__":
    require_offload_runtime()
    main()
