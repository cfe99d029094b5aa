#!/usr/bin/python3
"""Times the reports of a result with 5,000 regions, and opens the HTML one in Chromium.

usage: benchmark/report.py TOOL [REGIONS]

The result is the tests' sample, repeated under other file and function names. Each time is the
median of five runs. Exits 1 unless HTML is written in under 2 s, is under 15 MB and opens in under 2 s.
"""
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "test/support"))
import browser  # noqa: E402

FORMATS = ["html", "text", "markdown", "json", "sarif", "csv"]
REPEATED = ["regions", "functions", "findings", "sources"]
MOST_SECONDS, MOST_BYTES = 2, 15e6


def large_result(regions: int) -> Any:
    result = json.loads((ROOT / "test/report/saved/1.json").read_text())
    sample = json.dumps({key: result[key] for key in REPEATED})
    names = "|".join({region["function"] for region in result["regions"]})
    while len(result["regions"]) < regions:
        copy = len(result["regions"])
        text = re.sub(rf'"({names})(?=["/])', rf'"\1_{copy}', sample)
        for key, items in json.loads(re.sub(r'"(\w+\.c)"', rf'"src/part{copy}/\1"', text)).items():
            result[key] += items
    return result


def median_seconds(action: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def opening_seconds(page: Path) -> float:
    """Until the page has loaded, run its script and drawn a frame."""
    def load() -> None:
        driver.get("about:blank")
        driver.get(page.as_uri())
        driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    with browser.start() as driver:
        return median_seconds(load)


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    result = large_result(int(sys.argv[2]) if len(sys.argv) > 2 else 5000)
    with tempfile.TemporaryDirectory() as scratch:
        saved = Path(scratch, "saved.json")
        saved.write_text(json.dumps(result))
        print(f"{len(result['regions'])} regions, {len(result['findings'])} findings, "
              f"{len(result['devices'])} devices; times include reading {saved.stat().st_size / 1e6:.0f} MB")
        written = {}
        for name in FORMATS:
            output = Path(scratch, f"report.{name}")
            command = [sys.argv[1], "report", str(saved), "-o", str(output)]
            written[name] = median_seconds(lambda: subprocess.run(command, check=True))
            print(f"{name:9}{written[name]:6.2f} s{output.stat().st_size / 1e6:7.1f} MB")
        page = Path(scratch, "report.html")
        opened = opening_seconds(page)
        print(f"Chromium opens the HTML in {opened:.2f} s")
        return int(max(written["html"], opened) >= MOST_SECONDS or page.stat().st_size >= MOST_BYTES)


if __name__ == "__main__":
    sys.exit(main())
