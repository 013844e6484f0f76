"""A homebrew card says what its dice will do."""

import pytest

from maneuvers.rules.conditions import Condition
from maneuvers.rules.dice import Dice, d
from maneuvers.rules.homebrew import card_text
from maneuvers.rules.recipes import Recipe
from maneuvers.rules.sentences import fill
from maneuvers.rules.standard import STANDARD
from tests.homebrew import rules

PRONE = STANDARD.conditions["prone"]
WINDED = Condition("house-winded", "Winded", "", "", "On a rest.", house=True)


@pytest.mark.parametrize(
    ("success", "card"),
    [("", "The foe takes 1d4 damage."), ("It bleeds for {damage}.", "It bleeds for 1d4.")],
)
def test_damage_is_stated_once(success, card):
    recipe = Recipe(method="maneuver", damage=d(4), success=success)
    assert card_text.rule(recipe, None) == f"**Success.** {card}"


def test_a_condition_with_no_rounds_says_how_it_ends():
    card = card_text.rule(Recipe(method="maneuver"), PRONE)
    assert card == f"**Success.** The foe is prone. {PRONE.text} *Ends:* {PRONE.ends}"


def test_a_referees_own_condition_is_quoted_and_may_fall_on_you():
    assert (
        fill(card_text.suffering(WINDED, "actor", "2 rounds")) == "You are “Winded” for 2 rounds."
    )


@pytest.mark.parametrize(("amount", "words"), [(1, "1 better"), (-2, "2 worse")])
def test_a_change_to_ac_is_told_without_a_sign(amount, words):
    assert card_text.modifiers({"ac": amount}, "target") == f"It has AC {words}."


@pytest.mark.parametrize(
    ("rounds", "until", "words"),
    [
        (None, "", "When the referee says so."),
        (Dice(bonus=1), "", "After 1 round."),
        (d(4), "On a rest.", "After 1d4 rounds. Or sooner: On a rest."),
    ],
)
def test_a_condition_ends_by_its_rounds_or_its_own_words(rounds, until, words):
    assert card_text.ending(rounds, until) == words


@pytest.mark.parametrize("amount", ["{damage}", "{damage} damage"])
def test_weapon_damage_reads_as_a_sentence(amount):
    entry = {"name": "Hamstring", "family": "combat", "ability": "dex", "damage": "weapon"}
    book = rules(maneuvers={"own": entry | {"success": f"The foe takes {amount} and limps."}})
    assert "takes your weapon’s damage and limps." in book.rulebook().maneuver("own").text


@pytest.mark.parametrize(
    ("own", "words"),
    [
        ({"modifier": 2}, "Your roll has +2. Every number given for this maneuver includes that."),
        ({"penalty": d(4)}, "1d4 from your roll. Every number given for this maneuver includes"),
    ],
)
def test_a_maneuvers_own_modifier_is_not_to_be_added_twice(own, words):
    assert words in card_text.rule(Recipe(method="maneuver", **own), None)
