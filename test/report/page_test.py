#!/usr/bin/python3
"""Drives the HTML report in headless Chromium. No test may log an error or make a request."""
import json
from typing import Any

import browser
import harness
from selenium.webdriver.common.keys import Keys

SAVED = harness.ROOT / "test/report/saved/1.json"
FUNCTION, IN_ALL, DEVICE_TIME = 1, 4, 5
MARKUP = "</script></noscript><img src=x onerror=alert(1)>\"'&amp;"


class PageTest(harness.ToolTest):
    driver: Any

    @classmethod
    def setUpClass(cls) -> None:
        cls.driver = browser.start()
        cls.addClassCleanup(cls.driver.quit)

    def setUp(self) -> None:
        super().setUp()
        self.open(SAVED.read_text())

    def tearDown(self) -> None:
        self.assertEqual(self.driver.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        requests = {event["params"]["request"]["url"] for event in events
                    if event["method"] == "Network.requestWillBeSent"
                    and event["params"]["documentURL"].startswith("file:")}
        self.assertEqual({url for url in requests if not url.startswith("data:")}, {self.url})

    def open(self, saved: str) -> None:
        self.tool("report", self.write("saved.json", saved), "-o", "report.html")
        self.url = (self.folder / "report.html").as_uri()
        self.driver.get(self.url)

    def emulate(self, command: str, settings: dict[str, Any], undone: dict[str, Any]) -> None:
        self.driver.execute_cdp_cmd(f"Emulation.{command}", settings)
        self.addCleanup(self.driver.execute_cdp_cmd, f"Emulation.{command}", undone)

    def find(self, selector: str) -> Any:
        return self.driver.find_element("css selector", selector)

    def shown(self, selector: str) -> list[Any]:
        return [item for item in self.driver.find_elements("css selector", selector) if item.is_displayed()]

    def rows(self) -> list[list[str]]:
        return [[cell.text for cell in row.find_elements("tag name", "td")]
                for row in self.shown("#table [data-region]")]

    def row(self, function: str) -> list[str]:
        return next(row for row in self.rows() if row[FUNCTION] == function)

    def test_sorts_by_value_in_both_directions(self) -> None:
        heading = self.find(f"[data-sort='{IN_ALL}']")
        heading.send_keys(Keys.ENTER)
        falling = [row[IN_ALL] for row in self.rows()]
        self.assertEqual(falling, ["48 MB", "32 MB", "16 MB", "16 kB", "84 bytes"])
        heading.send_keys(Keys.ENTER)
        self.assertEqual([row[IN_ALL] for row in self.rows()], falling[::-1])

    def test_filters_by_words_and_shows_inner_loops_on_request(self) -> None:
        self.find("#filter").send_keys("heat CONDUCT")
        self.assertEqual([row[0] for row in self.rows()], ["heat.c:13"])
        self.find("#inner").send_keys(Keys.SPACE)
        self.assertEqual({row[0] for row in self.rows()}, {"heat.c:13", "heat.c:14", "heat.c:16"})

    def test_a_row_unfolds_to_its_working(self) -> None:
        self.find("#filter").send_keys("dot")
        self.shown("#table [aria-expanded]")[0].send_keys(Keys.ENTER)
        working = self.shown(".details")[0].text
        self.assertIn("80 bytes in, 4 bytes out, 84 bytes in all", working)
        self.assertIn("a[0:10]", working)

    def test_another_device_gives_its_own_figures(self) -> None:
        first = self.row("conduct")
        self.find("#device").send_keys(Keys.ARROW_DOWN)
        self.assertNotEqual(self.row("conduct")[DEVICE_TIME], first[DEVICE_TIME])
        self.assertEqual(self.row("conduct")[IN_ALL], first[IN_ALL])
        self.assertIn("Device: uhd-630", self.find("#summary").text)

    def test_the_slider_shows_the_saved_curve(self) -> None:
        analysed = self.rows()
        self.find("#size").send_keys(Keys.ARROW_LEFT)
        n = int(self.find("#size-value").text.removeprefix("n = ").replace(",", ""))
        number, unit = self.row("conduct")[IN_ALL].split()
        shown = float(number) * {"kB": 1e3, "MB": 1e6}[unit]
        self.assertLess(n, 2000)
        self.assertAlmostEqual(shown / (12 * n * n), 1, delta=0.05)
        self.assertEqual(self.row("dot")[IN_ALL], "84 bytes")
        self.find("#size").send_keys(Keys.ARROW_RIGHT)
        self.assertEqual(self.rows(), analysed)

    def test_a_finding_leads_to_its_line_in_a_folded_file(self) -> None:
        self.driver.execute_script("for (const file of document.querySelectorAll('details')) file.open = false")
        self.assertIn("map(from: next[0:n])", self.find("#findings ins").text)
        self.find("#findings article a").send_keys(Keys.ENTER)
        self.assertIn("map(tofrom: next[0:n])", self.find(":target").text)
        self.assertTrue(self.driver.execute_script(
            "const {top} = document.querySelector(':target').getBoundingClientRect();"
            "return top >= 0 && top < innerHeight"))

    def test_a_large_report_shows_the_rest_on_demand(self) -> None:
        saved = json.loads(SAVED.read_text())
        dot = next(region for region in saved["regions"] if region["function"] == "dot")
        saved["regions"] += [dot | {"id": f"copy{n}/0", "function": f"copy{n}"} for n in range(200)]
        saved["sources"][0]["text"] += "\n" * 30000
        self.open(json.dumps(saved))
        self.assertTrue(self.find("#shown").text.startswith("100 of"))
        self.find("#filter").send_keys("copy199")
        self.assertEqual(self.row("copy199")[IN_ALL], "84 bytes")
        self.find("#findings article a").send_keys(Keys.ENTER)
        self.assertIn("map(tofrom: next[0:n])", self.find(":target").text)

    def test_names_and_source_stay_text(self) -> None:
        hostile = json.dumps(MARKUP)[1:-1]
        self.open(SAVED.read_text().replace("conduct", hostile).replace("heat.c", hostile)
                  .replace('"n"', f'"{hostile}"').replace("h100-sxm", hostile))
        self.shown("#table [aria-expanded]")[0].click()
        self.assertEqual(self.row(MARKUP)[0], f"{MARKUP}:13")
        self.assertIn(f"void {MARKUP}(int n", self.find("#source").text)
        self.assertEqual(self.driver.find_elements("tag name", "img"), [])

    def test_charts_and_details_need_no_script(self) -> None:
        self.emulate("setScriptExecutionDisabled", {"value": True}, {"value": False})
        self.driver.refresh()
        text = self.find("body").text
        for part in ["pays from n", "DRAM", "a[0:10]"]:
            self.assertIn(part, text)

    def test_a_narrow_screen_does_not_scroll_sideways(self) -> None:
        screen = {"height": 0, "deviceScaleFactor": 0, "mobile": False}
        self.emulate("setDeviceMetricsOverride", {**screen, "width": 375}, {**screen, "width": 0})
        self.assertLessEqual(self.driver.execute_script("return document.documentElement.scrollWidth"), 375)

    def test_a_dark_screen_still_prints_on_white(self) -> None:
        dark = [{"name": "prefers-color-scheme", "value": "dark"}]
        for media, white in [("screen", False), ("print", True)]:
            self.emulate("setEmulatedMedia", {"media": media, "features": dark}, {})
            paper = self.find("body").value_of_css_property("background-color")
            self.assertEqual(paper == "rgba(255, 255, 255, 1)", white)


if __name__ == "__main__":
    if not browser.installed():
        harness.skip("chromium and chromedriver are not on PATH")
    harness.main()
