import json
import random
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from itertools import count
from threading import Barrier

import pytest

from tests.servers import PASSWORD, PATIENCE, Visitor

pytestmark = pytest.mark.proof

KILLS = 20
POPULATE = """
from django.test.utils import setup_test_environment
from campaign.site.hosting import static_files
from tests import full_site
setup_test_environment()
static_files.collect()
full_site.populate()
"""
READ_BACK = """
import json
from characters.models import Character
print(json.dumps({each.get_absolute_url(): {
    "rolls": list(each.rolls.order_by("number").values_list("number", "purpose")),
    "last_roll": each.party.last_roll,
    "picks": list(each.picks.values_list("skill", flat=True)),
    "history": list(each.events.order_by("pk").values_list("text", flat=True)),
    "waiting": each.proposals.count(),
} for each in Character.objects.all()}))
"""


def populate(site):
    site.run("migrate")
    site.python(POPULATE)


def every_row(site):
    rows = json.loads(site.run("dumpdata", "--all"))
    return sorted(rows, key=lambda row: (row["model"], str(row["pk"])))


class Player:
    """Rolls and changes a pick, turn about, and remembers what the server acknowledged."""

    def __init__(self, server):
        visitor = Visitor(server)
        self.sheet, self.cookies = visitor.make_fighter(), visitor.cookies
        self.rolls, self.picks, self.numbers, self.resting = [], [], count(), False

    def play(self, server):
        visitor, slot = Visitor(server, self.cookies), f"{self.sheet}build/skill-1-1/"
        with suppress(OSError, HTTPException):
            seen = visitor.get(slot).find(r'name="seen" value="([^"]*)"')
            while not self.resting:
                name = f"Craft{next(self.numbers)}x"
                assert visitor.post(f"{self.sheet}play/", offer="trip", purpose=name).status == 200
                self.rolls.append(name)
                visitor.go(slot, skill=name, seen=seen)
                self.picks.append(seen := name)

    def check(self, kept):
        numbers, purposes = zip(*kept["rolls"], strict=True)
        assert set(self.rolls) <= set(purposes)
        assert list(numbers) == list(range(1, kept["last_roll"] + 1))
        assert all(any(name in line for line in kept["history"]) for name in self.picks)
        # A pick is a proposal, its approval and a line of history, or it is nothing.
        [pick] = kept["picks"]
        assert pick in kept["history"][-1]
        assert kept["waiting"] == 0


def until_all_have_written(players, games):
    before, deadline = [len(player.picks) for player in players], time.monotonic() + PATIENCE
    while any(len(player.picks) == was for player, was in zip(players, before, strict=True)):
        assert time.monotonic() < deadline
        assert not any(game.done() and (game.result() or True) for game in games)
        time.sleep(0.01)


def test_twenty_kills_lose_no_acknowledged_write_and_leave_none_half_made(site):
    players, moments = [], random.Random(KILLS)
    for _ in range(KILLS):
        with ThreadPoolExecutor(3) as pool, site.serving() as server:
            players = players or [Player(server) for _ in range(3)]
            games = [pool.submit(player.play, server) for player in players]
            until_all_have_written(players, games)
            time.sleep(moments.uniform(0, 0.3))
        for game in games:
            game.result()
        kept = json.loads(site.python(READ_BACK))
        for player in players:
            player.check(kept[player.sheet])


def test_twenty_requests_at_once_to_two_workers_give_a_slot_one_pick(site):
    with site.serving("--workers", "2") as server, ThreadPoolExecutor(20) as pool:
        player, start = Player(server), Barrier(20)

        def pick(n):
            visitor = Visitor(server, player.cookies)
            start.wait()
            return visitor.post(f"{player.sheet}build/skill-1-1/", skill=f"Craft {n}").status

        statuses = list(pool.map(pick, range(20)))
    assert sorted(statuses) == [200] * 19 + [302]
    kept = json.loads(site.python(READ_BACK))[player.sheet]
    assert kept["picks"] == [f"Craft {statuses.index(302)}"]


def test_a_backup_made_amid_play_restores_with_its_guests_signed_in(site, new_site, tmp_path):
    populate(site)
    with ThreadPoolExecutor(1) as pool, site.serving() as server:
        guest = Player(server)
        game = pool.submit(guest.play, server)
        until_all_have_written([guest], [game])
        rolls, picks = list(guest.rolls), list(guest.picks)
        site.run("backup", tmp_path / "backup")
        guest.resting = True
        game.result()

    elsewhere = new_site()
    elsewhere.run("restore", tmp_path / "backup")
    guest.rolls, guest.picks = rolls, picks
    guest.check(json.loads(elsewhere.python(READ_BACK))[guest.sheet])
    with elsewhere.serving() as server:
        assert Visitor(server, guest.cookies).get(guest.sheet).status == 200


def test_every_row_survives_the_move_to_postgresql_and_back(new_site, postgres, tmp_path):
    laptop, public, home_again = new_site(), new_site(DATABASE_URL=postgres), new_site()
    populate(laptop)
    rows = every_row(laptop)
    for source, target in ((laptop, public), (public, home_again)):
        source.run("backup", tmp_path / "move")
        target.run("restore", tmp_path / "move")
        assert every_row(target) == rows

    with public.serving() as server:
        pat = Visitor(server)
        pat.go("/account/sign-in/", login="Pat", password=PASSWORD)
        assert pat.get(pat.make_fighter("A newcomer")).status == 200


def test_restore_overwrites_only_when_asked_and_keeps_what_it_replaced(site, tmp_path):
    populate(site)
    rows = every_row(site)
    site.run("backup", tmp_path / "backup")
    site.python("from campaign.site.accounts.models import User; User.create_guest()")
    later = every_row(site)

    assert "--overwrite" in site.run("restore", tmp_path / "backup", succeeds=False)
    assert every_row(site) == later
    site.run("restore", tmp_path / "backup", "--overwrite")
    assert every_row(site) == rows
    [kept] = site.data.glob("backups/*before-restore*")
    site.run("restore", kept, "--overwrite")
    assert every_row(site) == later


def test_a_wrong_file_is_neither_restored_nor_backed_up_over(new_site, tmp_path):
    site, good = new_site(), tmp_path / "good"
    assert "no database yet" in site.run("backup", good, succeeds=False)
    populate(site)
    rows = every_row(site)
    site.run("backup", good)
    (tmp_path / "notes").write_text("Buy dice.")
    (tmp_path / "short").write_bytes(good.read_bytes()[:-50_000])
    with closing(sqlite3.connect(good, isolation_level=None)) as newer:
        newer.execute("INSERT INTO django_migrations VALUES (NULL, 'characters', '9999', date())")

    causes = {"notes": "not a", "short": "cut short", "good": "newer", "absent": "No such file"}
    for name, cause in causes.items():
        assert cause in site.run("restore", tmp_path / name, "--overwrite", succeeds=False)
    for file in (tmp_path / "notes", site.data / "tiltyard.sqlite3"):
        assert "left alone" in site.run("backup", file, succeeds=False)
    assert every_row(site) == rows


def test_serve_backs_up_before_it_migrates_and_only_then(new_site):
    site = new_site()
    populate(site)
    site.run("migrate", "admin", "zero")
    for _ in range(2):
        with site.serving():
            [backup] = site.data.glob("backups/*")
    with closing(sqlite3.connect(backup)) as old:
        assert old.execute("SELECT * FROM django_migrations WHERE app='admin'").fetchall() == []
        assert old.execute("SELECT count(*) FROM accounts_user").fetchone() == (4,)
