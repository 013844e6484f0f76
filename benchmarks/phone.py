"""From a tap to its result on the screen, in a Chromium with a slow line and a slow processor."""

import shutil
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.figures import compared, heading, in_turn, met, row, seeded

RUNS, WARM_UP = 11, 1
TARGET = 1.5
SCREEN = {"width": 390, "height": 844}
BYTES_A_SECOND = 1_600_000 // 8
LINE = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
SLOWDOWN = 4

# A timer set in an animation frame runs once that frame has been drawn.
_WATCH = """selector => {
    const text = () => document.querySelector(selector)?.textContent;
    const before = text();
    let tapped;
    addEventListener("click", event => tapped ??= event.timeStamp, {capture: true});
    window.secondsToResult = new Promise((resolve, reject) => {
        const drawn = () => resolve((performance.now() - tapped) / 1000);
        new MutationObserver((_, observer) => {
            if (text() === before) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(drawn));
        }).observe(document, {subtree: true, childList: true, characterData: true});
        setTimeout(() => reject(new Error(`${selector} never changed.`)), 30000);
    });
}"""


class Phone:
    def __init__(self, browser, origin, cookies):
        context = browser.new_context(viewport=SCREEN, base_url=origin)
        context.add_cookies([{"name": k, "value": v, "url": origin} for k, v in cookies.items()])
        self.page, self.requests = context.new_page(), []
        self.page.on("request", lambda request: self.requests.append(request.resource_type))
        self.devtools = context.new_cdp_session(self.page)
        self.devtools.send("Network.enable")
        self.devtools.send("Network.emulateNetworkConditions", LINE)

    @contextmanager
    def slowed(self):
        """Only for the tap: Chromium slows a page by spinning, which takes a core even at rest."""
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        yield
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    def tap(self, address, button, result, says="", unfold=""):
        """Gives the seconds until the text of `result` has changed, and the round trips made."""
        page = self.page
        page.goto(address)
        if unfold:
            page.locator(unfold).click()
        page.locator(button).first.scroll_into_view_if_needed()
        page.evaluate(_WATCH, result)
        with self.slowed():
            self.requests.clear()
            page.locator(button).first.click()
            seconds = page.evaluate("secondsToResult")
        trips = sum(kind in ("document", "xhr", "fetch") for kind in self.requests)
        assert says in page.locator(result).text_content(), page.locator(result).text_content()
        page.goto("about:blank")  # A fight would go on polling during the other phone's turn.
        return seconds, trips


def measure(site):
    table = seeded(site, f"table_with_spare_sheets({WARM_UP + RUNS})")
    (cookies, sheet), spare = table["players"][0], iter(table["spare_sheets"])
    with site.serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        origin = f"http://127.0.0.1:{server.port}"
        player, referee = (Phone(browser, origin, each) for each in (cookies, table["referee"]))
        taps = {
            "A roll": lambda: player.tap(
                f"{sheet}play/?offer=trip", ".throw button", "#result", "Trip"
            ),
            "A pick": lambda: player.tap(
                f"{next(spare)}build/", "#chooser [value=trip]", "#main", "1 pick with the referee"
            ),
            "Damage": lambda: player.tap(
                table["fight"],
                "#card-1 [value='damage 1']",
                "#card-1 .odds",
                unfold="#card-1 > summary",
            ),
            "An approval": lambda: referee.tap(
                f"{table['campaign']}queue/", ".lines [name=proposals]", "#main", "Approved 1"
            ),
        }
        jobs = [lambda: player.tap("/floor/tap", "#fetch", "#line", "Hello"), *taps.values()]
        floor, *results = in_turn(RUNS, jobs, WARM_UP)

    heading("Tap", "Median", "95th", "Floor", "Ratio", "Round trips", "Target")
    for name, result in zip(taps, results, strict=True):
        times, trips = zip(*result, strict=True)
        ratio, cells = compared(times, [seconds for seconds, _ in floor])
        verdict = met(ratio <= TARGET and median(trips) == 1)
        row(name, *cells, f"{median(trips):g}", f"{TARGET}, in one", verdict)
