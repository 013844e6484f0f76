import pytest

from maneuvers.rules.dice import Cup
from maneuvers.rules.levels import HitPoints, levels_crossed, roll_worths, share_worth
from maneuvers.rules.limits import MOST_HIT_POINTS
from maneuvers.rules.sheets import Sheet
from maneuvers.rules.standard import STANDARD


def at(level, class_slug="fighter"):
    return Sheet(STANDARD, class_slug, level, {"con": 13})


def test_each_new_level_brings_its_die_and_con_until_the_flat_number_takes_over():
    assert roll_worths(at(7), levels_crossed(7, 10), Cup([3, 5])) == {8: 4, 9: 6, 10: 2}


def test_a_class_with_no_hit_die_moves_only_by_what_its_player_has_said():
    assert roll_worths(at(1, "monk"), [2], Cup()) == {}
    assert HitPoints(8, 8, {3: 5}).after(1, 3) == HitPoints(13, 13, {3: 5})


@pytest.mark.parametrize("now", [18, 11, 10, 1, 0, -3])
def test_levels_lost_and_regained_leave_hit_points_as_they_were(now):
    before = HitPoints(now, 18, {2: 4, 3: 6})
    drained = before.after(3, 1)
    assert (drained.maximum, drained.now > 0) == (8, now > 0)
    assert drained.after(1, 2).after(2, 3) == before


def test_a_lost_level_never_takes_the_last_hit_point_and_is_worth_only_what_it_took():
    assert HitPoints(9, 9, {3: 6, 2: 9}).after(3, 1) == HitPoints(1, 1, {3: 6, 2: 2})


def test_no_level_takes_the_maximum_past_what_a_sheet_holds():
    assert HitPoints(1, MOST_HIT_POINTS - 1, {2: 8}).after(1, 2).maximum == MOST_HIT_POINTS


@pytest.mark.parametrize(("hp", "correction", "after"), [(5, 4, 9), (5, -4, 5), (20, -4, 16)])
def test_hit_points_rise_with_a_corrected_maximum_and_never_stay_above_it(hp, correction, after):
    assert HitPoints(hp, 20).after(3, 3, correction) == HitPoints(after, 20 + correction)


@pytest.mark.parametrize(
    ("total", "levels", "shares"),
    [(14, [4, 5, 6], {4: 5, 6: 6}), (2, [4, 5, 6], {4: 0, 5: 1, 6: 1}), (7, [5], {5: 7})],
)
def test_a_stated_total_falls_first_to_the_levels_whose_worth_was_not_known(total, levels, shares):
    assert share_worth(total, levels, {2: 8, 5: 3}) == shares
