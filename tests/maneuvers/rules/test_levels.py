import pytest

from maneuvers.rules.dice import Cup
from maneuvers.rules.levels import hit_points_after, move_level, share_loss
from maneuvers.rules.limits import MOST_HIT_POINTS
from maneuvers.rules.sheets import Sheet
from maneuvers.rules.standard import STANDARD


def at(level, class_slug="fighter"):
    return Sheet(STANDARD, class_slug, level, {"con": 13})


def test_each_new_level_brings_its_die_and_con_until_the_flat_number_takes_over():
    assert move_level(at(7), 40, {}, 10, Cup([3, 5])) == (40 + 4 + 6 + 2, {8: 4, 9: 6, 10: 2})


def test_a_settled_level_is_lost_and_regained_without_a_die():
    cup, settled = Cup(), {2: 4, 3: 6}
    assert move_level(at(3), 18, settled, 1, cup) == (8, settled)
    assert move_level(at(1), 8, settled, 3, cup) == (18, settled)
    assert cup.thrown == []


def test_a_lost_level_never_takes_the_last_hit_point_and_is_worth_only_what_it_took():
    assert move_level(at(3), 9, {}, 1, Cup([5, 8])) == (1, {3: 6, 2: 2})
    assert move_level(at(2), 3, {2: 8}, 1, Cup()) == (1, {2: 8})


def test_a_class_with_no_hit_die_moves_only_by_what_its_player_has_said():
    assert move_level(at(1, "monk"), 8, {3: 5}, 3, Cup()) == (13, {3: 5})


def test_no_level_takes_the_maximum_past_what_a_sheet_holds():
    assert move_level(at(1), MOST_HIT_POINTS - 1, {2: 8}, 2, Cup())[0] == MOST_HIT_POINTS


@pytest.mark.parametrize(("hp", "new_maximum", "after"), [(5, 24, 9), (5, 16, 5), (20, 16, 16)])
def test_hit_points_rise_with_a_maximum_of_20_and_never_stay_above_it(hp, new_maximum, after):
    assert hit_points_after(hp, 20, new_maximum) == after


def test_a_new_level_brings_its_whole_die_however_few_hit_points_came_before():
    assert move_level(at(1), 2, {}, 2, Cup([8])) == (11, {2: 9})


@pytest.mark.parametrize(("lost", "worths"), [(14, (5, 3, 6)), (2, (0, 3, 0))])
def test_a_stated_loss_is_shared_among_the_levels_whose_worth_was_not_known(lost, worths):
    assert share_loss(lost, range(4, 7), {2: 8, 5: 3}) == {2: 8, **dict(enumerate(worths, 4))}
