"""Fifty tables of six, each watching a fight as its page would, while ten rolls a second land."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from statistics import median

from benchmarks.figures import met, p95, peak_megabytes, timed
from benchmarks.pages import cursor_in, roll
from tests.servers import Visitor

WORKERS = 2
SECONDS = 20
POLL_EVERY = 1.5  # As static/js/table.js does.
ROLLS_A_SECOND = 10


class Phone:
    def __init__(self, server, table, cookies, cursor):
        self.visitor, self.cursor = Visitor(server, cookies), cursor
        self.address = f"{table['campaign']}table/poll/?fight={table['fight']}&after="
        self.rolls_seen = 0

    def poll(self):
        reply = self.visitor.get(self.address + self.cursor)
        if reply.status == 200:
            self.cursor = cursor_in(reply)
            self.rolls_seen += reply.text.count('id="roll-')
        else:
            assert reply.status == 204
        return reply.seconds


def on_schedule(job, moments, errors):
    """A request that starts late, behind a slow one, is charged for the wait."""
    times, free_at = [], 0
    for moment in moments:
        time.sleep(max(moment - time.perf_counter(), 0))
        try:
            times.append(job() + max(free_at - moment, 0))
        except (AssertionError, OSError, HTTPException) as error:
            errors.append(error)
        free_at = time.perf_counter()
    return times


def measure(site):
    tables = json.loads(site.python("from benchmarks import seeding; seeding.crowd()"))
    chance, errors = random.Random(0), []
    with site.serving("--workers", str(WORKERS)) as server:
        phones, rollers = [], []
        for table in tables:
            cursor = cursor_in(Visitor(server, table["referee"]).get(f"{table['campaign']}table/"))
            people = [table["referee"], *(cookies for cookies, _ in table["players"])]
            seats = [Phone(server, table, cookies, cursor) for cookies in people]
            cookies, sheet = table["players"][0]
            player = Visitor(server, cookies)
            roll(player, sheet)  # So that each worker has loaded all that it will need.
            for phone in seats:
                phone.poll()
            phones += seats
            rollers.append(lambda player=player, sheet=sheet: roll(player, sheet))
        floor = [timed(phones[0].visitor.get("/floor")) for _ in range(200)]

        start = time.perf_counter() + 1

        def every(seconds):
            first = start + chance.uniform(0, seconds)
            return [first + n * seconds for n in range(int(SECONDS / seconds))]

        with ThreadPoolExecutor(len(phones) + len(rollers)) as pool:
            polling = [pool.submit(on_schedule, p.poll, every(POLL_EVERY), errors) for p in phones]
            gap = len(rollers) / ROLLS_A_SECOND
            rolling = [pool.submit(on_schedule, job, every(gap), errors) for job in rollers]
        polls, rolls = ([t for job in jobs for t in job.result()] for jobs in (polling, rolling))

        lost = 0
        for seat, phone in enumerate(phones):
            phone.poll()
            lost += abs(1 + len(rolling[seat // 6].result()) - phone.rolls_seen)
        memory = peak_megabytes(server)

    print(f"- {len(polls)} polls and {len(rolls)} rolls in {SECONDS} s, on {WORKERS} workers.")
    print(f"- {len(errors)} errors, {lost} rolls lost or repeated: {met(not errors and not lost)}.")
    for name, times in (("All requests", polls + rolls), ("Polls", polls), ("Rolls", rolls)):
        ratio = p95(times) / median(floor)
        print(
            f"- {name}: median {median(times) * 1000:.1f} ms, 95th {p95(times) * 1000:.1f} ms, "
            f"{ratio:.1f} × the idle floor's {median(floor) * 1000:.1f} ms: {met(ratio <= 20)}."
        )
    print(f"- The larger worker's memory peaked at {memory} MB: {met(memory <= 350)}.")
