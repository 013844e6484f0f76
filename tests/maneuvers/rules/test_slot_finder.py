from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maneuvers.rules.advancement import Build, Pick
from maneuvers.rules.classes import CharacterClass
from maneuvers.rules.ranks import Rank
from maneuvers.rules.sheets import Sheet
from maneuvers.rules.slot_finder import UnplacedPick, find_slots, level_that_fits
from maneuvers.rules.standard import STANDARD
from tests.stage import MAUDS_SCORES

PROFICIENT, SKILLED, EXPERT = Rank.PROFICIENT, Rank.SKILLED, Rank.EXPERT


def sheet(class_slug, level, **scores):
    return Sheet(STANDARD, class_slug, level, MAUDS_SCORES | scores)


def places(fit):
    return [(p.slot.level, p.slot.kind, p.maneuver or p.skill) for p in fit.picks]


def test_a_fighters_ranks_go_into_class_slots_and_leave_the_skill_slots_for_skills():
    ranks = {"force-back": SKILLED, "disarm": PROFICIENT, "stun": PROFICIENT}
    skills = ["Athletics", "Deception", "Survival", "Riding", "Riding"]
    fit = find_slots(sheet("fighter", 6), ranks, skills)
    assert [place for place in places(fit) if place[1] == "class"] == [
        (1, "class", "force-back"),
        (1, "class", "disarm"),
        (1, "class", "stun"),
        (5, "class", "force-back"),
    ]
    assert (fit.left_over, Build(sheet("fighter", 6), fit.picks).open_slots()) == ((), [])


def test_an_earlier_pick_moves_aside_so_that_an_expert_gets_the_later_slot():
    fit = find_slots(sheet("thief", 3), {"trip": PROFICIENT, "disarm": EXPERT})
    assert (3, "skill", "disarm") in places(fit)
    assert not fit.left_over


@pytest.mark.parametrize(
    ("who", "ranks", "skills", "reason"),
    [
        (
            ("thief", 1),
            {"trip": SKILLED, "stun": SKILLED},
            [],
            "That takes 4 slots, and at level 1 this Thief has 3 skill slots.",
        ),
        (("thief", 2), {"trip": EXPERT}, [], "Trip would be new at level 1, where it stops at Sk"),
        (
            ("fighter", 1),
            {"trip": SKILLED, "stun": SKILLED},
            ["Riding", "Riding"],
            "Only class slots are left",
        ),
    ],
)
def test_what_does_not_fit_is_told_why(who, ranks, skills, reason):
    fit = find_slots(sheet(*who), ranks, skills)
    assert len(fit.left_over) == 1
    [said] = fit.reasons
    assert said.startswith(reason)


def test_a_high_int_makes_room():
    assert not find_slots(sheet("thief", 1, int=13), {"trip": SKILLED, "stun": SKILLED}).left_over


def test_a_thief_is_told_the_level_at_which_an_expert_becomes_possible():
    assert level_that_fits(sheet("thief", 1), {"trip": EXPERT}, []) == 3
    assert level_that_fits(sheet("thief", 1), {}, ["Riding"] * 10) is None


def best_by_brute_force(sheet, wanted):
    """The most steps that any legal build places, and with that the most in class slots."""
    slots, best = Build(sheet).open_slots(), (0, 0)
    for steps in product([None, *wanted], repeat=len(slots)):
        if Counter(filter(None, steps)) <= wanted:
            picks = tuple(Pick(s, *step) for s, step in zip(slots, steps, strict=True) if step)
            score = (len(picks), sum(pick.slot.kind == "class" for pick in picks))
            if score > best and not Build(sheet, picks).refused:
                best = score
    return best


schedules = st.lists(st.sampled_from([1, 1, 2, 3]), max_size=3).map(tuple)


@settings(max_examples=150)
@given(
    schedules,
    schedules,
    st.integers(1, 3),
    st.dictionaries(st.sampled_from(["trip", "stun", "disarm"]), st.sampled_from(list(Rank)[1:])),
    st.integers(0, 2),
)
def test_the_finder_agrees_with_trying_every_build(class_slots, skill_slots, level, ranks, skills):
    rulebook = replace(STANDARD, classes={"x": CharacterClass("x", "X", class_slots, skill_slots)})
    who = Sheet(rulebook, "x", level, MAUDS_SCORES)
    wanted = Counter({UnplacedPick(slug): int(rank) for slug, rank in ranks.items()})
    wanted.update([UnplacedPick(skill="Riding")] * skills)

    fit = find_slots(who, ranks, ["Riding"] * skills)

    in_class_slots = sum(pick.slot.kind == "class" for pick in fit.picks)
    assert (len(fit.picks), in_class_slots) == best_by_brute_force(who, wanted)
    assert not Build(who, fit.picks).refused
    assert (
        Counter([*(UnplacedPick(p.maneuver, p.skill) for p in fit.picks), *fit.left_over]) == wanted
    )
    assert bool(fit.reasons) == bool(fit.left_over)


def test_class_slots_are_filled_before_earlier_skill_slots():
    fighter = Sheet(STANDARD, "fighter", 5, MAUDS_SCORES)
    fit = find_slots(fighter, {"trip": Rank.SKILLED})
    assert [(pick.slot.level, pick.slot.kind) for pick in fit.picks] == [(1, "class"), (5, "class")]
