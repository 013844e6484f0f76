"""Names, histories and claims as release 1 stored them, brought up to date and copied over."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connections, transaction

from campaign.members.models import Campaign
from campaign.site.accounts.models import User
from campaign.site.hosting import databases
from characters.models import Character
from characters.operations import parties
from tests import stage
from tests.tabs import Tab

# Release 1 on SQLite took all of these. They share Pat's password, as one person's accounts would.
NAMESAKES = ["O’Brien", "O'Brien", "Élodie", "élodie"]
# Added to the histories that release 1 wrote. Wat is alone, and the others are in the Fen.
HISTORIES = {
    "Maud of the Fen": [
        "Returned: Stun in a level 1 class slot (“The duke is a vampire”)",
        "Left A campaign since renamed",
        "Left hook in a level 3 skill slot",
        "Asked for: Joining The Weeping Fen",
    ],
    "Wat": [
        "Asked for: Joining The Weeping Fen",
        "Died",
        "Left The Weeping Fen",
        "Came back into play",
    ],
    "Edda": ["Claimed by Finch"],
}

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module", autouse=True)
def upgraded(tmp_path_factory, django_db_setup, django_db_blocker):
    file = tmp_path_factory.mktemp("owners") / "site.sqlite3"
    with closing(sqlite3.connect(file, isolation_level=None)) as old:
        old.executescript((Path(__file__).parent / "1" / "database.sql").read_text("utf-8"))
        others = "password, is_superuser, email, is_staff, is_active, date_joined, is_guest"
        old.executemany(
            f"INSERT INTO accounts_user (username, {others}) "
            f"SELECT ?, {others} FROM accounts_user WHERE username = 'Pat'",
            [(name,) for name in NAMESAKES],
        )
        old.executemany(
            "INSERT INTO characters_event (text, character_id, as_referee, at) "
            "SELECT ?, id, 0, datetime() FROM characters_character WHERE name = ?",
            [(text, name) for name, texts in HISTORIES.items() for text in texts],
        )
        old.execute("UPDATE characters_proposal SET returned = 1, note = 'The duke is a vampire'")
    with django_db_blocker.unblock(), transaction.atomic():
        with databases.sqlite_file(file) as old:
            databases.migrate(old)
            databases.copy_rows(old, connections["default"])
        yield
        transaction.set_rollback(True)


def tab_of(name):
    return Tab(User.objects.get(username=name))


def named(name):
    return Character.objects.with_party().get(name=name)


@pytest.mark.parametrize(
    ("typed", "account"),
    [*zip(NAMESAKES, NAMESAKES, strict=True), ("o'brien", "O'Brien"), ("éLODIE", "élodie")],
)
def test_accounts_whose_names_collide_each_sign_in_as_they_did(typed, account):
    tab = Tab().open("account_login").press("Sign in", login=typed, password=stage.PASSWORD)
    assert str(tab.response.wsgi_request.user) == account


def test_another_campaigns_words_are_the_players_alone_to_read():
    maud, robin = named("Maud of the Fen"), tab_of("Robin")
    assert "vampire" in tab_of("Pat").open("history", maud).text
    assert "vampire" not in robin.open("sheet", maud).text + robin.open("history", maud).text
    assert "Left hook" in robin.text
    assert "Made as Fighter 6" in robin.text


def test_a_character_that_left_dead_waits_to_come_back():
    fen = Campaign.objects.get()
    parties.change_settings(fen.party, fen.members.first().user, {"approval": "automatic"})
    assert not stage.enlist(Campaign.objects.get(), named("Wat"), approved=False).admitted


def test_only_a_claimed_character_can_be_taken_back():
    assert [each.name for each in Character.objects.filter(claimed=True)] == ["Edda"]
    tab_of("Robin").open("character-status", named("Edda")).press("Take back from Finch")
    assert named("Edda").owner is None
