from dataclasses import replace
from fractions import Fraction

import pytest

from tests.maneuvers.rules.combat.playing import forecast, play
from tests.maneuvers.rules.martial.bouts import bout


def test_your_save_takes_its_number_from_you_unless_one_is_typed():
    situation = bout(save_against="death", save_ability="con", modifier=1)
    hardy = replace(situation.actor, saves={"death": 10}, abilities={"con": 16})
    situation = replace(situation, actor=hardy)
    assert forecast("save", situation).needs == "7+"
    assert play("save", situation, 7).summary == "You pass your save against death."
    assert not play("save", situation, 6).success
    assert forecast("save", bout(save_number=17)).needs == "17+"


@pytest.mark.parametrize(("modifier", "chance"), [(12, 1), (-8, 0)])
def test_a_save_can_be_certain_or_hopeless(modifier, chance):
    odds = forecast("save", bout(modifier=modifier))
    assert (odds.chance, odds.needed) == (chance, None)


@pytest.mark.parametrize(("theirs", "words"), [(10, "You win"), (11, "tie"), (12, "The foe wins")])
def test_a_contest_is_won_tied_or_lost(theirs, words):
    assert words in play("contest", bout(actor_str_modifier=1), 10, theirs).summary


def test_typed_dice_are_added_up_with_no_least_result():
    assert play("dice", bout(typed_dice="2d6+1"), 3, 4).summary == "You roll 8 on 2d6+1."
    assert play("dice", bout(typed_dice="1d6–3"), 1).facts == {"total": -2}


def test_typed_dice_have_odds_once_there_is_a_total_to_reach():
    assert forecast("dice", bout(typed_dice="2d6+1")).note == "2d6+1 gives 3 to 13"
    situation = bout(typed_dice="2d6+1", dice_goal=11)
    assert forecast("dice", situation).chance == Fraction(6, 36)
    assert play("dice", situation, 5, 5).success
    assert play("dice", situation, 5, 4).success is False


def test_dice_too_wide_for_exact_odds_still_roll():
    situation = bout(typed_dice="3d1000", dice_goal=2000)
    assert forecast("dice", situation).chance is None
    assert play("dice", situation, 1000, 999, 1).success


def test_a_save_that_only_a_20_passes_says_so():
    assert forecast("save", bout(save_number=20)).needs == "20"
