#!/usr/bin/env python3
"""Drives the HTML report in headless Chromium. No test may log an error or make a request."""
import json
import re
import shlex
import shutil
from typing import Any

import browser
import harness

SAVED = harness.ROOT / "test/report/saved/1.json"
HEAT = ["--argv", "4000000 500", "heat.c"]
STREAM = ["--baseline", "v100", "--argv", "1000000", "stream.cu"]
MARKUP = "</script></noscript></template><img src=x onerror=alert(1)>\"'&amp;"
ENTER, SPACE = "\ue007", " "

# All that a reader can see or unfold, less what names the choices and compares the devices.
WHOLE_TEXT = """
  for (const row of document.querySelectorAll("[aria-expanded=false]")) row.click();
  const page = document.querySelector("main").cloneNode(true);
  for (const part of page.querySelectorAll("template, .note[hidden], #summary > .quiet:has(.code)")) part.remove();
  for (const title of page.querySelectorAll(".overview :is(h3, h4)"))
    if (/on each device|^Devices/.test(title.textContent)) {
      while (title.nextElementSibling?.matches("p, .scroll")) title.nextElementSibling.remove();
      title.remove();
    }
  const drawn = [...page.querySelectorAll("svg")].map((chart) => chart.innerHTML);
  return [...page.textContent.split("\\n").filter(Boolean), ...drawn];
"""


class BrowserTest(harness.ToolTest):
    driver: Any

    @classmethod
    def setUpClass(cls) -> None:
        cls.driver = browser.start()
        cls.addClassCleanup(cls.driver.quit)

    def setUp(self) -> None:
        super().setUp()
        self.opened: set[str] = set()
        shutil.copy(harness.ROOT / "examples/heat/heat.c", self.folder)
        shutil.copy(harness.ROOT / "test/report/programs/stream.cu", self.folder)

    def tearDown(self) -> None:
        self.assertEqual(self.driver.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        requests = {event["params"]["request"]["url"] for event in events
                    if event["method"] == "Network.requestWillBeSent"
                    and event["params"]["documentURL"].startswith("file:")}
        self.assertEqual({url for url in requests if not url.startswith("data:")}, self.opened)

    def open(self, *arguments: str) -> None:
        page = self.folder / f"report{len(self.opened)}.html"
        self.tool(*arguments, "-o", page, *([] if arguments[0] == "report" else ["--"]))
        self.opened.add(page.as_uri())
        self.driver.get(page.as_uri())

    def emulate(self, command: str, settings: dict[str, Any], undone: dict[str, Any]) -> None:
        self.driver.execute_cdp_cmd(f"Emulation.{command}", settings)
        self.addCleanup(self.driver.execute_cdp_cmd, f"Emulation.{command}", undone)

    def find(self, selector: str) -> Any:
        return self.driver.find_element("css selector", selector)

    def every(self, selector: str) -> list[Any]:
        return list(self.driver.find_elements("css selector", selector))

    def shown(self, selector: str) -> list[Any]:
        return [item for item in self.every(selector) if item.is_displayed()]

    def rows(self) -> list[dict[str, str]]:
        return list(self.driver.execute_script("""
          return [...document.querySelectorAll("#table > tbody:not([hidden]) > .region")].map(
            (row) => Object.fromEntries([...row.cells].map((cell) => [cell.className, cell.textContent])))"""))

    def column(self, name: str) -> list[str]:
        return [row[name] for row in self.rows()]

    def choices(self, control: str) -> list[str]:
        return [option.text for option in self.every(f"#{control} option")]

    def choose(self, control: str, text: str) -> None:
        next(option for option in self.every(f"#{control} option") if option.text == text).click()

    def filter(self, text: str) -> None:
        self.find("#filter").clear()
        self.find("#filter").send_keys(text)


class EveryState(BrowserTest):
    def check_states(self, devices: list[str], arguments: list[str], least_sizes: int) -> dict[tuple[str, str], str]:
        """Holds each state against the page and the text of a separate run. Returns the verdicts."""
        self.open(*(word for device in devices for word in ("--device", device)), *arguments)
        self.assertEqual(self.choices("device"), devices if len(devices) > 1 else [])
        sizes = self.choices("size")
        self.assertGreaterEqual(len(sizes), least_sizes)
        states = {}
        for size in sizes:
            for device in devices:
                self.choose("size", size)
                if len(devices) > 1:
                    self.choose("device", device)
                if size.startswith("--"):
                    self.assertIn(f"At the size of {size}.", self.find("#summary").text)
                states[size, device] = self.find("p.verdict").text, self.driver.execute_script(WHOLE_TEXT)
        for (size, device), (verdict, text) in states.items():
            with self.subTest(size=size, device=device):
                alone = ["--device", device, *arguments, *shlex.split(size.removeprefix("as given"))]
                self.assertEqual(verdict, self.tool(*alone, "--").stdout.splitlines()[0])
                self.open(*alone)
                self.assertEqual(text, self.driver.execute_script(WHOLE_TEXT))
        return {state: verdict for state, (verdict, _) in states.items()}

    def test_a_plan(self) -> None:
        verdicts = self.check_states(["h100-sxm", "rtx-3080"], HEAT, least_sizes=3)
        self.assertRegex(verdicts["--argv '4000000 500'", "rtx-3080"], "^Offloading 2 loops to rtx-3080")
        self.assertEqual(len(set(verdicts.values())), len(verdicts))

    def test_offloaded_code_with_findings_and_a_device_query(self) -> None:
        verdicts = self.check_states(["h100-sxm", "rtx-3080"], STREAM, least_sizes=3)
        for (_, device), verdict in verdicts.items():
            self.assertRegex(verdict, f"^'main' takes about .* on {device} as written")

    def test_one_loop_whose_size_is_open(self) -> None:
        self.write("scale.c", harness.SCALE)
        verdicts = self.check_states(["h100-sxm"], ["scale.c"], least_sizes=5)
        self.assertIn("needs a size", verdicts["as given", "h100-sxm"])
        self.assertIn("not worth", verdicts["--param n=1000", "h100-sxm"])

    def test_a_sweep(self) -> None:
        self.write("scale.c", harness.SCALE)
        self.check_states(["h100-sxm"], ["--sweep", "n=1e4..1e6", "scale.c"], least_sizes=6)

    def test_the_devices_side_by_side_are_their_own_states(self) -> None:
        self.open("--device", "h100-sxm", "--device", "rtx-3080", *STREAM)
        side_by_side = self.find(".overview > :last-child table").text
        self.assertIn("faster than on v100", " ".join(side_by_side.split()))
        for device in self.choices("device"):
            self.choose("device", device)
            total = re.findall(r"takes about (\S+ \S+)", self.find("p.verdict").text)[0]
            self.assertIn(f"{device} {total}", side_by_side)

    def test_a_saved_result_offers_its_devices(self) -> None:
        self.tool("-o", "saved.json", "--device", "h100-sxm", "--device", "rtx-3080", *STREAM, "--")
        self.open("report", "saved.json")
        self.choose("device", "rtx-3080")
        text = self.driver.execute_script(WHOLE_TEXT)
        self.open("--device", "rtx-3080", *STREAM)
        self.assertEqual(text, self.driver.execute_script(WHOLE_TEXT))

    def test_nothing_is_offered_that_the_program_cannot_follow(self) -> None:
        self.write("fixed.c", "float x[100];\nint main(int argc, char **argv) {\n"
                              "  for (int i = 0; i < 100; ++i) x[i] = 0;\n}\n")
        self.open("--argv", "4096", "fixed.c")
        self.assertEqual(self.every("select, #charts"), [])
        self.open("report", str(SAVED))  # Its findings are known for the first device only.
        self.assertEqual(self.every("select"), [])
        self.assertIn("uhd-630", self.find("#summary").text)


class WholePrograms(BrowserTest):
    def test_the_table_opens_by_share_with_runs_and_times(self) -> None:
        [plan] = self.report(*HEAT, "--")["plans"]
        self.open(*HEAT)
        shares = sorted((move["share"] for move in plan["moves"]), reverse=True)
        self.assertEqual(self.column("share")[:2], [f"{share:.0%}" for share in shares])
        self.assertEqual(self.column("runs")[:2], ["500", "500"])
        for row in self.rows()[:2]:
            self.assertIn(f"{row['where']} relax {row['share']} {row['now']} moves: {row['ported']}",
                          self.find("#summary").text)

    def test_a_kernel_is_found_by_name(self) -> None:
        self.open(*STREAM)
        self.assertEqual(self.column("name")[:2], ["triad in main", "clear in main"])
        self.filter("TRIAD")
        self.assertEqual(self.column("runs"), ["100"])

    def test_times_and_verdicts_are_in_view_at_every_width_and_in_print(self) -> None:
        self.write("heat.c", (self.folder / "heat.c").read_text().replace("relax", "Relax" + "TheWholeRod" * 6))
        screen = {"height": 0, "deviceScaleFactor": 0, "mobile": False}
        for arguments in (HEAT, STREAM):
            self.open(*arguments)
            for media, width in [("screen", 390), ("screen", 1280), ("screen", 1920), ("print", 720)]:
                self.emulate("setDeviceMetricsOverride", {**screen, "width": width}, {**screen, "width": 0})
                self.emulate("setEmulatedMedia", {"media": media}, {})
                ends = self.driver.execute_script("""
                  return [...document.querySelectorAll("#summary td:not(:empty), #r0 > .region > td:not(:empty)")].map(
                    (cell) => cell.getBoundingClientRect().right)""")
                self.assertTrue(0 < min(ends) and max(ends) <= width, (arguments, media, width, ends))
                self.assertLessEqual(self.driver.execute_script("return document.documentElement.scrollWidth"), width)


class Reading(BrowserTest):
    def setUp(self) -> None:
        super().setUp()
        self.open_saved(SAVED.read_text())

    def open_saved(self, saved: str) -> None:
        self.open("report", str(self.write("saved.json", saved)))

    def test_sorts_by_value_in_both_directions(self) -> None:
        heading = self.find("[data-sort='data']")
        heading.send_keys(ENTER)
        falling = self.column("data")
        self.assertEqual(falling, ["48 MB", "32 MB", "16 MB", "16 kB", "84 bytes"])
        heading.send_keys(ENTER)
        self.assertEqual(self.column("data"), falling[::-1])

    def test_filters_by_words_and_shows_inner_loops_on_request(self) -> None:
        self.filter("heat CONDUCT")
        self.assertEqual(self.column("where"), ["heat.c:13"])
        self.find("#inner").send_keys(SPACE)
        self.assertEqual(set(self.column("where")), {"heat.c:13", "heat.c:14", "heat.c:16"})

    def test_a_verdict_does_not_find_its_opposite(self) -> None:
        for words in ("worth offloading", "worth"):
            self.filter(words)
            self.assertIn("worth offloading", self.column("verdict"))
            self.assertNotIn("not worth offloading", self.column("verdict"))
        self.filter("not worth")
        self.assertEqual(set(self.column("verdict")), {"not worth offloading"})

    def test_a_row_unfolds_to_its_working(self) -> None:
        self.filter("dot")
        self.shown("#table [aria-expanded]")[0].send_keys(ENTER)
        working = self.shown(".details")[0].text
        self.assertIn("80 bytes in, 4 bytes out, 84 bytes in all", working)
        self.assertIn("a[0:10]", working)

    def test_a_finding_leads_to_its_line_in_a_folded_file(self) -> None:
        self.driver.execute_script("for (const file of document.querySelectorAll('details')) file.open = false")
        self.assertIn("map(from: next[0:n])", self.find("#findings ins").text)
        self.find("#findings article a").send_keys(ENTER)
        self.assertIn("map(tofrom: next[0:n])", self.find(":target").text)
        self.assertTrue(self.driver.execute_script(
            "const {top} = document.querySelector(':target').getBoundingClientRect();"
            "return top >= 0 && top < innerHeight"))

    def test_a_large_report_shows_the_rest_on_demand(self) -> None:
        saved = json.loads(SAVED.read_text())
        dot = next(region for region in saved["regions"] if region["function"] == "dot")
        saved["regions"] += [dot | {"id": f"copy{n}/0", "function": f"copy{n}"} for n in range(200)]
        saved["sources"][0]["text"] += "\n" * 30000
        self.open_saved(json.dumps(saved))
        self.assertTrue(self.find("#shown").text.startswith("100 of"))
        self.filter("copy199")
        self.assertEqual(self.column("data"), ["84 bytes"])
        self.find("#findings article a").send_keys(ENTER)
        self.assertIn("map(tofrom: next[0:n])", self.find(":target").text)

    def test_names_and_source_stay_text(self) -> None:
        hostile = json.dumps(MARKUP)[1:-1]
        self.open_saved(SAVED.read_text().replace("conduct", hostile).replace("heat.c", hostile)
                        .replace('"n"', f'"{hostile}"').replace("h100-sxm", hostile))
        self.shown("#table [aria-expanded]")[0].click()
        self.assertEqual((self.rows()[0]["where"], self.rows()[0]["name"]), (f"{MARKUP}:13", MARKUP))
        self.assertIn(f"void {MARKUP}(int n", self.find("#source").text)
        self.assertEqual(self.every("img"), [])

    def test_charts_and_details_need_no_script(self) -> None:
        self.emulate("setScriptExecutionDisabled", {"value": True}, {"value": False})
        self.driver.refresh()
        text = self.find("body").text
        for part in ["pays from n", "DRAM", "a[0:10]"]:
            self.assertIn(part, text)

    def test_a_dark_screen_still_prints_on_white(self) -> None:
        dark = [{"name": "prefers-color-scheme", "value": "dark"}]
        for media, white in [("screen", False), ("print", True)]:
            self.emulate("setEmulatedMedia", {"media": media, "features": dark}, {})
            paper = self.find("body").value_of_css_property("background-color")
            self.assertEqual(paper == "rgba(255, 255, 255, 1)", white)


if __name__ == "__main__":
    if not browser.installed():
        harness.skip("it needs chromium, chromedriver and Python's selenium")
    harness.main()
