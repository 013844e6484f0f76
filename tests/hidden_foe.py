"""A foe whose numbers no die can show, and a search for them in what players are given."""

import re

from maneuvers.rules.creatures import SAVES, Creature
from maneuvers.rules.dice import Dice
from maneuvers.rules.hit_dice import HitDice

HIT_POINTS, MODIFIER, REASON = 7919, 83, "wyvern venom"
_SECRETS = re.compile(
    rf"(?<![\w.])(?:431|433|439|443|449|457|461|463|467|{HIT_POINTS})(?!\w)"
    rf"|1d7|{REASON}|{MODIFIER} referee|[+−]{MODIFIER}\b|\"value\": {MODIFIER}\b"
)


def hidden_foe(*, mighty):
    """One that wins nearly every roll, or loses nearly every one."""
    sign = 1 if mighty else -1
    return Creature(
        "Lurker",
        HitDice.of(431),
        ac=433 * sign,
        attack_bonus=439 * sign,
        ar=443 * mighty,
        abilities={"con": 449},
        modifiers={"str": 457 * sign, "dex": 461 * sign, "con": 463 * sign},
        saves=dict.fromkeys(SAVES, -467 * sign),
        damage=Dice.parse("1d7"),
    )


def secrets_in(text):
    return sorted(set(_SECRETS.findall(text)))
