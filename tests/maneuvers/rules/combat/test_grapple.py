from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from maneuvers.rules.combat.grapple import STAGES
from maneuvers.rules.outcomes import Effect
from maneuvers.rules.refusals import Refusal
from tests.maneuvers.rules.combat.playing import (
    chance_over_every_face,
    fight,
    foe,
    forecast,
    hero,
    play,
    take,
)

FOE_BREAKS_OUT = {"hold": "immobilized", "aim": "nothing", "foes_aim": "loosen"}


def holds(outcome):
    return {effect.on: effect.condition for effect in outcome.effects}


def labels(outcome):
    return [step.label for step in outcome.steps]


def refusal(situation):
    """The code with which the Grapple is refused, if it is."""
    try:
        forecast("grapple", situation)
    except Refusal as refused:
        return refused.code
    return None


def test_three_successes_immobilize():
    held = play("grapple", fight(), 11)
    clinch = take(held, "Try for a Clinch", fight(), 11)
    pinned = take(clinch, "Try to Immobilize", fight(), 11)
    assert [holds(each)["target"] for each in (held, clinch, pinned)] == list(STAGES[1:])
    assert labels(pinned) == [
        "Choke it",
        "Cut off its air",
        "The foe tries to break out",
        "You moved or attacked: it tries to break out",
    ]


def test_a_failed_first_try_leaves_nothing_to_follow():
    outcome = play("grapple", fight(), 10)
    assert (outcome.success, outcome.effects, outcome.steps) == (False, (), ())


def test_a_failed_tightening_keeps_the_hold():
    outcome = play("grapple", fight(hold="clinch"), 10)
    assert (outcome.success, holds(outcome)) == (False, {"target": "clinch"})


@pytest.mark.parametrize(("size", "code"), [("tiny", None), ("large", None), ("huge", "too_large")])
def test_nothing_two_sizes_up_can_be_held(size, code):
    assert refusal(fight(target=foe(size=size))) == code


def test_a_tiny_foe_can_break_out_but_not_take_hold():
    tiny = foe(size="tiny")
    assert refusal(fight(target=tiny, hold="held", foes_aim="loosen")) is None
    assert refusal(fight(target=tiny, hold="held", foes_aim="tighten")) == "too_large"


@pytest.mark.parametrize(
    ("before", "after"),
    [("held", {}), ("clinch", {"actor": "held"}), ("immobilized", {"actor": "clinch"})],
)
def test_breaking_out_loosens_one_stage(before, after):
    assert (
        holds(play("grapple", fight(actor=hero(str=13), foes_hold=before, aim="loosen"), 10))
        == after
    )


def test_the_one_held_may_take_a_hold_of_its_own_and_then_neither_moves():
    outcome = play("grapple", fight(foes_hold="held"), 11)
    assert holds(outcome) == {"target": "held", "actor": "held"}
    assert "each holds the other" in outcome.detail


@pytest.mark.parametrize(
    ("mine", "its", "after"),
    [
        (12, 18, {"target": "held"}),
        (12, 17, {"target": "clinch"}),
        (11, 18, {}),
        (11, 17, {"target": "held"}),
    ],
)
def test_when_both_try_each_rolls_against_the_others_hit_dice_and_both_apply(mine, its, after):
    both = fight(
        actor=hero(3), target=foe("2"), hold="held", foes_aim="loosen", foes_rank="proficient"
    )
    assert "The foe needs 18+" in forecast("grapple", both).note
    assert holds(play("grapple", both, mine, its)) == after


def test_the_referees_modifier_is_for_the_actor_alone():
    its_try = fight(**{**FOE_BREAKS_OUT, "hold": "held"}, foes_rank="skilled", modifier=5)
    assert forecast("grapple", its_try).needs == "11+"


@pytest.mark.parametrize(
    ("face", "success", "after"), [(19, False, {"target": "held"}), (20, True, {})]
)
def test_breaking_out_is_the_foes_roll_and_the_foes_success(face, success, after):
    outcome = take(play("grapple", fight(), 11), "The foe tries to break out", fight(), face)
    assert (outcome.success, holds(outcome)) == (success, after)
    assert outcome.dice[0].side == "target"


def test_the_foes_own_turn_is_not_repeated_in_yours():
    held = play("grapple", fight(), 11)
    [its_turn] = [step for step in held.steps if step.label == "The foe tries to break out"]
    so_far = fight(**its_turn.answers)
    still_held = play(its_turn.procedure, so_far, 19)
    assert holds(take(still_held, "Try for a Clinch", so_far, 11)) == {"target": "clinch"}


def test_the_foe_may_grapple_back_and_you_may_break_out():
    mutual = take(play("grapple", fight(), 11), "The foe grapples you", fight(), 20)
    assert holds(mutual) == {"target": "held", "actor": "held"}
    assert holds(take(mutual, "Try to break out", fight(), 11)) == {"target": "held"}


@pytest.mark.parametrize(
    ("target", "code"),
    [
        (foe("9", abilities={"str": 15}), "too_weak"),
        (foe("1", abilities={"str": 16}), None),
        (foe("2+2"), "too_weak"),
        (foe("3"), None),
    ],
)
def test_the_immobilized_struggle_by_strength_or_without_a_score_by_hit_dice(target, code):
    assert refusal(fight(actor=hero(3, str=13), target=target, **FOE_BREAKS_OUT)) == code


@pytest.mark.parametrize(
    ("reading", "hd", "code"),
    [("anyone", "1", None), ("strong", "1", "too_weak"), ("strong", "3", None)],
)
def test_who_may_try_when_the_holder_moves_or_attacks_is_a_ruling(reading, hd, code):
    ruled = fight(actor=hero(3), target=foe(hd), rulings={"provoked_escape": reading})
    assert refusal(replace(ruled, answers={**FOE_BREAKS_OUT, "provoked": True})) == code


@pytest.mark.parametrize(("reading", "words"), [("anyone", "however weak"), ("strong", "same STR")])
def test_immobilizing_tells_of_the_ruling_in_force(reading, words):
    situation = fight(hold="clinch", rulings={"provoked_escape": reading})
    assert words in play("grapple", situation, 11).detail


def test_a_weak_character_gets_a_try_when_its_holder_moves():
    pinned = play("grapple", fight(foes_hold="clinch", aim="nothing", foes_aim="tighten"), 20)
    with pytest.raises(Refusal, match="too weak"):
        take(pinned, "Try to break out", fight())
    loosened = take(pinned, "It moved or attacked: try to break out", fight(), 11)
    assert holds(loosened) == {"actor": "clinch"}


@pytest.mark.parametrize(
    ("answers", "code"),
    [
        ({"aim": "loosen"}, "not_held"),
        ({"foes_aim": "loosen"}, "not_held"),
        ({"aim": "nothing"}, "nobody_tries"),
        ({"hold": "immobilized"}, "tightest_hold"),
        ({"foes_hold": "immobilized"}, "immobilized"),
        ({"hold": "clinch", "aim": "choke"}, "not_immobilized"),
        ({"hold": "clinch", "aim": "smother"}, "not_immobilized"),
        ({"hold": "immobilized", "foes_hold": "immobilized", "aim": "choke"}, "immobilized"),
        ({"hold": "immobilized", "aim": "choke", "foes_aim": "loosen"}, "one_at_a_time"),
    ],
)
def test_what_the_holds_rule_out_is_refused(answers, code):
    assert refusal(fight(**answers)) == code


def test_a_choke_deals_a_d2_unless_the_foe_saves_against_paralysis():
    situation = fight(
        target=foe(saves={"paralysis": 12, "death": 5}), hold="immobilized", aim="choke"
    )
    assert forecast("grapple", situation).chance == Fraction(11, 20)
    assert not play("grapple", situation, 12).success
    choked = play("grapple", situation, 11, 2)
    assert (choked.facts, choked.dice[1].sides) == ({"damage": 2}, 2)
    assert take(choked, "Choke it", situation, 1, 1).facts == {"damage": 1}


def test_without_air_a_foe_saves_against_death_or_is_out_for_3d4_rounds():
    situation = fight(
        target=foe(saves={"paralysis": 12, "death": 5}), hold="immobilized", aim="smother"
    )
    saved = play("grapple", situation, 5)
    assert not saved.success
    out = take(saved, "Cut off its air", situation, 4, 1, 2, 4)
    assert (out.effects, out.steps) == ((Effect("unconscious", rounds=7),), ())


@pytest.mark.parametrize("aim", ["choke", "smother"])
def test_a_foe_without_saves_saves_on_14_less_its_hit_dice(aim):
    situation = fight(target=foe("4"), hold="immobilized", aim=aim)
    chance = forecast("grapple", situation).chance
    assert chance == Fraction(9, 20) == chance_over_every_face("grapple", situation)


def test_no_round_moves_a_hold_by_more_than_one_stage():
    aims = ("tighten", "loosen", "nothing")
    played = 0
    for hold, foes_hold, aim, foes_aim in product(STAGES, STAGES, aims, aims):
        situation = fight(hold=hold, foes_hold=foes_hold, aim=aim, foes_aim=foes_aim, provoked=True)
        if refusal(situation):
            continue
        for faces in product((1, 20), repeat=2 - (aim, foes_aim).count("nothing")):
            after = holds(play("grapple", situation, *faces))
            for side, before in (("target", hold), ("actor", foes_hold)):
                assert abs(STAGES.index(after.get(side, "free")) - STAGES.index(before)) <= 1
            played += 1
    assert played > 100


@pytest.mark.parametrize(
    ("answers", "faces", "told"),
    [
        ({}, [11], "The foe is Held."),
        ({"hold": "held"}, [10], "Your try fails. The foe is Held."),
        ({"foes_hold": "held", "aim": "loosen"}, [11], "Nobody is held."),
        ({"foes_hold": "clinch", "aim": "loosen"}, [10], "Your try fails. You are in a Clinch."),
        ({"foes_hold": "held"}, [11], "The foe is Held, and you are Held."),
        (
            {"hold": "held", "foes_aim": "loosen"},
            [11, 20],
            "Your try succeeds. The foe’s try succeeds. The foe is Held.",
        ),
        ({"aim": "nothing", "foes_aim": "tighten"}, [19], "The foe’s try fails. Nobody is held."),
    ],
)
def test_a_grappler_is_told_whose_try_failed_and_who_is_held(answers, faces, told):
    assert play("grapple", fight(**answers), *faces).summary == told
