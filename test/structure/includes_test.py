#!/usr/bin/env python3
"""Data flows one way: a folder includes only those below it, and each library has one home."""
import re
import unittest
from collections.abc import Iterator

from harness import ROOT, main

MAY_USE: dict[str, list[str]] = {
    "symbolic": [],
    "ir": ["symbolic"],
    "commands": [],
    "frontend": ["ir", "commands"],
    "program": ["ir"],
    "evaluate": ["program"],
    "polyhedral": ["ir"],
    "residency": ["polyhedral", "result"],
    "costmodel": [],
    "result": ["symbolic"],
    "advice": ["residency", "costmodel", "result"],
    "report": ["result"],
    "driver": ["frontend", "evaluate", "advice", "report"],
    "editor": ["driver"],
}
HOMES = {
    "clang": {"frontend", "editor"},
    "isl": {"polyhedral"},
    "boost": {"program", "advice"},
    "rapidjson": {"result"},
    "yaml-cpp": {"costmodel", "driver"},
}


def component_of(path: str) -> str | None:
    parts = path.split("/")
    if parts[0] == "costmodel":
        return "costmodel"
    if parts[0] != "analyzer":
        return None
    return "commands" if parts[1:3] == ["frontend", "commands"] else parts[1]


def reachable(component: str) -> set[str]:
    return {component}.union(*map(reachable, MAY_USE[component]))


def includes() -> Iterator[tuple[str, str, str]]:
    """Each file of the product, its component, and a header that it includes."""
    for path in sorted([*ROOT.glob("analyzer/**/*"), *ROOT.glob("costmodel/**/*")]):
        file = str(path.relative_to(ROOT))
        if path.suffix in (".h", ".cpp") and "/models/include/" not in file:
            for header in re.findall(r'^#\s*include\s*["<](.+?)[">]', path.read_text(), re.MULTILINE):
                yield file, component_of(file) or "", header


class Includes(unittest.TestCase):
    def test_every_folder_has_its_place(self) -> None:
        self.assertLessEqual({component for _, component, _ in includes()}, set(MAY_USE))

    def test_a_folder_uses_only_those_below_it(self) -> None:
        self.assertEqual([f"{file} includes {header}" for file, component, header in includes()
                          if component_of(header) not in {None, *reachable(component)} or ".." in header], [])

    def test_a_stand_in_header_undefines_only_macros_of_its_own(self) -> None:
        headers = [path for path in ROOT.glob("analyzer/frontend/models/include/**/*") if path.is_file()]
        self.assertEqual([name for path in headers
                          for name in re.findall(r"#\s*undef (?!OFFLOAD_|STAND_IN_)(\w+)", path.read_text())], [])

    def test_a_library_stays_in_its_home(self) -> None:
        self.assertEqual([f"{file} includes {header}" for file, component, header in includes()
                          if component not in HOMES.get(header.split("/")[0], {component})], [])


if __name__ == "__main__":
    main()
