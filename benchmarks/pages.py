"""One person at a time: polls, rolls and pages, with the usual data and with ten times as much."""

import json
from itertools import count

from benchmarks.figures import HEADING, in_turn, met, peak_megabytes, row, timed
from tests.servers import Visitor

RUNS = 400
PAGES = ("Sheet", "Builder", "Play page", "Queue")
HTMX = {"HX-Request": "true"}
OGRE = 6
ATTACK = {"do": "attack", "who": 1, "target": OGRE}


class Table:
    def __init__(self, server, seeded):
        cookies, self.sheet = seeded["players"][0]
        self.player, self.referee = Visitor(server, cookies), Visitor(server, seeded["referee"])
        self.campaign = seeded["campaign"]

    def open(self, page, headers=()):
        if page == "Queue":
            return self.referee.get(f"{self.campaign}queue/", headers)
        path = {"Sheet": "", "Builder": "build/", "Play page": "play/"}[page]
        return self.player.get(self.sheet + path, headers)


class Skirmish:
    """A player has one action a round, so the referee undoes each, off the clock."""

    def __init__(self, server, seeded):
        cookies, self.sheet = seeded["player"]
        self.player, self.referee = Visitor(server, cookies), Visitor(server, seeded["referee"])
        self.fight, self.moves = seeded["fight"], count(seeded["last_move"] + 1, 2)
        self.poll = seeded["poll"]

    def attack(self):
        return self._act("move/", "HX-Trigger", **ATTACK)

    def trip(self):
        return self._act(f"1/act/?target={OGRE}", "HX-Redirect", offer="trip", shown="trip")

    def news(self):
        """What every phone at the table is sent after an attack: its line, and the new board."""
        seen = cursor_in(self.player.get(self.fight))
        return self._act("move/", "HX-Trigger", lambda: self.player.get(self.poll + seen), **ATTACK)

    def _act(self, path, header, then=None, **fields):
        move = next(self.moves)
        reply = self.player.post(self.fight + path, HTMX, token=move, **fields)
        assert reply.headers[header] in ("moved", self.fight), reply.words
        reply = then() if then else reply
        undone = self.referee.post(f"{self.fight}move/", HTMX, do="undo", number=move)
        assert undone.headers["HX-Trigger"] == "moved", undone.words
        return timed(reply)


def roll(player, sheet, offer="trip"):
    reply = player.post(f"{sheet}play/", HTMX, offer=offer, shown=offer)
    assert 'id="log"' in reply.text, reply.text
    return timed(reply)


def cursor_in(reply):
    return reply.find(r'data-cursor="([\d.]+)"')


def measure(site):
    seeded = json.loads(site.python("from benchmarks import seeding; seeding.campaigns()"))
    with site.serving() as server:
        usual, tenfold = (Table(server, each) for each in seeded[:2])
        fight = Skirmish(server, seeded[2])
        player = usual.player

        def floor():
            return timed(player.get("/floor"))

        print(HEADING)
        poll = (
            f"{usual.campaign}table/poll/?after={cursor_in(player.get(f'{usual.campaign}table/'))}"
        )
        times = in_turn(RUNS, floor=floor, poll=lambda: timed(player.get(poll), 204))
        row("The floor", times["floor"], "itself", times["floor"])
        row("A poll with nothing new", times["poll"], "the floor", times["floor"], 1.5)
        rolls = {
            "A roll: Trip, on the play page": lambda: roll(player, usual.sheet),
            "A roll: Bull Rush, on the play page": lambda: roll(
                fight.player, fight.sheet, "bull-rush"
            ),
            "A roll: Trip, in a fight of twelve": fight.trip,
            "A roll: an attack, in a fight of twelve": fight.attack,
        }
        for name, job in rolls.items():
            times = in_turn(RUNS, floor=floor, roll=job)
            row(name, times["roll"], "the floor", times["floor"], 4)
        times = in_turn(RUNS, floor=floor, news=fight.news)
        row("The poll that shows that attack", times["news"], "the floor", times["floor"])

        for page in PAGES:
            times = in_turn(
                RUNS,
                floor=floor,
                usual=lambda page=page: timed(usual.open(page)),
                tenfold=lambda page=page: timed(tenfold.open(page)),
            )
            row(page, times["usual"], "the floor", times["floor"], 6)
            row(f"{page}, ten times the data", times["tenfold"], "the usual", times["usual"], 1.5)

        print()
        for page in PAGES:
            counts = [
                int(t.open(page, {"Count-Queries": "1"}).headers["Queries"])
                for t in (usual, tenfold)
            ]
            print(
                f"- {page}: {counts[0]} queries, and {counts[1]} with ten times the data: "
                f"{met(max(counts) <= 10)}."
            )
        print(f"- The worker's memory peaked at {peak_megabytes(server)} MB.")
