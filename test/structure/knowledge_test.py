#!/usr/bin/env python3
"""What the product knows of the world is data: the model's constants, and the names of libraries."""
import re
import unittest
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, main

TOKEN = re.compile(r'''//.*|/\*[\s\S]*?\*/|\#include.*|(?P<text>"(?:\\.|[^"\\\n])*")|'(?:\\.|[^'\\])'|'''
                   r"(?P<number>\b\d[\w.]*(?:(?<=e)[-+]\d+)?)|\w+")

LIBRARY = re.compile(r"(?i:\b(cuda|cublas|cufft|curand|cusparse|nccl|sycl|kokkos|raja|thrust|tbb|opencl|openacc))"
                     r'|\b(hip\b|(hip|cl)[A-Z]|MPI_|omp_|acc_|std::)|"(openmp|__|native_|operator<)'
                     r'|MultiProcessor|multiProcessor')
AFTER_THE_FRONT_END = ["program", "evaluate", "polyhedral", "residency", "advice", "result", "report"]
# A port is written in OpenMP and C++.
WRITERS_OF_PORTS = ("analyzer/advice/rewrite/", "analyzer/advice/plan/Program.h")

# These read, check, measure or word the model's figures, or choose the sizes at which it is asked.
NOT_THE_MODEL = {"Calibrate", "Check", "Database", "DeviceFile", "Fields", "Microbenchmarks", "Nearest", "Pci",
                 "Schema", "Units", "BreakEven", "FactTable", "MeasuredTimes", "Profile", "Sampling", "Targets",
                 "Wording"}
# Nothing, a whole, a pair and a middle belong to the formulas.
PLAIN_NUMBERS = {0, 1, 2, 0.5}
# These say how much work is done, or how wide a number is, and describe no device, compiler or data.
NOT_OF_THE_WORLD = {"ComparedSteps", "Exact", "LongestWindow", "MostChains", "MostGroups", "MostInstructions",
                    "MostPlayed", "MostRemarks", "MostSpreadLoops", "NumberCount", "Rounding", "RowSpacing",
                    "SamplesForEnds", "SamplesOfTrips", "Tried", "Widest", "WordBytes"}


def sources(*folders: str) -> list[Path]:
    return sorted(path for folder in folders for path in (ROOT / folder).rglob("*")
                  if path.suffix in (".h", ".cpp", ".def"))


def literals(path: Path, kind: str) -> Iterator[tuple[str, str]]:
    """Each literal of that kind, with its line."""
    text = path.read_text()
    for token in TOKEN.finditer(text):
        if token[kind]:
            yield token[kind], text[text.rfind("\n", 0, token.start()) + 1:text.find("\n", token.end())].strip()


def is_constant_of_the_model(number: str, line: str) -> bool:
    named = re.match(r"constexpr \w+ (\w+) =", line)
    if (named and named[1] in NOT_OF_THE_WORLD) or re.search(rf"(Small\w+|array)<.*, {number}>", line):
        return False
    return float(number.rstrip("U")) not in PLAIN_NUMBERS


class Knowledge(unittest.TestCase):
    def test_no_stage_after_the_front_end_names_a_library(self) -> None:
        self.assertEqual([f"{path.relative_to(ROOT)}: {text}"
                          for path in sources("costmodel", *(f"analyzer/{stage}" for stage in AFTER_THE_FRONT_END))
                          if not str(path.relative_to(ROOT)).startswith(WRITERS_OF_PORTS)
                          for text, _ in literals(path, "text") if LIBRARY.search(text)], [])

    def test_the_time_model_holds_no_constant_of_its_own(self) -> None:
        self.assertEqual([f"{path.relative_to(ROOT)}: {line}" for path in sources("costmodel", "analyzer/advice/timing")
                          if path.stem not in NOT_THE_MODEL
                          for number, line in literals(path, "number") if is_constant_of_the_model(number, line)], [])

    def test_the_manual_lists_every_fact(self) -> None:
        table = (ROOT / "analyzer/advice/timing/FactTable.cpp").read_text()
        facts = re.findall(r'DefaultFact\{\S+\s+"([\w-]+)"', table)
        self.assertIn("row-length", facts)
        self.assertEqual([name for name in facts if f"`{name}`" not in (ROOT / "docs/model.md").read_text()], [])


if __name__ == "__main__":
    main()
