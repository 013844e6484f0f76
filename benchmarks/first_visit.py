"""What a phone with an empty cache downloads, as Chromium counts it."""

import shutil

from playwright.sync_api import sync_playwright

from benchmarks.figures import heading, met, row
from benchmarks.phone import SCREEN
from tests.servers import Visitor

MOST_BYTES = 160_000
_TRANSFERS = """async () => {
    await document.fonts.ready;
    const loads = performance.getEntries().filter(e => "transferSize" in e);
    return loads.map(e => [e.name, e.transferSize]);
}"""


def measure(site):
    with site.serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        origin, guest = f"http://127.0.0.1:{server.port}", Visitor(server)
        pages = {
            "The front page": "/",
            "A maneuver": "/maneuvers/trip/",
            "A play page": f"{guest.make_fighter()}play/",
            "A fight": guest.go("/demo/"),
        }
        heading("Page", "Transferred", "Requests", "To another host", "Target")
        for name, path in pages.items():
            phone = browser.new_context(viewport=SCREEN)
            if path != "/":
                phone.add_cookies(
                    [{"name": k, "value": v, "url": origin} for k, v in guest.cookies.items()]
                )
            page = phone.new_page()
            page.goto(origin + path, wait_until="networkidle")
            transfers = page.evaluate(_TRANSFERS)
            total = sum(size for _, size in transfers)
            foreign = sum(not url.startswith(origin) for url, _ in transfers)
            verdict = met(total <= MOST_BYTES and not foreign)
            target = f"{MOST_BYTES // 1000} KB, and none"
            row(name, f"{total / 1000:.0f} KB", len(transfers), foreign, target, verdict)
            phone.close()
