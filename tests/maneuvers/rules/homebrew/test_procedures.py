"""Homebrew is rolled by the same rules as the standard maneuvers."""

from fractions import Fraction

import pytest

from maneuvers.rules import catalog
from maneuvers.rules.creatures import Creature
from maneuvers.rules.dice import Cup, Dice
from maneuvers.rules.hit_dice import HitDice
from maneuvers.rules.narration import Narrator
from maneuvers.rules.outcomes import Effect
from maneuvers.rules.ranks import Rank
from maneuvers.rules.situations import Situation
from tests.homebrew import HEADBUTT, SAND, rules

NIMBLE = Creature(abilities={"dex": 16, "str": 13}, damage=Dice.parse("1d8+1"))
OGRE = Creature(hd=HitDice.of(4), ac=14, ar=2, abilities={"con": 16})


def roll(entry, *faces, style="armor_class", slug="own"):
    rulebook = rules(maneuvers={slug: entry}, rulings={"martial_attack": style}).rulebook()
    situation = Situation(rulebook, NIMBLE, OGRE, {slug: Rank.SKILLED})
    forecast, outcome = catalog.procedure(rulebook, slug).roll(situation, Cup(faces))
    assert [throw.face for throw in outcome.dice] == list(faces)
    return forecast, Narrator().outcome(outcome)


def test_sand_in_the_eyes_is_a_dex_roll_that_leaves_its_condition():
    forecast, outcome = roll(SAND, 12, 3)  # Skilled 10, + 4 HD, − 2 DEX.
    assert (forecast.needs, forecast.chance) == ("12+", Fraction(9, 20))
    assert outcome.effects == (Effect("house-own", "target", rounds=3),)
    assert outcome.summary == "The foe is “Blinded” for 3 rounds."
    assert outcome.detail == "It has −2 to attacks."


def test_a_failure_leaves_nothing_and_throws_no_more_dice():
    _, outcome = roll(SAND | {"damage": "1d6"}, 11)
    assert (outcome.success, outcome.effects, outcome.facts) == (False, (), {})


def test_a_modifier_and_penalty_dice_move_the_number_needed():
    forecast, outcome = roll(SAND | {"modifier": "−1", "penalty": "d4"}, 15, 3)
    # 13 and the d4: 14 to 17, which is 7, 6, 5 or 4 faces.
    assert (forecast.needs, forecast.chance) == ("14–17", Fraction(22, 80))
    assert not outcome.success


def test_a_maneuver_without_a_target_subtracts_no_hit_dice():
    assert roll(SAND | {"against_hit_dice": False}, 2)[0].needs == "8+"


def test_the_referees_sentence_takes_the_margin_and_dice():
    entry = SAND | {"success": "It reels {margin} feet and drops { 2D6 } coins.", "condition": None}
    assert roll(entry, 17, 3, 4)[1].summary == "It reels 5 feet and drops 7 coins."
    assert roll(entry | {"failure": "You slip {1d4} feet."}, 2, 3)[1].summary == "You slip 3 feet."


def test_a_different_stun_takes_the_place_of_the_standard_one():
    stun = {"name": "Stun", "family": "combat", "ability": "str", "damage": "weapon"}
    _, outcome = roll(stun, 13, 5, slug="stun")
    assert (outcome.effects, outcome.facts) == ((), {"damage": 6})


def test_a_martial_attack_goes_against_ac_or_a_roll_as_the_table_rules():
    forecast, outcome = roll(HEADBUTT, 14, 3)
    assert (forecast.needs, outcome.facts) == ("14+", {"damage": 3, "rounds": 1})
    assert outcome.effects == (Effect("dazed", rounds=1),)
    forecast, outcome = roll(HEADBUTT, 9, 3, 9, style="opposed")
    assert (forecast.chance, outcome.facts["damage"]) == (Fraction(210, 400), 3 - OGRE.ar)


def test_an_attack_without_damage_only_leaves_its_condition():
    assert roll(HEADBUTT | {"damage": ""}, 14)[1].facts == {"rounds": 1}


@pytest.mark.parametrize(
    ("changes", "chance", "wins", "loses"),
    [
        # The ogre saves on 14 − 4 HD, with +2 for CON: it fails on 1 to 7.
        ({"settled_by": "save", "ability": "con"}, Fraction(7, 20), [7], [8]),
        # With +1 for STR, equal faces win: 210 pairs of 400.
        ({"settled_by": "contest"}, Fraction(210, 400), [9, 9], [9, 10]),
    ],
)
def test_a_save_or_a_contest_decides_and_armor_takes_nothing_off(changes, chance, wins, loses):
    forecast, outcome = roll(HEADBUTT | changes, *wins, 4, style="opposed")
    assert (forecast.chance, outcome.facts["damage"]) == (chance, 4)
    assert roll(HEADBUTT | changes, *loses)[1].success is False


def test_a_maneuver_with_no_roll_just_happens_and_can_help_its_user():
    guard = {"on": "actor", "rounds": "2", "modifiers": {"ac": 1}}
    entry = {"name": "Brace", "family": "martial", "settled_by": "none", "condition": guard}
    forecast, outcome = roll(entry)
    assert (forecast.chance, outcome.effects) == (None, (Effect("house-own", "actor", 2),))
    assert outcome.detail == "You have AC 1 better."


def test_the_card_says_what_the_dice_will_do():
    entry = SAND | {"text": "Fling *grit*.", "penalty": "1d4", "success": "A *star* for {1d6}."}
    assert rules(maneuvers={"sand": entry}).rulebook().maneuver("sand").text.split("\n\n") == [
        "Fling *grit*.",
        "Subtract a further 1d4 from your roll. "
        "Every number given for this maneuver includes that.",
        r"**Success.** A \*star\* for 1d6. The foe is “Blinded” for 1d4 rounds. "
        "It has −2 to attacks.",
    ]
