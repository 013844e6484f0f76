import pytest

from maneuvers.rules.catalog import PROCEDURES
from maneuvers.rules.dice import Cup, Dice
from maneuvers.rules.outcomes import Effect
from maneuvers.rules.ranks import Rank
from maneuvers.rules.refusals import Refusal
from tests.maneuvers.rules.combat.playing import fight, foe, forecast, hero, play, take


@pytest.mark.parametrize(
    ("slug", "faces"),
    [
        ("disarm", [10]),
        ("force-back", [10]),
        ("knock-out", [11, 1]),
        ("stun", [10]),
        ("trip", [10]),
    ],
)
def test_a_blow_that_falls_one_short_does_nothing(slug, faces):
    outcome = play(slug, fight(), *faces)
    assert (outcome.success, outcome.facts, outcome.effects, outcome.steps) == (False, {}, (), ())


@pytest.mark.parametrize(
    ("hd", "face", "feet", "where"),
    [("4", 18, 4, "within reach"), ("1", 16, 5, "within reach"), ("1", 17, 6, "out of reach")],
)
def test_a_disarmed_weapon_flies_a_foot_for_each_point_of_margin(hd, face, feet, where):
    outcome = play("disarm", fight(target=foe(hd)), face)
    assert outcome.facts == {"feet": feet}
    assert where in outcome.detail
    assert outcome.effects == (Effect("disarmed", amount=feet),)


def test_a_shield_is_dropped_rather_than_thrown():
    outcome = play("disarm", fight(dropped="shield"), 18)
    assert (outcome.summary, outcome.facts, outcome.effects) == (
        "The foe drops its shield.",
        {},
        (Effect("shieldless"),),
    )


def test_a_foe_forced_back_chooses_between_ground_and_damage():
    situation = fight(Rank.EXPERT, hero(str=16), foe("6"))
    outcome = play("force-back", situation, 19)
    assert [step.chooser for step in outcome.steps] == ["target", "target"]
    assert take(outcome, "It gives 10 feet", situation).facts == {"feet": 10}


@pytest.mark.parametrize(
    ("damage", "face", "half"), [("1d8+2", 8, 5), ("1d8+2", 5, 3), ("1d6", 1, 1), ("1d4-3", 1, 1)]
)
def test_a_foe_that_stands_takes_half_rounded_down_and_at_least_one(damage, face, half):
    situation = fight(actor=hero(traits={"damage": Dice.parse(damage)}))
    outcome = play("force-back", situation, 15)
    assert take(outcome, "It stands and takes the blow", situation, face).facts == {"damage": half}


def test_a_dragon_can_be_forced_back_no_feet_at_all():
    outcome = play("force-back", fight(Rank.EXPERT, hero(str=16), foe("10"), modifier=-6), 19)
    assert (outcome.success, outcome.facts) == (True, {"feet": 0})


def test_the_d4_of_a_knock_out_moves_the_number_needed():
    situation = fight(actor=hero(dex=13), target=foe("2"))
    assert not play("knock-out", situation, 13, 3).success
    outcome = play("knock-out", situation, 13, 2, 7)
    assert (outcome.needed, outcome.facts) == (13, {"damage": 1, "rounds": 7})
    assert [throw.sides for throw in outcome.dice] == [20, 4, 12]
    assert outcome.effects == (Effect("unconscious", rounds=7),)


def test_knocking_out_the_undead_is_refused_before_any_die():
    cup = Cup()
    with pytest.raises(Refusal, match="living"):
        PROCEDURES["knock-out"].roll(fight(target=foe(living=False)), cup)
    assert cup.thrown == []


def test_a_stun_dazes_for_a_d4_of_rounds():
    outcome = play("stun", fight(), 11, 3)
    assert (outcome.facts, outcome.effects) == ({"rounds": 3}, (Effect("dazed", rounds=3),))
    assert outcome.dice[1].sides == 4


@pytest.mark.parametrize(("reading", "acts_last"), [("no", False), ("yes", True)])
def test_whether_a_dazed_foe_acts_last_is_a_ruling(reading, acts_last):
    detail = play("stun", fight(rulings={"stun_acts_last": reading}), 11, 3).detail
    assert "−2" in detail
    assert ("acts last" in detail) == acts_last


def test_a_tripped_foe_is_prone():
    outcome = play("trip", fight(), 11)
    assert outcome.effects == (Effect("prone"),)
    assert "+2" in outcome.detail


@pytest.mark.parametrize(
    ("legs", "every_leg", "past_two"), [(0, 0, 0), (2, 0, 0), (3, 6, 2), (4, 8, 4), (6, 12, 8)]
)
def test_legs_make_a_trip_harder_only_when_there_are_more_than_two(legs, every_leg, past_two):
    target = foe(legs=legs)
    ruled = fight(Rank.EXPERT, target=target, rulings={"trip_legs": "past_two"})
    assert forecast("trip", fight(Rank.EXPERT, target=target)).needs == f"{6 + every_leg}+"
    assert forecast("trip", ruled).needs == f"{6 + past_two}+"
