"""What waited for the referee under release 1 still means what its player meant.

Release 1's own code wrote `waiting-1/`, a database and its campaign's file, and that folder never
changes. Each character was at level 3, with 20 hit points and 4,000 XP, when its player asked.
"""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connections

from campaign.members.models import Campaign
from campaign.site.hosting import databases
from characters.operations import proposals, sheets
from tests import stage
from tests.characters.files.uploading import upload
from tests.tabs import Tab

FROZEN = Path(__file__).parent / "waiting-1"

# The level, maximum, XP and levels' worths that approval gives, after 2 hit points and 100 XP more.
APPROVED = {
    "Rolled": (4, 27, 4100, {4: 5}),
    "Typed": (5, 35, 4100, {4: 6, 5: 7}),  # Level 5 and 33 hit points.
    "Both": (4, 29, 4600, {4: 5}),  # A rolled level, and then 27 hit points, 4,500 XP and STR 18.
    "Drained": (2, 16, 4100, {3: 6}),  # Level 2 and 14 hit points.
    "Monk": (4, 22, 4100, {}),  # A level, with no hit die.
    "Corrected": (4, 29, 4100, {4: 5}),  # A rolled level, and the referee made the maximum 22.
    "Returned": (3, 22, 4600, {}),  # 4,500 XP, which is sent again.
    "Overtaken": (4, 27, 4100, {4: 5}),  # A level that the referee returned, and later gave.
}


@pytest.fixture(params=["database", "file"])
def fen(request, tmp_path, db):
    if request.param == "file":
        tab = Tab(stage.person("Robin")).open("import-campaign")
        upload(tab, (FROZEN / "campaign.json").read_bytes()).press("Save")
    else:
        with closing(sqlite3.connect(tmp_path / "old", isolation_level=None)) as old:
            old.executescript(lzma.decompress((FROZEN / "database.sql.xz").read_bytes()).decode())
        with databases.sqlite_file(tmp_path / "old") as old:
            databases.migrate(old)
            databases.copy_rows(old, connections["default"])
    return Campaign.objects.get()


def test_requests_come_through_and_outlast_the_referees_changes(fen):
    robin, named = fen.members.get(is_referee=True).user, fen.party.characters.get
    assert not named(name="Overtaken").proposals.exists()
    assert named(name="Student").courses.get().first_day == 1  # Its day 31 was taken back.
    returned = named(name="Returned").proposals.get(returned=True, note="Not yet")
    proposals.send_again(returned.character, returned.character.owner or robin, returned.pk)

    for name, expected in APPROVED.items():
        was = named(name=name)
        sheets.revise(was, robin, {"max_hp": was.max_hp + 2, "xp": was.xp + 100})
        now = stage.approve_all(was, robin)
        assert (now.level, now.max_hp, now.xp, now.level_worths) == expected, name
        assert now.hp == now.max_hp, name
    assert (named(name="Both").read("str"), named(name="Both").read("save_death")) == (18, 5)
