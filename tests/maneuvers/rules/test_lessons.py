from fractions import Fraction

import pytest

from maneuvers.rules.dice import Cup
from maneuvers.rules.lessons import (
    Learner,
    draw_maneuver,
    forecast_lesson,
    lesson_dc,
    martial_skill,
    next_try,
    roll_lesson,
)
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.sentences import fill
from maneuvers.rules.standard import STANDARD

FIGHTER = Learner(cog_modifier=1, martial_levels=3)
SAGE = Learner(cog_modifier=2, martial_levels=0)
DUNCE = Learner(cog_modifier=-3, martial_levels=0)
MASTER = Learner(cog_modifier=3, martial_levels=9)


@pytest.mark.parametrize(("levels", "skill"), [(0, 0), (4, 4), (5, 5), (6, 5)])
def test_martial_skill_stops_at_five(levels, skill):
    assert martial_skill(levels) == skill


@pytest.mark.parametrize(
    ("teacher", "student", "dc", "face", "percent"),
    [
        (FIGHTER, SAGE, 16, 14, 35),
        (MASTER, Learner(0, 7), 12, 7, 70),
        (DUNCE, Learner(3, 0), 23, 20, 5),
    ],
)
def test_the_teacher_sets_the_dc_and_the_student_adds_to_the_die(
    teacher, student, dc, face, percent
):
    forecast = forecast_lesson(teacher, student)
    assert lesson_dc(teacher) == dc
    assert (forecast.needed, forecast.chance) == ((face, face), Fraction(percent, 100))
    assert f"DC {dc}" in forecast.note
    assert roll_lesson(teacher, student, Cup([face])).success
    assert not roll_lesson(teacher, student, Cup([face - 1])).success


def test_a_natural_20_does_not_rescue_a_hopeless_lesson():
    forecast = forecast_lesson(DUNCE, Learner(0, 0))
    assert (forecast.chance, forecast.needed) == (0, None)
    assert "DC 23" in forecast.note
    assert "hopeless" in forecast.note
    assert not roll_lesson(DUNCE, Learner(0, 0), Cup([20])).success


def test_a_natural_1_does_not_spoil_a_certain_lesson():
    genius = Learner(6, 5)  # 1 + 6 + 5 reaches DC 12.
    forecast = forecast_lesson(MASTER, genius)
    assert (forecast.chance, forecast.needed) == (1, None)
    assert "certain" in forecast.note
    assert roll_lesson(MASTER, genius, Cup([1])).success


def test_a_lesson_records_its_die_and_its_arithmetic():
    outcome = roll_lesson(FIGHTER, SAGE, Cup([14]), "Disarming Strike")
    assert fill(outcome.summary) == "You learn Disarming Strike."
    assert [(throw.sides, throw.face) for throw in outcome.dice] == [(20, 14)]
    assert str(outcome.sums[0]) == "14 + 2 COG = 16, against 16 (DC)"


@pytest.mark.parametrize(
    ("face", "slug"), [(1, "reckless-attack"), (12, "impalement"), (20, "spoiling-attack")]
)
def test_a_d20_picks_from_the_numbered_list(face, slug):
    assert draw_maneuver(STANDARD, [], Cup([face])) == slug


def test_a_maneuver_already_known_is_rolled_again():
    assert draw_maneuver(STANDARD, ["reckless-attack", "trip"], Cup([1, 1, 2])) == "bull-rush"


def test_nothing_is_drawn_for_one_who_knows_them_all():
    with pytest.raises(Refusal, match="every martial maneuver"):
        draw_maneuver(STANDARD, list(STANDARD.maneuvers), Cup())


def test_only_a_failed_student_is_told_to_come_back():
    failed, passed = (roll_lesson(FIGHTER, SAGE, Cup([face]), "Clashing") for face in (13, 14))
    assert fill(failed.summary) == "You do not learn Clashing today."
    assert "next game day" in failed.detail
    assert not passed.detail


@pytest.mark.parametrize(
    ("today", "tried", "busy", "day"),
    [(3, [], [], 3), (3, [3], [], None), (4, [3], [], 4), (9, [3, 4], [5], 6), (4, [3], [4], None)],
)
def test_the_next_try_is_on_the_first_free_day_after_a_failure(today, tried, busy, day):
    assert next_try(3, today, tried, busy) == day


def test_a_try_on_a_day_that_was_taken_back_holds_up_no_earlier_day():
    assert (next_try(1, 2, [31, 1]), next_try(1, 31, [31, 30])) == (2, None)
