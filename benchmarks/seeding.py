"""The campaigns that are measured. This runs inside the site, and prints who and where they are."""

import json
from itertools import cycle

from django.db import connection, transaction
from django.test import Client

from campaign.site.accounts.models import User
from characters.models import Party, Roll
from tests import stage

CROWD_TABLES = 50


def table(name, players, waiting=0, rolls=0):
    """A referee, and players with a Fighter 6 each. Five of them are in a fight."""
    referee = User.objects.create_user(f"{name} referee")
    campaign, party = stage.campaign(referee, name), []
    for seat in range(players):
        fighter = stage.character(
            User.objects.create_user(f"{name} {seat}"), f"Maud {seat}", level=6
        )
        party.append(stage.enlist(campaign, fighter))
    if rolls:
        for ordinal, maneuver in enumerate(("trip", "disarm", "force-back"), 1):
            stage.pick(party[0], maneuver, ordinal=ordinal, by=referee)
        stage.learn(stage.npc(campaign, reveal="everything"), "bull-rush")
        _fill_log(campaign, party, rolls)
    for fighter in party[:waiting]:
        stage.pick(fighter, "stun", level=5)
    fight = None if rolls else stage.fight(campaign, *party[:5]).pk
    return {
        "campaign": campaign.get_absolute_url(),
        "fight": fight or "",
        "referee": _cookies(referee),
        "players": [(_cookies(each.owner), each.get_absolute_url()) for each in party[:5]],
    }


def skirmish():
    """Five Fighter 6s against an ogre and six goblins, with no declarations to wait for."""
    referee, players = User.objects.create_user("Skirmish referee"), []
    campaign = stage.campaign(referee, "Skirmish")
    for seat in range(5):
        fighter = stage.character(User.objects.create_user(f"Skirmish {seat}"), level=6)
        stage.pick(fighter, "trip")
        stage.learn(fighter, "bull-rush")
        players.append(stage.enlist(campaign, fighter))
    foes = "Ogre: AC 5 [14], HD 4+1 (19hp)\n6 goblins: AC 6 [13], HD 1-1 (3hp)"
    fight = stage.fight(campaign, *players, foes=foes, declarations=False)
    return {
        "fight": fight.get_absolute_url(),
        "poll": f"{campaign.get_absolute_url()}table/poll/?fight={fight.pk}&after=",
        "last_move": fight.moves.first().number,
        "referee": _cookies(referee),
        "player": (_cookies(players[0].owner), players[0].get_absolute_url()),
    }


def _fill_log(campaign, party, rolls):
    """One real roll, copied. The measured character has a tenth of the log, however many play."""
    _client(party[0].owner).post(f"{party[0].get_absolute_url()}play/", {"offer": "trip"})
    first, others = party[0].rolls.get(), cycle(party[1:])
    own = ("id", "number", "token", "character_id", "user_id")
    same = ", ".join(f'"{f.column}"' for f in Roll._meta.fields if f.column not in own)
    numbers = range(first.number + 1, rolls + 1)
    rollers = (next(others) if number % 10 else party[0] for number in numbers)
    # Through the ORM, this would take longer than all the measuring.
    connection.cursor().executemany(
        f"INSERT INTO characters_roll ({', '.join(own[1:])}, {same}) "
        f"SELECT %s, %s, %s, %s, {same} FROM characters_roll WHERE id = {first.pk}",
        [(n, n, each.pk, each.owner_id) for n, each in zip(numbers, rollers, strict=True)],
    )
    Party.objects.filter(pk=campaign.pk).update(last_roll=rolls)


def _client(user):
    client = Client()
    client.force_login(user)
    return client


def _cookies(user):
    return {"sessionid": _client(user).cookies["sessionid"].value}


@transaction.atomic
def campaigns():
    usual = table("Usual", players=10, waiting=3, rolls=10_000)
    tenfold = table("Tenfold", players=100, waiting=30, rolls=100_000)
    print(json.dumps([usual, tenfold, skirmish()]))


@transaction.atomic
def crowd():
    print(json.dumps([table(f"Table {n}", players=5) for n in range(CROWD_TABLES)]))
