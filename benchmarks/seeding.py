"""The campaigns that are measured. This runs inside the site, and gives who and where they are."""

from functools import cache
from itertools import cycle

from django.db import connection, transaction
from django.test import Client

from campaign.site.accounts.models import User
from characters.models import Party, Roll
from tests import stage
from tests.tabs import tap

FIGHTERS = 5
OGRE = FIGHTERS + 1  # Its number in the fight. It has the hit points to last any benchmark.
FOES = "Ogre: AC 5 [14], HD 4+1 (400hp)\n6 goblins: AC 6 [13], HD 1-1 (3hp)"


class Table:
    """A referee, and players who have a Fighter 6 each."""

    def __init__(self, name, players=FIGHTERS):
        self.referee = User.objects.create_user(f"{name} referee")
        self.campaign = stage.campaign(self.referee, name)
        self.party = [
            self.enlist(User.objects.create_user(f"{name} {seat}"), f"Maud {seat}")
            for seat in range(players)
        ]

    def enlist(self, player, name):
        return stage.enlist(self.campaign, stage.character(player, name, level=6))

    def train(self):
        for fighter in self.party[:FIGHTERS]:
            for ordinal, maneuver in enumerate(("trip", "disarm", "force-back"), 1):
                stage.pick(fighter, maneuver, ordinal=ordinal, by=self.referee)
        return self

    def start_fight(self):
        """Twelve combatants, with no declarations to wait for."""
        fighters = self.party[:FIGHTERS]
        self.fight = stage.fight(self.campaign, *fighters, foes=FOES, declarations=False)
        return self

    def move(self, **fields):
        reply = _client(self.referee).post(
            f"{self.fight.get_absolute_url()}move/",
            fields,
            headers=tap(),
        )
        assert reply["HX-Trigger"] == "moved", reply.text

    def fill_log(self, rolls):
        """One real roll, copied. The measured character has a tenth of them, however many play."""
        measured, others = self.party[0], cycle(self.party[1:])
        _client(measured.owner).post(f"{measured.get_absolute_url()}play/", {"offer": "trip"})
        first = measured.rolls.get()
        own = ("id", "number", "character_id", "user_id")
        same = ", ".join(f'"{f.column}"' for f in Roll._meta.fields if f.column not in own)
        numbers = range(first.number + 1, rolls + 1)
        rollers = (next(others) if number % 10 else measured for number in numbers)
        # Through the ORM, this would take longer than all the measuring.
        connection.cursor().executemany(
            f"INSERT INTO characters_roll ({', '.join(own[1:])}, {same}) "
            f"SELECT %s, %s, %s, {same} FROM characters_roll WHERE id = {first.pk}",
            [(n, each.pk, each.owner_id) for n, each in zip(numbers, rollers, strict=True)],
        )
        Party.objects.filter(pk=self.campaign.pk).update(last_roll=rolls)

    def addresses(self):
        campaign = self.campaign.get_absolute_url()
        return {
            "campaign": campaign,
            "fight": self.fight.get_absolute_url(),
            "poll": f"{campaign}table/poll/?fight={self.fight.pk}&after=",
            "ogre": OGRE,
            "hit_points": self.party[0].hp,
            "referee": _cookies(self.referee),
            "players": [(_cookies(c.owner), c.get_absolute_url()) for c in self.party[:FIGHTERS]],
        }


@transaction.atomic
def usual_and_tenfold():
    tables = []
    for name, scale in (("Usual", 1), ("Tenfold", 10)):
        table = Table(name, players=10 * scale).train().start_fight()
        for fighter in table.party[: 3 * scale]:
            stage.pick(fighter, "stun", level=5)
        for _ in range(10 * scale):
            table.move(do="damage 1", who=OGRE)
        table.fill_log(10_000 * scale)
        tables.append(table.addresses())
    return tables


@transaction.atomic
def table_with_spare_sheets(spare):
    """The first player has `spare` more fighters, each with its slots still empty."""
    table = Table("Phones").train().start_fight()
    table.fill_log(100)
    sheets = [table.enlist(table.party[0].owner, f"Wat {n}") for n in range(spare)]
    return {**table.addresses(), "spare_sheets": [each.get_absolute_url() for each in sheets]}


@transaction.atomic
def crowd(tables):
    return [Table(f"Table {n}").start_fight().addresses() for n in range(tables)]


def evening():
    """Four fights of five rounds. Each has 20 attacks, and 38 changes to hit points by hand."""
    table = Table("Evening").train()
    before = _bytes_in_use()
    for _ in range(4):
        table.start_fight()
        for round, changes in enumerate((8, 8, 8, 8, 6), 1):
            for who in range(1, 5):
                table.move(do="attack", who=who, target=OGRE)
            for n in range(changes):
                table.move(do="heal 2" if n % 2 else "damage 2", who=1 + n // 2)
            table.move(do="next" if round < 5 else "finish", number=round)
    return {
        "moves": table.campaign.moves.count(),
        "rolls": table.campaign.party.rolls.count(),
        "bytes": _bytes_in_use() - before,
    }


def _bytes_in_use():
    pages, free, size = (
        connection.cursor().execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size


@cache
def _client(user):
    client = Client()
    client.force_login(user)
    return client


def _cookies(user):
    return {"sessionid": _client(user).cookies["sessionid"].value}
