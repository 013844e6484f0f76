"""What waits for the referee survives whatever else happens to the character meanwhile."""

import pytest

from campaign.referee.awards import operations as awards
from characters.operations import proposals, sheets
from tests import stage
from tests.tabs import Tab


@pytest.fixture
def hild(player, campaign):
    return stage.enlist(campaign, stage.character(player, "Hild", level=3, max_hp=20, xp=4000))


@pytest.fixture
def pat(player):
    return Tab(player)


@pytest.fixture
def robin(referee):
    return Tab(referee)


def entries(character, *keys):
    return tuple(map(stage.fresh(character).read, keys))


def test_a_waiting_level_adds_its_worth_to_a_corrected_maximum(pat, robin, hild, campaign):
    pat.open("level", hild).press("Go up", faces=5)
    told = robin.open("edit", hild).press("Save", max_hp=22).text
    assert "Still waiting for you: Level 3 to 4; Maximum hit points 22 to 27." in told
    robin.open("queue", campaign).press("Approve")
    assert entries(hild, "level", "hp", "max_hp") == (4, 27, 27)
    robin.open("level", hild).press("Drop to")
    assert entries(hild, "level", "hp", "max_hp") == (3, 22, 22)


@pytest.mark.parametrize("awarded", [100, 500])
def test_xp_that_is_asked_for_survives_an_award_and_its_undoing(
    pat, hild, campaign, referee, awarded
):
    pat.open("edit", hild).press("Save", xp=4500)
    portions = [awards.Portion(hild, awarded, {})]
    first, _ = (awards.give(campaign, referee, portions, xp=awarded, days=0) for _ in range(2))
    awards.undo(first, referee)
    assert f"XP {4000 + awarded:,} to {4500 + awarded:,}" in pat.open("sheet", hild).text
    assert stage.approve_all(hild, referee).xp == 4500 + awarded


def test_a_request_outlasts_the_referees_own_change_to_the_same_entries(hild, player, referee):
    sheets.revise(hild, player, {"max_hp": 23, "str": 18})
    sheets.revise(hild, referee, {"level": 2, "max_hp": 14, "str": 12})
    stage.approve_all(hild, referee)
    assert entries(hild, "level", "max_hp", "str") == (2, 17, 18)


def test_what_the_referee_types_just_as_it_was_asked_for_is_not_given_twice(
    pat, hild, player, referee
):
    sheets.revise(hild, player, {"xp": 4500, "max_hp": 23, "str": 18, "dex": 15})
    sheets.revise(hild, referee, {"xp": 4500, "max_hp": 23, "str": 18})
    assert "With the referee: DEX 14 to 15." in pat.open("sheet", hild).text
    assert "No longer waiting: XP 4,000 to 4,500; STR 16" in pat.open("history", hild).text


def test_of_two_waiting_levels_the_referee_can_give_each(robin, hild, player):
    sheets.revise(hild, player, {"level": 5, "max_hp": 32})
    assert "Still waiting for you: Level 4 to 5" in robin.open("level", hild).press("Go up").text
    assert entries(hild, "level", "max_hp") == (4, 26)
    assert "That settles what Hild’s player had" in robin.open("level", hild).press("Go up").text
    assert not hild.proposals.exists()
    assert entries(hild, "level", "max_hp") == (5, 32)


@pytest.mark.parametrize("levels", [[4, 5], [5]])
def test_a_returned_level_clears_once_it_is_reached(pat, robin, hild, campaign, referee, levels):
    pat.open("level", hild).press("Go up")
    robin.open("queue", campaign).press("Return it", note="Not yet")
    for level in levels:
        sheets.revise(hild, referee, {"level": level})
    assert "Returned" not in pat.open("sheet", hild).text


def test_the_rest_of_a_returned_request_keeps_its_note(pat, robin, hild, campaign, player, referee):
    sheets.revise(hild, player, {"level": 4, "xp": 8000})
    robin.open("queue", campaign).press("Return it", note="Not yet")
    sheets.revise(hild, referee, {"level": 4, "xp": 5000})
    assert "Returned: XP 5,000 to 9,000. “Not yet”" in pat.open("sheet", hild).text


@pytest.mark.parametrize("fix", ["a score", "a pick"])
def test_a_returned_character_goes_back_to_the_queue_with_its_fix(
    pat, robin, maud, campaign, referee, fix
):
    stage.pick(maud, "trip")
    stage.enlist(campaign, maud, approved=False)
    admission = maud.proposals.get(kind="admission")
    proposals.return_with_note(stage.fresh(maud), referee, admission.pk, "Too strong")
    stage.pick(maud, "stun", level=9)
    pat.open("edit", maud).press("Save", notes="A plan and a note send nothing")
    assert stage.queue(campaign.party) == []
    for page in ("sheet", "builder"):
        assert "with the referee" not in pat.open(page, maud).text.lower()
        assert "Too strong" in pat.text

    if fix == "a score":
        pat.open("edit", maud).press("Save", str=13)
    else:
        stage.pick(maud, "disarm")
    assert "Returned" not in pat.open("sheet", maud).text
    robin.open("queue", campaign).press("Approve all")
    assert entries(maud, "admitted", "str") == (True, 13 if fix == "a score" else 16)


def test_cancelling_a_change_of_pick_keeps_the_approved_one(pat, hild, referee):
    stage.pick(hild, "trip", by=referee)
    pat.open("slot", hild, "class", 1, 1).press("Stun")
    pat.open("slot", hild, "class", 1, 1).press("Take back Stun")
    assert (stage.ranks(hild), hild.proposals.count()) == ({"trip": "proficient"}, 0)
    pat.press("Empty this slot")
    assert stage.ranks(hild) == {}


def test_a_player_can_read_that_the_referees_pick_replaced_theirs(pat, hild, referee):
    stage.pick(hild, "stun")
    stage.pick(hild, "trip", by=referee)
    assert "Set aside: Stun in a level 1 class slot" in pat.open("history", hild).text


@pytest.mark.parametrize("page", ["campaign", "queue"])
def test_a_level_is_approved_with_the_swap_that_its_pick_needs(
    pat, robin, player, referee, campaign, page
):
    veteran = stage.enlist(campaign, stage.character(player, level=10))
    for level in (1, 5, 9):
        stage.pick(veteran, "trip", level, by=referee)
    stage.pick(veteran, "stun", 5)
    stage.pick(veteran, "trip", 11, "skill")
    stage.pick(veteran, "Riding", 1, "skill")
    pat.open("level", veteran).press("Go up")
    assert "Stun in a level 5 class slot" in robin.open(page, campaign).text
    robin.press("Approve")
    assert stage.ranks(veteran) == {"trip": "expert", "stun": "proficient"}
    assert [proposal.pick.skill for proposal in veteran.proposals.all()] == ["Riding"]


def test_the_banner_offers_no_level_that_cannot_be_approved(robin, hild, player, referee, campaign):
    sheets.revise(hild, player, {"level": 9})
    sheets.revise(hild, referee, {"class_slug": "halfling"})
    assert "Level 3 to 9" not in robin.open("campaign", campaign).response.text


def test_approving_a_level_does_not_give_back_one_that_was_drained_meanwhile(
    pat, robin, hild, referee
):
    pat.open("level", hild).press("Go up", faces=5)
    sheets.revise(hild, referee, {"level": 2, "max_hp": 14})
    assert "Level 2 to 3; Maximum hit points 14 to 20" in pat.open("sheet", hild).text
    stage.approve_all(hild, referee)
    assert entries(hild, "level", "hp", "max_hp") == (3, 20, 20)


@pytest.mark.parametrize(
    "steps",
    [
        [{"level": 5, "max_hp": 33, "xp": 100}],
        [{"level": 4}, {"max_hp": 20}],
        [{"max_hp": 23}, {"level": 1, "max_hp": 9}],
    ],
)
def test_a_request_means_the_same_after_its_campaign_is_exported_and_imported(
    hild, player, referee, campaign, steps
):
    for typed in steps:
        sheets.revise(hild, player, typed)
    moved = stage.imported(stage.exported(campaign), referee)
    assert moved.party.characters.get().proposals.get().details == hild.proposals.get().details
