from fractions import Fraction

import pytest

from maneuvers.rules.catalog import PROCEDURES
from tests.maneuvers.rules.combat.playing import forecast, play
from tests.maneuvers.rules.martial.bouts import begun, bout

FIRST = {"crushing_blow_attack": "first"}


@pytest.mark.parametrize(
    ("style", "faces", "miss"),
    [
        ("with_damage", [5, 3, 4, 10, 2], [5, 3, 4, 10, 3]),
        ("opposed", [5, 3, 4, 9], [5, 3, 4, 10]),
        ("armor_class", [6, 3, 4], [5, 3, 4]),
    ],
)
def test_a_bull_rush_adds_one_d6_to_the_total_and_the_damage(style, faces, miss):
    assert play("bull-rush", bout(style), *faces).facts == {"damage": 7}
    assert not play("bull-rush", bout(style), *miss).success


def test_a_foe_may_dodge_a_bull_rush_for_all_or_nothing():
    situation = bout(choice_bull_rush="save", target_dex=16, target_ar=1)
    assert play("bull-rush", situation, 11).facts == {}
    assert play("bull-rush", situation, 10, 3, 4).facts == {"damage": 6}


@pytest.mark.parametrize(("theirs", "down"), [(11, True), (12, False), (13, False)])
def test_a_foe_that_loses_the_contest_is_crushed_to_the_ground_unhurt(theirs, down):
    outcome = play("crushing-blow", bout(actor_str_modifier=2), 10, theirs)
    assert (outcome.success, outcome.facts) == (down, {})
    assert begun(outcome) == [("knocked-down", "target")] * down


@pytest.mark.parametrize(("strength", "damage"), [(2, 7), (0, 6), (-2, 6)])
def test_a_crushing_blow_adds_strength_again_and_at_least_one(strength, damage):
    situation = bout(
        choice_crushing_blow="save", actor_str_modifier=strength, actor_damage="1d6+2", target_ar=1
    )
    assert play("crushing-blow", situation, 12, 4).facts == {"damage": damage}
    assert not play("crushing-blow", situation, 13).success


def test_a_referee_may_rule_that_a_crushing_blow_must_hit_first():
    situation = bout(rulings=FIRST)
    assert play("crushing-blow", situation, 1, 1, 20, 6).summary == "You miss the foe."
    outcome = play("crushing-blow", situation, 20, 6, 1, 1, 10, 9)
    assert (outcome.facts, begun(outcome)) == ({}, [("knocked-down", "target")])


def test_a_crushing_blow_that_hit_first_deals_the_damage_already_rolled():
    situation = bout("armor_class", FIRST, choice_crushing_blow="save")
    assert play("crushing-blow", situation, 15, 4, 12).facts == {"damage": 5}
    assert not play("crushing-blow", situation, 15, 4, 13).success
    odds = forecast("crushing-blow", situation)
    assert odds.chance == Fraction(11, 20)
    assert "60% of the time: 33% in all" in odds.note


@pytest.mark.parametrize(("rulings", "asked"), [({}, False), (FIRST, True)])
def test_a_crushing_blow_asks_for_ac_only_if_it_must_hit(rulings, asked):
    questions = PROCEDURES["crushing-blow"].questions(bout("armor_class", rulings).rulebook)
    assert ("target_descending_ac" in [question.key for question in questions]) is asked
