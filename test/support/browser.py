"""Headless Chromium, for the tests and the benchmark of the HTML report."""
import importlib.util
import os
import shutil
from typing import Any

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--window-size=1280,900"]


def installed() -> bool:
    return all(map(shutil.which, ["chromium", "chromedriver"])) and importlib.util.find_spec("selenium") is not None


def start() -> Any:
    """A Selenium driver that logs the console ("browser") and the network ("performance")."""
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options: Any = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(str(shutil.which("chromedriver"))), options=options)
