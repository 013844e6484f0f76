import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maneuvers.rules.mechanics.d20 import D20Roll, Match
from maneuvers.rules.outcomes import Term
from tests.maneuvers.rules.combat.playing import chance_over_every_face, forecast
from tests.maneuvers.rules.martial.bouts import bout, every_style


@pytest.mark.parametrize(
    ("slug", "style", "answers", "percent"),
    [
        ("disarming-strike", "with_damage", {}, 52.26),
        ("disarming-strike", "opposed", {}, 52.5),
        ("reckless-attack", "with_damage", {}, 68.24),
        ("reckless-attack", "opposed", {}, 69.125),
        ("bull-rush", "with_damage", {}, 66.99),
        ("bull-rush", "opposed", {}, 67.67),
        ("leaping-strike", "with_damage", {"target_shield": True}, 36.27),
    ],
)
def test_the_chance_to_hit_between_equals(slug, style, answers, percent):
    assert forecast(slug, bout(style, **answers)).chance * 100 == pytest.approx(percent, abs=0.005)


# Damage is kept narrow here so that every face can be played out.
UNEVEN = {
    "actor_damage": "1d2+1",
    "target_damage": "2",
    "actor_attack_bonus": 1,
    "target_attack_bonus": 3,
    "target_ac": 14,
    "actor_ac": 12,
    "modifier": -1,
}


@every_style
@pytest.mark.parametrize(
    "key", ["attack", "attack.foe", "disarming-strike", "counterpunch", "impalement.foe"]
)
def test_the_odds_of_an_attack_agree_with_playing_out_every_face(key, style):
    situation = bout(style, **UNEVEN)
    assert forecast(key, situation).chance == chance_over_every_face(key, situation)


@pytest.mark.parametrize(
    ("key", "answers"),
    [
        *((key, {}) for key in ("reckless-attack", "bull-rush", "shield-bash", "mountain-hammer")),
        *((key, {}) for key in ("pile-driver", "arm-break", "crushing-blow", "hip-throw", "save")),
        *((key, {}) for key in ("wounded-feint.foe", "spoiling-attack.foe", "spear-dance.foe")),
        *((key, {}) for key in ("chokehold.escape", "impalement.staunch", "clashing.recover")),
        ("bull-rush", {"choice_bull_rush": "save", "target_dex": 16}),
        ("impalement", {"choice_impalement": "save", "target_str": 5}),
        ("crushing-blow", {"choice_crushing_blow": "save"}),
        ("whirlwind-strike", {"foes_in_reach": 3}),
        ("leaping-strike", {"target_polearm": True}),
        ("counterpunch", {"hit_total": 14, "hit_damage": 3}),
    ],
)
def test_other_odds_agree_with_playing_out_every_face(key, answers):
    situation = bout("armor_class", **UNEVEN, **answers, actor_str_modifier=2)
    assert forecast(key, situation).chance == chance_over_every_face(key, situation)


def d20(advantage, disadvantage):
    if advantage == disadvantage:
        return icepool.d20
    return icepool.d20.highest(2, 1) if advantage else icepool.d20.lowest(2, 1)


def damage(count, sides, bonus):
    return (count @ icepool.d(sides) + bonus).map(lambda total: max(total, 1))


weapons = st.tuples(st.integers(1, 2), st.sampled_from([4, 6, 8]), st.integers(-4, 3))
edges = st.sampled_from(["plain", "advantage", "disadvantage"])


@every_style
@pytest.mark.parametrize(
    "slug", ["reckless-attack", "bull-rush", "whirlwind-strike", "leaping-strike", "throw-weapon"]
)
@settings(max_examples=12)
@given(weapons, weapons, st.integers(-8, 12), st.integers(-2, 8), st.integers(2, 28), edges)
def test_the_odds_of_an_attack_agree_with_icepool(
    slug, style, yours, theirs, bonus, defense, ac, edge
):
    situation = bout(
        style,
        actor_damage="{}d{}{:+}".format(*yours),
        target_damage="{}d{}{:+}".format(*theirs),
        actor_attack_bonus=bonus,
        target_attack_bonus=defense,
        target_ac=ac,
        actor_attack_edge=edge,
        foes_in_reach=3,
        target_polearm=True,
    )
    advantage = edge == "advantage" or slug == "reckless-attack"
    braced = slug == "leaping-strike"
    added = (icepool.d6 if slug == "bull-rush" else icepool.Die([0])) + bonus
    if style == "armor_class":
        die = d20(advantage, edge == "disadvantage" or braced)
        hits = icepool.map(
            lambda face, more: face == 20 or (face > 1 and face + more >= ac), die, added
        )
    else:
        attack = d20(advantage, edge == "disadvantage") + added
        guard = d20(braced, False) + defense
        if style == "with_damage":
            attack += damage(*yours).highest(3 if slug == "whirlwind-strike" else 1, 1)
            guard += damage(*theirs)
        hits = attack >= guard
    assert forecast(slug, situation).chance == hits.probability(True)


@pytest.mark.parametrize(("side", "verdict"), [("actor", (True, 3)), ("target", (False, -3))])
def test_a_lead_is_told_from_the_actors_side_whoever_rolls(side, verdict):
    assert Match(D20Roll(side, "save", ()), Term("to save", 12)).verdict(15, 3) == verdict
