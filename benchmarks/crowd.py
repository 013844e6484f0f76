"""Many tables of six, each phone following its fight as the page does, and moving in turn."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import islice
from statistics import median

from benchmarks.figures import heading, met, ms, p95, row, seeded
from benchmarks.pages import cursor_in, tap
from tests.servers import Visitor

CROWDS = (50, 100)  # Tables.
WORKERS = 2
MOVE_EVERY = 10  # Seconds, at each table. Each of the six moves once.
POLL_EVERY, PATIENCE, BACK_OFF = 1.5, 10, 6  # As in static/js/table.js.
NEWS_WITHIN = 1


class Phone:
    def __init__(self, server, table, cookies, cursor, move):
        self.visitor, self.cursor, self.move = Visitor(server, cookies), cursor, move
        self.visitor.connection.timeout = PATIENCE
        self.fight, self.address = table["fight"], table["poll"]
        self.moved_at, self.answered_in, self.accepted = None, None, False
        self.timeouts = self.errors = 0
        self.news = []  # The seconds that each poll took, of those that brought something.
        self.rolls = []  # The id of each that it was sent, and when.

    def follow(self, poll_at, move_at, end):
        while poll_at < end or move_at is not None:
            moving = move_at is not None and move_at <= poll_at
            due = move_at if moving else poll_at
            time.sleep(max(due - time.perf_counter(), 0))
            try:
                if moving:
                    self.moved_at, move_at = move_at, None
                    tap(self.visitor, self.fight, **self.move)
                    self.accepted, due = True, time.perf_counter()
                    self.answered_in = due - self.moved_at
                if self.poll():
                    self.news.append(time.perf_counter() - due)
            except (AssertionError, OSError, HTTPException) as fault:
                timed_out = isinstance(fault, TimeoutError)
                self.timeouts += timed_out
                self.errors += not timed_out
                if timed_out:  # It may have held news, and leaving it out would flatter the rest.
                    self.news.append(time.perf_counter() - due)
                self.visitor.connection.close()
            now = time.perf_counter()
            poll_at = now + min(max(POLL_EVERY, BACK_OFF * (now - due)), PATIENCE)

    def poll(self):
        """Whether there was news."""
        reply = self.visitor.get(self.address + self.cursor)
        assert reply.status in (200, 204), reply.words
        if reply.status == 200:
            self.cursor = cursor_in(reply)
            self.rolls += [(roll, time.perf_counter()) for roll in _rolls_in(reply)]
        return reply.status == 200


def _rolls_in(reply):
    return re.findall(r'id="roll-(\d+)"', reply.text)


def _seat(server, table):
    """The players attack, and then the referee starts a round. Each of those makes one roll."""
    cursor = table["cursor"]
    players = [
        Phone(server, table, cookies, cursor, {"do": "attack", "who": who, "target": table["ogre"]})
        for who, (cookies, _) in enumerate(table["players"], 1)
    ]
    return [*players, Phone(server, table, table["referee"], cursor, {"do": "next", "number": 1})]


def _stored(server, table):
    """The ids of the rolls made since the phones sat down."""
    return _rolls_in(Visitor(server, table["referee"]).get(table["poll"] + table["cursor"]))


def measure(site):
    seeds = iter(seeded(site, f"crowd({sum(CROWDS)})"))
    for tables in CROWDS:
        _play(site, list(islice(seeds, tables)))


def _play(site, seeds):
    chance = random.Random(0)
    with site.serving("--workers", str(WORKERS)) as server:
        for each in seeds:
            each["cursor"] = cursor_in(Visitor(server, each["referee"]).get(each["fight"]))
        tables = [_seat(server, each) for each in seeds]
        phones = [phone for table in tables for phone in table]
        start = time.perf_counter() + 2
        end = start + len(tables[0]) * MOVE_EVERY + 2 * POLL_EVERY
        with ThreadPoolExecutor(len(phones)) as pool:
            jobs = []
            for table in tables:
                first = start + chance.uniform(0, MOVE_EVERY)
                for seat, phone in enumerate(table):
                    poll_at = start + chance.uniform(0, POLL_EVERY)
                    jobs.append(pool.submit(phone.follow, poll_at, first + seat * MOVE_EVERY, end))
        for job in jobs:
            job.result()
        for phone in phones:
            phone.poll()
        stored = [_stored(server, each) for each in seeds]
    _report(tables, stored)


def _report(tables, stored):
    phones = [phone for table in tables for phone in table]
    lost, astray, delays = 0, 0, []
    for table, rolls in zip(tables, stored, strict=True):
        lost += max(sum(phone.accepted for phone in table) - len(rolls), 0)
        for phone in table:
            astray += sorted(roll for roll, _ in phone.rolls) != sorted(rolls)
            if len(phone.rolls) == len(table):  # Or else no roll can be matched with its tap.
                seen = zip(table, phone.rolls, strict=True)
                delays += [when - mover.moved_at for mover, (_, when) in seen]
    news = [seconds for phone in phones for seconds in phone.news]

    heading(f"{len(tables)} tables, {len(phones)} moves", "Median", "95th", "Target")
    verdict = met(p95(news) <= NEWS_WITHIN)
    row("A poll that brings news", ms(median(news)), ms(p95(news)), "1 s at the 95th", verdict)
    taps = [phone.answered_in for phone in phones if phone.accepted]
    row("A tap’s answer", ms(median(taps)), ms(p95(taps)), "none", "")
    if delays:
        row("From a tap to each phone", ms(median(delays)), ms(p95(delays)), "none", "")

    heading("Faults", "Count", "Target")
    losses = {
        "Moves that were refused or not answered": sum(not phone.accepted for phone in phones),
        "Accepted moves that were not stored": lost,
        "Phones that missed or repeated a stored roll": astray,
    }
    for fault, number in losses.items():
        row(fault, number, 0, met(not number))
    row(f"Requests given up after {PATIENCE} s", sum(p.timeouts for p in phones), "none", "")
    row("Requests that failed otherwise", sum(p.errors for p in phones), "none", "")
