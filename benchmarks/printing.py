"""The thirty cards, from a server that has printed nothing, against a cold Chromium."""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.figures import compared, heading, met, row, timed
from tests.servers import Visitor

RUNS = 5
TARGET = 0.25
CARDS = "/maneuvers/cards.pdf"


def print_in_chromium(url):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        pdf = Path(folder) / "compendium.pdf"
        quiet = ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
        options = ["--headless", "--no-sandbox", *quiet, f"--user-data-dir={folder}"]
        start = time.perf_counter()
        command = [shutil.which("chromium"), *options, f"--print-to-pdf={pdf}", url]
        subprocess.run(command, capture_output=True, timeout=120)
        taken = time.perf_counter() - start
        assert pdf.exists(), "Chromium printed nothing."
        return taken


def measure(site):
    first, browser = [], []
    for _ in range(RUNS):
        with site.serving() as server:
            visitor = Visitor(server)
            visitor.get("/maneuvers/")  # Django's own start-up belongs to neither side.
            first.append(timed(visitor.get(CARDS)))
            browser.append(print_in_chromium(f"http://127.0.0.1:{server.port}/maneuvers/"))
    ratio, cells = compared(first, browser)
    heading("Work", "Median", "95th", "A cold Chromium", "Ratio", "Target")
    row("All thirty cards, first time", *cells, TARGET, met(ratio <= TARGET))
