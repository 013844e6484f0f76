import pytest
from hypothesis import given
from hypothesis import strategies as st

from maneuvers.rules.ranks import Rank
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.shorthand import (
    KnownManeuvers,
    read_character,
    read_maneuvers,
    read_skills,
    write_maneuvers,
    write_skills,
)
from maneuvers.rules.standard import STANDARD

RANKS = {"force-back": Rank.SKILLED, "disarm": Rank.PROFICIENT, "knock-out": Rank.PROFICIENT}


@pytest.mark.parametrize(
    "said",
    [
        "Fighter 6, Force Back Skilled, Disarm, Knock-out",
        " fighter6; forceback (skilled); DISARM; knockout.",
        "Level 6 Fighter: Force Back: Skilled, Disarm and Knock Out Proficient",
        "6th-level fighter\n- Skilled in Force–Back\n- Disarm\n- Knock-out\n",
        "Fighter (lvl 6), Force Back x2, Disarm 1, and Knock-out, Trip Unskilled",
        "Fighter 6, Force Back, Skilled, Disarm & Knock-out",
        "Fighter 6. Proficient: Disarm, Knock-out; Skilled: Force Back",
        "Fighter 6, Force Back at Skilled / Disarm [Prof.] / Knock-out",
    ],
)
def test_the_ways_of_saying_one_character_all_mean_the_same(said):
    character_class, level, repertoire = read_character(said, STANDARD)
    assert (character_class.slug, level, repertoire) == ("fighter", 6, KnownManeuvers(RANKS))


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("Figther 6", "no class called “Figther”. Did you mean Fighter?"),
        ("Fighter, Trip", "Put the level after the class"),
        ("Fighter 6, Dissarm Skilled", "no maneuver called “Dissarm”. Did you mean Disarm?"),
        ("Fighter 6, Trip Skiled", "Proficient, Skilled or Expert"),
        ("Fighter 6, Stun 12+", "Proficient, Skilled or Expert"),
        ("Fighter 6, Trip, trip", "Trip is named twice"),
        ("Fighter 6, Trip and Stun Expert", "for one or for each?"),
        ("Fighter 6, Bull Rush Skilled", "Bull Rush has no ranks"),
        ("Fighter 6, Skilled", "name of a maneuver is missing"),
        ("Fighter 6, " + "x " * 9_999, "too long"),
    ],
)
def test_what_is_unclear_is_asked_about_and_never_guessed(said, words):
    with pytest.raises(Refusal) as refused:
        read_character(said, STANDARD)
    assert words in refused.value.message


def slugs(family):
    return st.sampled_from([maneuver.slug for maneuver in STANDARD.family(family)])


@given(
    st.dictionaries(slugs("combat"), st.sampled_from(list(Rank)[1:])),
    st.lists(slugs("martial"), unique=True),
)
def test_a_repertoire_reads_back_as_it_was_written(ranks, martial):
    repertoire = KnownManeuvers(ranks, tuple(martial))
    assert read_maneuvers(write_maneuvers(repertoire, STANDARD), STANDARD) == repertoire


def test_a_skill_takes_a_slot_each_time_that_it_is_counted():
    skills = read_skills("Riding x2; Athletics (jumping, acrobatics), Lore: Styx 2,", STANDARD)
    assert skills == ["Riding", "Riding", "Athletics (jumping, acrobatics)", "Lore: Styx 2"]
    assert read_skills(write_skills(skills), STANDARD) == skills


def test_a_skill_with_a_comma_of_its_own_still_takes_one_slot():
    assert len(read_skills(write_skills(["Athletics: jumping, acrobatics"]), STANDARD)) == 1


def test_a_maneuver_among_the_skills_is_not_quietly_left_without_effect():
    with pytest.raises(Refusal, match="Trip is a maneuver"):
        read_skills("Riding, trip (skilled)", STANDARD)
