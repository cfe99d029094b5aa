#!/usr/bin/env python3
"""Every format of one analysis agrees with its JSON, and a saved result stands alone."""
import csv
import html
import io
import json
import os
import re
import shutil
from pathlib import Path
from typing import Any

import harness
import jsonschema  # type: ignore[import]

HERE = Path(__file__).resolve().parent
SCHEMA = harness.ROOT / "analyzer/result/result.schema.json"
ANALYSIS = ["--device", "h100-sxm", "--device", "uhd-630", "heat.c", "wave.c", "--", "-fopenmp"]
FORMATS = ["text", "json", "html", "sarif", "markdown", "csv", "codequality"]
FIGURES = ["bytes_in", "bytes_out", "declared_in", "declared_out", "flops", "launches"]
TIMES = ["kernel_s", "transfer_s", "overhead_s", "total_s", "host_s", "speedup"]
UNITS = {"bytes": 1, "kB": 1e3, "MB": 1e6, "GB": 1e9, "ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1, "min": 60,
         "x": 1}
AMOUNT = rf"([\d.,]+(?:e-?\d+)?) ?({'|'.join(UNITS)})\b"


def closed(schema: Any) -> Any:
    """The schema lets later versions add fields; this one must have described all of its own."""
    if not isinstance(schema, dict):
        return schema
    return {key: closed(part) for key, part in schema.items()} | (
        {"additionalProperties": False} if schema.get("type") == "object" else {})


class FormatsTest(harness.ToolTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(HERE / "programs", self.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.cu"))
        self.tool("-o", "saved.json", *ANALYSIS)
        self.saved = json.loads((self.folder / "saved.json").read_text())

    def render(self, name: str) -> str:
        return self.tool("report", "saved.json", "--all", "--format", name).stdout

    def assert_rounds(self, text: str, wanted: list[float]) -> None:
        """The amounts in the text begin with the wanted ones, to two digits."""
        shown = [float(number.replace(",", "")) * UNITS[unit] for number, unit in re.findall(AMOUNT, text)]
        self.assertGreaterEqual(len(shown), len(wanted), text)
        for got, want in zip(shown, wanted):
            self.assertAlmostEqual(got, want, delta=0.05 * want, msg=text)

    def test_results_follow_the_schema(self) -> None:
        schema = closed(json.loads(SCHEMA.read_text()))
        jsonschema.validate(self.saved, schema)
        jsonschema.validate(json.loads((HERE / "saved/1.json").read_text()), schema)
        self.write("scale.c", harness.SCALE)
        swept = self.report("--sweep", "n=1e3..1e5", "scale.c", "--")
        self.assertEqual(len(swept["variants"]), 5)
        for result in [swept, *(run["result"] | {"schema": 1} for run in swept["variants"])]:
            jsonschema.validate(result, schema)
        self.write("broken.c", "int f( {")
        jsonschema.validate(self.report("scale.c", "broken.c", "--", status=2), schema)

    def test_a_saved_result_renders_alike_without_its_sources(self) -> None:
        direct = {name: self.tool("--all", "--format", name, *ANALYSIS).stdout for name in FORMATS}
        for source in self.folder.glob("*.c"):
            source.unlink()
        for name in FORMATS:
            self.assertEqual(self.render(name), direct[name], name)
            self.assertNotIn(str(self.scratch), direct[name])

    def test_every_released_format_is_still_read(self) -> None:
        for version in range(1, self.saved["schema"] + 1):
            self.assertIn("84 bytes", self.tool("report", HERE / f"saved/{version}.json").stdout)
        self.write("newer.json", json.dumps(self.saved | {"schema": self.saved["schema"] + 1}))
        self.refuses(["report", "newer.json"], "newer.json", "upgrade")

    def test_csv_has_every_figure_exactly(self) -> None:
        rows = list(csv.DictReader(io.StringIO(self.render("csv"))))
        pairs = [(region, on) for region in self.saved["regions"] for on in region["estimates"]]
        self.assertEqual([(row["id"], row["device"]) for row in rows],
                         [(region["id"], on["device"]) for region, on in pairs])
        for row, (region, on) in zip(rows, pairs):
            wanted = {name: region[name]["value"] for name in FIGURES} | {name: on[name] for name in TIMES}
            self.assertEqual({name: float(row[name]) if row[name] else None for name in wanted}, wanted)

    def test_formats_for_people_round_the_same_figures(self) -> None:
        plain = {"text": self.render("text"), "markdown": self.render("markdown").replace("**", ""),
                 "html": html.unescape(re.sub(r"<(/dd|/td|/p|/h\d|dl)>", "\n", self.render("html")))}
        plain["html"] = re.sub(r"<svg.*?</svg>|<[^>]*>", "", plain["html"])
        for name, text in plain.items():
            blocks = re.split(r"(\w+\.c:\d+)(?::\d+)?: (?:loop|target region) in", text)
            said: dict[str, str] = {}
            for where, block in zip(blocks[1::2], blocks[2::2]):
                said[where] = said.get(where, "") + block
            for region in self.saved["regions"]:
                with self.subTest(format=name, region=region["id"]):
                    self.check_block(said[f"{region['file']}:{region['line']}"], region)

    def check_block(self, block: str, region: Any) -> None:
        def line(pattern: str) -> str:
            return next(text for text in block.splitlines() if re.search(pattern, text))

        def transfer(prefix: str) -> list[float]:
            both = [region[f"{prefix}_in"]["value"], region[f"{prefix}_out"]["value"]]
            return [*both, sum(both)]

        self.assert_rounds(line("in all$"), transfer("bytes"))
        if region["offloaded"]:
            self.assert_rounds(line("in all, as written"), transfer("declared"))
        if region["parallelism"] != "serial":
            on = region["estimates"][0]
            self.assert_rounds(line("on h100-sxm: copies"),
                               [on["total_s"], on["transfer_s"], on["overhead_s"], on["kernel_s"]])
            self.assert_rounds(line(rf"{AMOUNT} on {self.saved['host']['name']}"), [on["host_s"]])
            self.assert_rounds(line(r"speed-up:? *\d"), [on["speedup"]])

    def test_every_format_has_the_findings_and_their_cost(self) -> None:
        wanted = sorted((item["name"], item["file"], item["line"]) for item in self.saved["findings"])
        self.assertIn(("unneeded-copy-in", "wave.c", 2), wanted)
        results = json.loads(self.render("sarif"))["runs"][0]["results"]
        places = [(item["ruleId"], item["locations"][0]["physicalLocation"]) for item in results]
        self.assertEqual(sorted((name, at["artifactLocation"]["uri"], at["region"]["startLine"])
                                for name, at in places), wanted)
        self.assertEqual(sorted((item["check_name"], item["location"]["path"], item["location"]["lines"]["begin"])
                                for item in json.loads(self.render("codequality"))), wanted)
        for name in set(FORMATS) - {"json", "csv"}:
            self.assertRegex(self.render(name), r"(?s)unneeded-copy-in.*costs 8\.0 MB|costs 8\.0 MB.*unneeded")

    def test_a_loop_that_data_ends_is_named_by_its_line_as_param_takes_it(self) -> None:
        self.write("settle.c", "void settle(float *x) {\n  while (x[0] > 1)\n"
                               "    for (int i = 0; i < 1000; ++i) x[i] /= 2;\n}\n")
        for name in ("text", "markdown", "html"):
            shown = self.tool("--all", "--format", name, "settle.c", "--").stdout.replace("\\", "")
            self.assertEqual(("trips(line 2)" in shown, "trips_2" in shown), (True, False), name)
        regions = self.report("--param", "trips(line 2)=7", "settle.c", "--")["regions"]
        self.assertEqual(regions[1]["launches"]["value"], 7)

    def test_a_member_that_a_constructor_reads_is_named_after_its_owner(self) -> None:
        self.write("mesh.cpp", """
          void load(int *);
          struct Mesh {
            int *start = new int[101];
            float *weight = new float[9999];
            Mesh() { load(start); for (int i = 0; i < 100; ++i) start[i + 1] += start[i]; }
          };
          int main() {
            Mesh *mesh = new Mesh;
            for (int k = 0; k < mesh->start[100]; ++k) mesh->weight[k] = 1;
          }""")
        shown = self.tool("--format", "json", "mesh.cpp", "--").stdout
        self.assertEqual(("mesh->start[100]" in shown, "memory->" in shown), (True, False))

    def test_a_sarif_fix_is_the_edit_that_fix_makes(self) -> None:
        results = json.loads(self.render("sarif"))["runs"][0]["results"]
        (change,) = next(item for item in results if "fixes" in item)["fixes"][0]["artifactChanges"]
        lines = (self.folder / "wave.c").read_text().splitlines(keepends=True)
        text = "".join(lines)
        for edit in reversed(change["replacements"]):
            at = edit["deletedRegion"]
            begin, end = (len("".join(lines[:at[f"{side}Line"] - 1])) + at[f"{side}Column"] - 1
                          for side in ["start", "end"])
            text = text[:begin] + edit["insertedContent"]["text"] + text[end:]
        self.tool("--fix", *ANALYSIS)
        self.assertEqual(text, (self.folder / "wave.c").read_text())

    def test_sarif_follows_its_schema(self) -> None:
        if "SARIF_SCHEMA" not in os.environ:
            self.skipTest("SARIF_SCHEMA does not name OASIS's sarif-schema-2.1.0.json")
        jsonschema.validate(json.loads(self.render("sarif")),
                            json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text()))

    def test_compare_fails_only_on_a_regression(self) -> None:
        self.assertEqual(len(self.tool("compare", "saved.json", "saved.json").stdout.splitlines()), 1)
        self.tool("--fix", *ANALYSIS)
        self.tool("-o", "fixed.json", *ANALYSIS)
        gate = ["compare", "--fail-on", "regression"]
        self.assertIn("Fixed findings", self.tool(*gate, "saved.json", "fixed.json").stdout)
        self.assertIn("[unneeded-copy-in]", self.tool(*gate, "fixed.json", "saved.json", status=1).stdout)

    def test_a_failed_write_leaves_the_old_file_whole(self) -> None:
        old = self.write("report.html", "old")
        before = set(self.folder.iterdir())
        run = self.execute("bash", "-c", 'trap "" XFSZ; ulimit -f 4; exec "$0" report saved.json -o report.html',
                           harness.TOOL, status=None)
        self.assertNotEqual(run.returncode, 0)
        self.assertEqual(old.read_text(), "old")
        self.assertEqual(set(self.folder.iterdir()), before)
        self.refuses(["report", "saved.json", "-o", "absent/report.html"], "absent/report.html", "No such file")
        self.refuses(["report", "saved.json", "-o", "/dev/full"], "No space left")

    def test_writing_keeps_a_link_and_the_permissions(self) -> None:
        target = self.write("private.csv", "old")
        target.chmod(0o600)
        (self.folder / "link.csv").symlink_to(target)
        self.tool("report", "saved.json", "-o", "link.csv")
        self.assertTrue(target.read_text().startswith("id,"))
        self.assertEqual(target.stat().st_mode & 0o777, 0o600)


if __name__ == "__main__":
    harness.main()
