from fractions import Fraction

import pytest

from maneuvers.rules.combat.footwork import read_foes
from maneuvers.rules.outcomes import Effect
from maneuvers.rules.refusals import Refusal
from tests.maneuvers.rules.combat.playing import (
    chance_over_every_face,
    fight,
    foe,
    forecast,
    play,
)

# Skilled, so 12+ for the first, 13+ for the small ones at the second place, and 14+ for the third.
LINE = fight(target=foe("2"), more_foes="1 small, 4 large, 3 tiny")


def test_a_defensive_stance_subtracts_nobodys_hit_dice():
    outcome = play("defensive-stance", fight(target=foe("9")), 10)
    assert outcome.effects == (Effect("defensive-stance", on="actor"),)


def test_a_failed_stance_still_costs_the_attack():
    outcome = play("defensive-stance", fight(), 9)
    assert (outcome.success, outcome.effects) == (False, ())
    assert "no attack" in outcome.summary


def test_smaller_foes_share_one_roll_against_their_highest_hit_dice():
    told = forecast("overrun", LINE)
    assert told.needs == "12+, then 13+, then 14+"
    assert told.chance == Fraction(9 * 8 * 7, 20**3) == chance_over_every_face("overrun", LINE)


def test_passing_every_roll_carries_you_through():
    outcome = play("overrun", LINE, 12, 13, 14)
    assert outcome.success
    assert [line.label for line in outcome.sums] == ["Foe 1", "Smaller foes 2 and 4", "Foe 3"]


@pytest.mark.parametrize(
    ("faces", "where"), [([11], "the first foe"), ([12, 12], "foe 2"), ([12, 13, 13], "foe 3")]
)
def test_a_failure_stops_you_before_the_nearest_foe_not_passed(faces, where):
    outcome = play("overrun", LINE, *faces)
    assert not outcome.success
    assert f"stopped before {where}" in outcome.summary


def test_foes_of_your_own_size_take_a_roll_each():
    assert play("overrun", fight(more_foes="1, 1"), 11, 11, 11).success


def test_a_crowd_of_smaller_foes_takes_one_roll():
    crowd = fight(target=foe(size="small"), more_foes="2 small, 1/2 tiny")
    assert play("overrun", crowd, 12).needed == 12


@pytest.mark.parametrize(
    "typed", ["2, 4+1 large", "2 HD; Large 4 + 1,", "2HD, HD4+1* LARGE", "2\n4+1 (large)"]
)
def test_a_line_of_foes_is_read_however_it_is_typed(typed):
    assert [(str(f.hd), f.size) for f in read_foes(typed)] == [("2", "medium"), ("4+1", "large")]


@pytest.mark.parametrize("typed", ["2 3", "ogre", "large", "2 small large", "1," * 20])
def test_a_line_that_cannot_be_read_is_refused(typed):
    with pytest.raises(Refusal) as refused:
        read_foes(typed)
    assert refused.value.code == "bad_foes"
