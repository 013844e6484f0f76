import pytest

from maneuvers.rules.creatures import (
    AC_RANGE,
    DESCENDING_AC_RANGE,
    Creature,
    both_armor_classes,
    flip_armor_class,
    thac0,
)


@pytest.mark.parametrize(("descending", "ascending"), [(9, 10), (5, 14), (-1, 20)])
def test_armor_class_reads_either_way(descending, ascending):
    assert (flip_armor_class(descending), flip_armor_class(ascending)) == (ascending, descending)


def test_both_armor_classes_are_written_descending_first():
    assert both_armor_classes(20) == "−1 [20]"


def test_thac0_falls_as_the_attack_bonus_rises():
    assert (thac0(0), thac0(2)) == (19, 17)


def test_a_creature_tells_its_scores_and_conditions():
    ogre = Creature(abilities={"str": 18}, conditions=("dazed",))
    assert (ogre.trait("abilities.str"), ogre.trait("abilities.dex")) == (18, None)
    assert (ogre.trait("conditions.dazed"), ogre.trait("conditions.prone")) == (True, False)


def test_the_armor_classes_that_can_be_typed_are_the_same_read_either_way():
    best, worst = DESCENDING_AC_RANGE
    assert (19 - worst, 19 - best) == AC_RANGE
