"""The number on a sheet or a card, to which a player adds the target's HD."""

import pytest

from maneuvers.rules.abilities import ABILITIES
from maneuvers.rules.combat.numbers import number_needed
from maneuvers.rules.creatures import Creature
from maneuvers.rules.ranks import Rank
from tests.homebrew import rules

GENEROUS = rules(rank_numbers={"expert": 3}).rulebook()
STRONG = Creature(abilities=dict.fromkeys(ABILITIES, 18))


def test_under_generous_rules_the_number_goes_below_two():
    assert number_needed(GENEROUS, "stun", Rank.EXPERT, STRONG).needs == "0+"  # 3, less 3 for STR.
    assert number_needed(GENEROUS, "stun", Rank.EXPERT, STRONG, 5).needs == "5+"


@pytest.mark.parametrize("slug", [m.slug for m in GENEROUS.family("combat") if m.against_hit_dice])
@pytest.mark.parametrize("rank", Rank)
def test_adding_the_hd_gives_what_the_roller_needs(slug, rank):
    gifted = Creature(modifiers={"str": 7, "dex": 7})
    own = number_needed(GENEROUS, slug, rank, gifted).needed
    for hd in range(30):
        by_hand = tuple(min(max(face + hd, 2), 20) for face in own)
        assert number_needed(GENEROUS, slug, rank, gifted, hd).needed == by_hand


def test_a_number_to_which_nothing_is_added_is_a_face_that_succeeds():
    assert number_needed(GENEROUS, "defensive-stance", Rank.EXPERT, STRONG).needs == "2+"


@pytest.mark.parametrize(("slug", "words"), [("stun", "−2+"), ("knock-out", "−1 to 2")])
def test_a_number_below_zero_can_be_read(slug, words):
    gifted = Creature(modifiers={"str": 5, "dex": 5})
    assert number_needed(GENEROUS, slug, Rank.EXPERT, gifted).needs == words
