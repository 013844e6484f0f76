from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maneuvers.rules.abilities import ABILITIES
from maneuvers.rules.advancement import Build, Grants, Pick, Slot
from maneuvers.rules.combat.numbers import number_needed
from maneuvers.rules.ranks import Rank
from maneuvers.rules.sheets import Sheet
from maneuvers.rules.standard import STANDARD

_, PROFICIENT, SKILLED, EXPERT = Rank


def build(class_slug, level, *picks, grants=Grants(), **scores):  # noqa: B008
    """A pick is written "1 class trip". A capital letter makes it some other skill."""
    used, made = Counter(), []
    for pick in picks:
        at, kind, what = pick.split(maxsplit=2)
        used[at, kind] += 1
        slot = Slot(int(at), kind, used[at, kind])
        made.append(Pick(slot, skill=what) if what[0].isupper() else Pick(slot, what))
    sheet = Sheet(STANDARD, class_slug, level, dict.fromkeys(ABILITIES, 10) | scores)
    return Build(sheet, tuple(made), grants)


def changed(before, **changes):
    return replace(before, sheet=replace(before.sheet, **changes))


def codes(checked):
    return [problem.code for problem in checked.problems()]


def numbers(character):
    creature = character.sheet.creature()
    return {
        slug: number_needed(STANDARD, slug, rank, creature).needs
        for slug, rank in character.ranks().items()
    }


def without(some, slots):
    return replace(some, picks=tuple(pick for pick in some.picks if pick.slot not in slots))


def test_a_real_fighter_6_is_legal_with_nothing_left_to_spend():
    fighter = build(
        *("fighter", 6, "1 class force-back", "1 class disarm", "1 class stun"),
        *("5 class force-back", "1 skill Athletics", "1 skill Deception", "1 skill Survival"),
        *("3 skill Riding", "5 skill Riding"),
        **{"str": 16, "int": 9, "wis": 10, "dex": 14, "con": 12, "cha": 13},
    )
    assert (codes(fighter), fighter.open_slots()) == ([], [])
    assert numbers(fighter) == {"force-back": "8+", "disarm": "14+", "stun": "13+"}


def test_a_real_fighter_2_needs_15_for_each_maneuver():
    fighter = build(
        *("fighter", 2, "1 class defensive-stance", "1 class stun", "1 class trip"),
        *("1 skill Riding", "1 skill Animal Handling", "1 skill Survival"),
        **{"str": 11, "int": 9, "wis": 12, "dex": 13, "con": 17, "cha": 10},
    )
    assert codes(fighter) == []
    assert numbers(fighter) == dict.fromkeys(["defensive-stance", "stun", "trip"], "15+")


@pytest.mark.parametrize(
    ("class_slug", "level", "picks", "code"),
    [
        (
            "fighter",
            4,
            ["1 class trip", "1 class stun", "1 class disarm", "1 class grapple"],
            "no_slot",
        ),
        ("fighter", 4, ["4 class trip"], "no_slot"),
        ("thief", 1, ["1 class trip"], "no_slot"),
        ("halfling", 8, ["9 skill Riding"], "no_slot"),
        ("fighter", 1, ["1 class trip", "1 class trip"], "repeated_starting_pick"),
        ("fighter", 1, ["1 class trip", "1 skill trip", "1 skill trip"], "first_purchase_cap"),
        ("fighter", 13, [f"{n} class stun" for n in (1, 5, 9, 13)], "above_expert"),
        ("fighter", 1, [f"{n} class stun" for n in (1, 5, 9, 13)], "above_expert"),
        ("fighter", 1, ["1 skill shield-bash"], "not_purchasable"),
        ("fighter", 1, ["1 class Riding"], "not_purchasable"),
        ("thief", 1, ["1 class shield-bash"], "no_slot"),
        ("fighter", 1, ["1 class somersault"], "unknown_maneuver"),
    ],
)
def test_the_last_pick_is_refused_and_the_others_stand(class_slug, level, picks, code):
    refused = build(class_slug, level, *picks)
    *others, last = refused.picks
    assert (codes(refused), refused.accepted) == ([code], others)
    assert without(refused, [last.slot]).objection(last).code == code


def test_a_class_slot_and_a_skill_slot_together_buy_skilled():
    fighter = build("fighter", 1, "1 class trip", "1 skill trip")
    assert (codes(fighter), fighter.ranks()) == ([], {"trip": SKILLED})
    assert [fighter.rank_after(pick) for pick in fighter.picks] == [PROFICIENT, SKILLED]


def test_a_thief_3_can_be_an_expert():
    thief = build("thief", 3, "1 skill disarm", "1 skill disarm", "3 skill disarm")
    assert (codes(thief), thief.ranks()) == ([], {"disarm": EXPERT})


def test_class_slots_are_checked_before_skill_slots_however_the_picks_are_listed():
    fighter = build("fighter", 1, "1 skill trip", "1 skill trip", "1 class trip")
    assert list(fighter.refused) == [Slot(1, "skill", 2)]


def test_the_first_purchase_cap_says_which_slot_can_go_further():
    [problem] = build("fighter", 1, "1 class trip", "1 skill trip", "1 skill trip").problems()
    assert "new at level 1" in problem.message
    assert "at level 3, can make it Expert" in problem.message


def test_a_plan_that_reaches_expert_is_named_as_the_obstacle():
    fighter = build("fighter", 1, "1 class stun", "5 class stun", "9 class stun")
    assert "level 9 plan" in fighter.objection(Pick(Slot(1, "skill"), "stun")).message


def test_a_fighter_13_has_all_six_class_slots_open_at_once():
    slots = build("fighter", 13).open_slots()
    assert [slot.level for slot in slots if slot.kind == "class"] == [1, 1, 1, 5, 9, 13]


def test_a_drained_level_puts_its_pick_to_sleep_until_it_is_restored():
    drained = changed(build("fighter", 5, "1 class stun", "5 class stun"), level=4)
    assert (codes(drained), drained.ranks()) == ([], {"stun": PROFICIENT})
    assert drained.ranks(5) == changed(drained, level=5).ranks() == {"stun": SKILLED}


@pytest.mark.parametrize(("score", "slots"), [(3, 3), (12, 3), (13, 4), (16, 5), (18, 6)])
def test_intelligence_adds_skill_slots_and_never_takes_any(score, slots):
    assert len(build("sage", 1, int=score).open_slots()) == slots


def test_a_change_of_class_strands_a_pick_but_keeps_it():
    thief = changed(build("fighter", 1, "1 class trip", "1 skill trip"), class_slug="thief")
    assert (codes(thief), thief.ranks()) == (["no_slot"], {"trip": PROFICIENT})
    assert Slot(1, "class") in thief.slots


def test_a_stranded_pick_is_no_obstacle_to_one_that_has_a_slot():
    fighter = build("fighter", 1, "1 class trip", *["1 skill Riding"] * 3, "1 skill trip")
    assert fighter.objection(Pick(Slot(1, "skill", 1), "trip")) is None


def test_a_stranded_pick_counts_again_when_a_slot_is_freed():
    sage = without(build("sage", 1, *["1 skill Lore"] * 3, "1 skill trip"), [Slot(1, "skill", 1)])
    assert (sage.ranks(), sage.open_slots()) == ({"trip": PROFICIENT}, [])


def test_a_new_pick_cannot_push_another_out_of_the_last_slot():
    sage = without(build("sage", 1, *["1 skill Lore"] * 4), [Slot(1, "skill", 1)])
    assert sage.objection_to_all([Pick(Slot(1, "skill", 1), "trip")]).code == "no_slot"


def test_two_picks_can_trade_places_together_but_not_singly():
    fighter = build("fighter", 1, "1 class trip", "1 class stun")
    traded = build("fighter", 1, "1 class stun", "1 class trip").picks
    assert fighter.objection(traded[0]).code == "repeated_starting_pick"
    assert fighter.objection_to_all(traded) is None


def test_a_granted_step_passes_the_first_purchase_cap_but_never_expert():
    fighter = build("fighter", 3, "1 class trip", "1 skill trip", grants=Grants(steps=("trip",)))
    assert (codes(fighter), fighter.ranks()) == ([], {"trip": EXPERT})
    assert fighter.objection(Pick(Slot(3, "skill"), "trip")).code == "above_expert"
    assert fighter.objection_to_granted_step("trip").code == "above_expert"
    assert fighter.objection_to_granted_step("stun") is None


def test_a_martial_maneuver_has_no_steps_to_grant():
    assert build("fighter", 1).objection_to_granted_step("shield-bash").code == "no_ranks"


def test_a_granted_slot_takes_a_pick():
    sage = build("sage", 2, "2 class trip", grants=Grants(slots=((2, "class"),)))
    assert (codes(sage), sage.ranks()) == ([], {"trip": PROFICIENT})


# Few maneuvers and few levels, so that picks often clash.
PICKS = st.builds(
    Pick,
    st.builds(
        Slot,
        st.sampled_from([1, 1, 1, 3, 5]),
        st.sampled_from(["class", "skill"]),
        st.integers(1, 4),
    ),
    st.sampled_from(["trip", "trip", "stun", "disarm"]),
)
SOME_PICKS = st.lists(PICKS, max_size=12, unique_by=lambda pick: pick.slot)
GRANTS = st.sampled_from([Grants(), Grants(steps=("trip",)), Grants(slots=((5, "skill"),) * 2)])


@st.composite
def builds(draw):
    class_slug = draw(st.sampled_from(["fighter", "scout", "thief"]))
    empty = build(
        class_slug, draw(st.integers(1, 6)), grants=draw(GRANTS), int=draw(st.integers(12, 13))
    )
    return empty.holding(draw(SOME_PICKS))


LEGAL_BUILDS = builds().map(lambda some: without(some, some.refused))


@given(LEGAL_BUILDS, st.data())
def test_any_subset_of_a_legal_builds_picks_is_legal(legal, data):
    withdrawn = [pick.slot for pick in legal.picks if data.draw(st.booleans())]
    assert not legal.refused
    assert not without(legal, withdrawn).refused


@given(LEGAL_BUILDS, PICKS)
def test_a_pick_is_objected_to_exactly_when_it_would_make_the_build_illegal(legal, pick):
    assert bool(legal.objection(pick)) == bool(legal.holding([pick]).refused)


@given(LEGAL_BUILDS, st.lists(PICKS, max_size=3, unique_by=lambda pick: pick.slot))
def test_picks_are_objected_to_together_exactly_when_the_build_would_be_illegal(legal, picks):
    assert bool(legal.objection_to_all(picks)) == bool(legal.holding(picks).refused)


@given(builds(), PICKS)
def test_an_allowed_pick_counts_even_beside_refused_ones(some, pick):
    assert some.objection(pick) or pick in some.holding([pick]).accepted


@given(builds())
def test_whatever_is_picked_the_picks_that_count_keep_every_limit(some):
    assert Counter((p.slot.level, p.slot.kind) for p in some.accepted) <= some.allowance
    for slug in ("trip", "stun", "disarm"):
        slots = [pick.slot for pick in some.accepted if pick.maneuver == slug]
        assert len(slots) + some.grants.steps.count(slug) <= 3
        assert sum(slot.level == slots[0].level for slot in slots) <= 2
        assert sum((slot.level, slot.kind) == (1, "class") for slot in slots) <= 1


def test_a_later_slot_is_not_promised_to_raise_what_a_grant_has_made_expert():
    gifted = build("thief", 1, *["1 skill trip"] * 3, grants=Grants(steps=("trip",)))
    assert gifted.problems()[0].message == "Trip is new at level 1, so it stops at Skilled."


def test_a_slot_at_the_classs_last_level_is_earned():
    short_lived = replace(STANDARD.classes["fighter"], last_level=5)
    rulebook = replace(STANDARD, classes={"fighter": short_lived})
    slots = changed(build("fighter", 5), rulebook=rulebook).slots
    assert slots[-2:] == [Slot(5, "class", 1), Slot(5, "skill", 1)]


def test_a_pick_builds_on_a_granted_step():
    gifted = build("thief", 1, "1 skill trip", grants=Grants(steps=("trip",)))
    assert gifted.rank_after(gifted.picks[0]) is SKILLED


@pytest.mark.parametrize(
    ("picks", "told"),
    [
        (["1 class trip"], "This Thief has no class slot at level 1."),
        (["3 skill Riding"] * 2, "This Thief has no further skill slot at level 3."),
    ],
)
def test_a_missing_slot_is_told_from_one_too_many(picks, told):
    assert build("thief", 3, *picks).problems()[0].message == told


@pytest.mark.parametrize(("level", "told"), [(8, "Your level 9 plan"), (9, "already Expert")])
def test_a_plan_that_reaches_expert_is_told_from_the_rank_itself(level, told):
    planned = build("fighter", level, "1 class trip", "5 class trip", "9 class trip")
    assert told in planned.objection(Pick(Slot(3, "skill"), "trip")).message


def test_no_pick_adds_to_three_granted_steps():
    gifted = build("thief", 1, "1 skill trip", grants=Grants(steps=("trip",) * 3))
    assert "Trip is already Expert" in gifted.problems()[0].message


def test_a_pick_raises_a_rank_by_one_and_never_past_expert():
    assert [rank.raised for rank in Rank] == [PROFICIENT, SKILLED, EXPERT, EXPERT]
