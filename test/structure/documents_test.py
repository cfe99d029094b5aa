#!/usr/bin/env python3
"""The manual is true: its commands run and print what it shows, and its links lead somewhere.

In a ```console block, a line that starts with "$ " is run, from a copy of the examples. Each other
line must appear in the output, but for "...", which stands for any text.
"""
import os
import re
import shutil

from harness import ROOT, TOOL, ToolTest, main

PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]


class Documents(ToolTest):
    def check_block(self, block: str) -> None:
        lines = block.replace("\\\n", "").splitlines()
        script = "\n".join(line[2:] for line in lines if line.startswith("$ "))
        printed = " ".join(self.execute("bash", "-ec", f"exec 2>&1\n{script}").stdout.split())
        for line in lines:
            if not line.startswith("$ "):
                for piece in line.split("..."):
                    self.assertIn(" ".join(piece.split()), printed)

    def test_the_commands_run(self) -> None:
        self.environment["PATH"] = f"{TOOL.parent}:{os.environ['PATH']}"
        blocks = [(page, block) for page in PAGES
                  for block in re.findall(r"(?ms)^```console\n(.*?)^```", page.read_text())]
        self.assertTrue(blocks)
        for page, block in blocks:
            if not (folder := self.scratch / page.stem).exists():
                shutil.copytree(ROOT / "examples", folder / "examples", ignore=shutil.ignore_patterns("build"))
                (folder / "build").symlink_to(TOOL.parent)
                (folder / "test").symlink_to(ROOT / "test")
                shutil.copy(ROOT / "compile_commands.example.json", folder)
            self.folder = folder
            with self.subTest(page=page.name, block=block.splitlines()[0]):
                self.check_block(block)

    def test_the_sample_configuration_is_accepted(self) -> None:
        [sample] = re.findall(r"(?ms)^```yaml\n(.*?)^```", (ROOT / "docs/configuration.md").read_text())
        self.write(".offload-estimate.yaml", sample)
        self.write("a.c", "")
        self.write("cases/small/input", "")
        self.assertEqual([device["name"] for device in self.report("a.c", "--")["devices"]], ["h100-sxm", "uhd-630"])

    def test_the_links_lead_somewhere(self) -> None:
        self.assertEqual([f"{page.name}: {target}" for page in PAGES
                          for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text())
                          if not (page.parent / target).exists()], [])


if __name__ == "__main__":
    main()
