#!/usr/bin/env python3
"""What release 0.1.0 saved or read still opens whole, and with the same meaning."""
import json
import shutil
from typing import Any

from harness import ROOT, SCALE, ToolTest, main

RELEASED = ROOT / "test/report/released"
RESULT = RELEASED / "result.json"


class Released(ToolTest):
    def assert_holds(self, now: Any, then: Any, path: str = "") -> None:
        if isinstance(then, dict):
            for key, part in then.items():
                self.assertIn(key, now, path)
                self.assert_holds(now[key], part, f"{path}.{key}")
        elif isinstance(then, list):
            self.assertEqual(len(now), len(then), path)
            for index, (ours, theirs) in enumerate(zip(now, then)):
                self.assert_holds(ours, theirs, f"{path}[{index}]")
        else:
            self.assertEqual(now, then, path)

    def test_a_result_keeps_every_field(self) -> None:
        for saved in (RESULT, ROOT / "test/report/saved/1.json"):
            self.assert_holds(json.loads(self.tool("report", saved, "--format", "json").stdout),
                              json.loads(saved.read_text()))

    def test_a_result_shows_its_plan_devices_and_findings(self) -> None:
        for name in ("text", "markdown", "html"):
            shown = self.tool("report", RESULT, "--format", name).stdout.replace("\\", "")
            for part in ("from 6.9 s to 155 ms: 45x faster", "rtx-3080", "0.57x", "unneeded-copy-in", "u[1:1]"):
                self.assertIn(part, shown, name)
        self.assertIn("64%", self.tool("report", RESULT, "--format", "html").stdout)  # 4.5 s of 6.9 s.
        for name in ("sarif", "codequality"):
            self.assertIn("unneeded-copy-in", self.tool("report", RESULT, "--format", name).stdout)

    def test_the_same_code_is_no_regression_against_a_result(self) -> None:
        for source in json.loads(RESULT.read_text())["sources"]:
            self.write(source["file"], source["text"])
        self.tool("-o", "new.json", "--argv", "4000000 500", "--device", "h100-sxm", "--device", "rtx-3080",
                  "--baseline", "v100", "heat.c", "wave.c", "--", "-fopenmp")
        changes = json.loads(self.tool("compare", RESULT, "new.json", "--format", "json").stdout)
        for key in ("new_findings", "fixed_findings", "added_regions", "removed_regions"):
            self.assertEqual(changes[key], [], key)
        self.assertEqual([change for change in changes["changes"] if "time" not in change["figure"]], [])

    def test_a_configuration_sets_what_it_did(self) -> None:
        shutil.copy(RELEASED / "configuration.yaml", self.folder / ".offload-estimate.yaml")
        self.write("scale.c", "#ifndef NDEBUG\n#error\n#endif\n" + SCALE)
        self.write("rows.c", "void smooth(int n, const float *row, float *sum);\n"
                             "void rows(const float *a, float *sums) {\n"
                             "  for (int i = 0; i < 10; ++i) smooth(8, a + 8 * i, sums + i);\n}\n")
        self.write("third_party/other.c", SCALE.replace("scale", "other"))
        self.write_database({name: f"cc -c {name}" for name in ("scale.c", "rows.c", "third_party/other.c")})
        report = self.report()
        self.assertEqual({region["function"]: (region["bytes_in"]["value"], region["bytes_out"]["value"])
                          for region in report["regions"]}, {"scale": (4_000_000, 4_000_000), "rows": (320, 40)})
        self.assertEqual([machine["name"] for machine in (*report["devices"], report["host"])],
                         ["h100-sxm", "uhd-630", "i5-9300h"])

    def test_a_device_file_keeps_its_figures_and_prices_a_loop(self) -> None:
        self.write("scale.c", SCALE)
        options = {"calibrated-host.yaml": "--host", "gcc.yaml": "--toolchain"}
        for name, figures in json.loads((RELEASED / "figures.json").read_text()).items():
            with self.subTest(name):
                file = RELEASED / "devices" / name
                [shown] = json.loads(self.tool("devices", file, "--format", "json").stdout)["devices"]
                self.assertEqual({key: shown["figures"][key]["value"] for key in figures}, figures)
                option = options.get(name, "--device")
                [loop] = self.report(option, file, "--param", "n=1e6", "scale.c", "--")["regions"]
                self.assertGreater(loop["estimates"][0]["total_s"], 0)


if __name__ == "__main__":
    main()
