"""What waits for the referee, and what approving and returning do."""

import pytest
from django.urls import reverse

from characters.operations import parties, sheets
from tests import stage
from tests.tabs import Tab


@pytest.fixture
def maud(maud, campaign):
    return stage.enlist(campaign, maud)


@pytest.fixture
def tab(player):
    return Tab(player)


@pytest.fixture
def queue(referee, campaign):
    """Opens the queue, in a new tab each time."""
    return lambda: Tab(referee).open("queue", campaign)


def count(tab):
    """The number beside the site's name."""
    [brand] = tab.open("home").texts(".brand")
    return int("".join(filter(str.isdigit, brand)) or 0)


def test_a_pending_pick_holds_its_slot_and_counts_only_once_approved(tab, maud, queue):
    tab.open("builder", maud).press("Force Back")
    assert "8 slots to fill · 1 pick with the referee" in tab.text
    assert "Force Back Unskilled" in " ".join(tab.open("play", maud).texts(".offer .what"))
    assert "Force Back in a level 1 class slot New, Proficient: 13+." in queue().text
    assert (count(queue()), count(tab)) == (1, 0)
    assert "Nothing is waiting" in queue().press("Approve").text
    assert stage.ranks(maud) == {"force-back": "proficient"}
    assert "Robin, as referee" in tab.open("history", maud).texts(".lines li")[0]


def test_a_returned_pick_frees_its_slot_shows_the_note_and_can_be_sent_again(tab, maud, queue):
    stage.pick(maud, "trip")
    queue().press("Return it", note="Not with that leg")
    assert (count(queue()), count(tab)) == (0, 1)
    assert "Not with that leg" in tab.text
    assert "9 slots to fill" in tab.open("builder", maud).text
    tab.press("Send again")
    assert (count(queue()), count(tab)) == (1, 0)


def test_a_note_that_is_too_long_stays_in_its_box(maud, queue):
    stage.pick(maud, "trip")
    tab = queue().press("Return it", note="n" * 501)
    assert ("500 characters" in tab.error("note"), tab.value("note")) == (True, "n" * 501)
    assert tab.press("Return it", note="No").url == queue().url
    assert maud.proposals.get().note == "No"


def test_a_returned_pick_that_has_become_illegal_cannot_be_sent_again(tab, maud, queue):
    stage.pick(maud, "trip")
    queue().press("Return it")
    stage.pick(maud, "trip", ordinal=2)
    assert "another level 1 class slot" in tab.open("sheet", maud).press("Send again").text


def test_the_old_pick_stands_until_its_change_is_approved(tab, maud, referee, queue):
    stage.pick(maud, "trip", by=referee)
    assert "Trip stands meanwhile" in tab.open("slot", maud, "class", 1, 1).press("Stun").text
    queue().press("Return it")
    assert stage.ranks(maud) == {"trip": "proficient"}
    tab.open("sheet", maud).press("Send again")
    queue().press("Approve Stun in a level 1 class slot, instead of Trip")
    assert stage.ranks(maud) == {"stun": "proficient"}


def test_changing_a_pick_back_needs_no_approval(maud, referee):
    stage.pick(maud, "trip", by=referee)
    stage.pick(maud, "stun")
    stage.pick(maud, "trip")
    assert (stage.ranks(maud), maud.proposals.count()) == ({"trip": "proficient"}, 0)


def test_a_plan_goes_to_the_referee_with_its_level(tab, player, campaign, queue):
    fighter = stage.enlist(campaign, stage.character(player, level=4))
    stage.pick(fighter, "trip", 5)
    assert ("Nothing is waiting" in queue().text, count(queue())) == (True, 0)
    tab.open("level", fighter).press("Go up")
    assert "Trip in a level 5 class slot" in queue().text
    queue().press("Approve Level 4 to 5")
    assert stage.ranks(fighter) == {"trip": "proficient"}


def test_a_drained_level_s_pick_sleeps_and_returns_still_approved(player, referee, campaign, queue):
    fighter = stage.enlist(campaign, stage.character(player, level=5))
    stage.pick(fighter, "trip", 5, by=referee)
    tab = Tab(referee).open("level", fighter).press("Drop to level 4")
    assert ("sleeping" in tab.text, stage.ranks(fighter)) == (True, {})
    tab.open("level", fighter).press("Go up")
    assert stage.ranks(fighter) == {"trip": "proficient"}
    assert "Nothing is waiting" in queue().text


def test_picks_that_trade_places_are_approved_together(maud, referee, queue):
    stage.pick(maud, "trip", by=referee)
    stage.pick(maud, "stun", ordinal=2, by=referee)
    for what, ordinal in (("disarm", 1), ("trip", 2), ("stun", 1)):
        stage.pick(maud, what, ordinal=ordinal)
    tab = queue()
    url, _ = tab.filled("Approve Trip")
    alone = maud.proposals.get(subject="class-1-2")
    assert "another level 1 class slot" in tab.post(url, proposals=alone.pk).text
    assert "Approved together with: Stun" in tab.text
    tab.press("Approve Trip")
    assert [pick.maneuver for pick in maud.picks.order_by("ordinal")] == ["stun", "trip"]


def test_a_pick_in_a_slot_that_a_new_score_brings_is_approved_with_that_score(player, maud, queue):
    for ordinal in (1, 2, 3):
        stage.pick(maud, "Riding", kind="skill", ordinal=ordinal)
    queue().press("Approve all")
    sheets.revise(maud, player, {"int": 13})
    stage.pick(maud, "trip", kind="skill", ordinal=4)
    queue().press("Approve Trip")
    assert (stage.ranks(maud), stage.fresh(maud).abilities["int"]) == ({"trip": "proficient"}, 13)


def test_the_referee_is_warned_of_picks_that_a_new_class_would_strand(tab, maud, referee, queue):
    stage.pick(maud, "trip", by=referee)
    tab.open("edit", maud).press("Save", class_slug="thief")
    assert "level 1 class slot would stop counting" in queue().text
    assert stage.ranks(maud) == {"trip": "proficient"}
    queue().press("Approve Class Fighter to Thief")
    assert (stage.ranks(maud), maud.picks.count()) == ({}, 1)


def test_a_granted_step_waits_for_the_change_that_makes_room_for_it(tab, maud, referee, queue):
    for slot in ((1, "class"), (1, "skill"), (5, "class")):
        stage.pick(maud, "trip", *slot, by=referee)
    stage.pick(maud, "stun", 5)
    tab.open("grants", maud).press("Ask the referee", what="step:trip", reason="A boon")
    queue().press("Approve Grant")
    assert stage.career(maud).approved.problems() == []
    assert stage.ranks(maud) == {"trip": "expert", "stun": "proficient"}


def test_a_returned_step_cannot_be_sent_again_past_expert(tab, maud, referee, queue):
    tab.open("grants", maud).press("Ask the referee", what="step:trip", reason="A boon")
    queue().press("Return it")
    for slot in ((1, "class"), (1, "skill"), (5, "class")):
        stage.pick(maud, "trip", *slot, by=referee)
    assert "already Expert" in tab.open("grants", maud).press("Send again").text


def test_a_level_past_the_last_of_a_class_changed_meanwhile_is_not_approved(
    player, referee, maud, queue
):
    sheets.revise(maud, player, {"level": 9})
    sheets.revise(maud, referee, {"class_slug": "halfling"})
    tab = queue()
    assert "ends at level 8" in tab.text
    tab.post(reverse("approve", args=[maud.party_id]), proposals=maud.proposals.get().pk)
    assert stage.fresh(maud).class_and_level == "Halfling 6"


def test_the_guarded_entries_wait_and_the_rest_count_at_once(tab, maud, queue):
    guarded = {"xp": 9, "max_hp": 99, "martial_levels": 1, "attack_bonus": 9, "save_death": 2}
    before = {key: maud.read(key) for key in guarded}
    tab.open("edit", maud).press("Save", hp=7, notes="Limps", **guarded)
    tab.open("weapons", maud).press("Add", name="Axe", damage="1d8")
    now = stage.fresh(maud)
    assert {key: now.read(key) for key in guarded} == before
    assert (now.hp, now.notes, len(now.weapons)) == (7, "Limps", 1)
    assert tab.open("edit", maud).value("max_hp") == "99"
    queue().press("Approve")
    assert {key: stage.fresh(maud).read(key) for key in guarded} == guarded


@pytest.mark.parametrize("button", ["Approve", "Return it"])
def test_a_referee_settles_only_what_was_on_the_page(maud, queue, button):
    stage.pick(maud, "trip")
    stale = queue()
    stage.pick(maud, "stun")
    assert "changed or settled while the page was open" in stale.press(button).text
    assert stage.ranks(maud) == {}
    assert not maud.proposals.get().returned


def test_a_sheet_change_enlarged_after_the_page_was_opened_is_not_approved(player, maud, queue):
    sheets.revise(maud, player, {"xp": 50_100})
    stale = queue()
    sheets.revise(maud, player, {"str": 18})
    stale.press("Approve")
    assert (stage.fresh(maud).xp, stage.fresh(maud).abilities["str"]) == (50_000, 16)


def test_everything_can_be_approved_together(player, campaign, maud, queue):
    newcomer = stage.character(player, "Wren")
    for character in (maud, newcomer):
        stage.pick(character, "trip")
    stage.enlist(campaign, newcomer, approved=False)
    queue().press("Approve everything")
    assert stage.ranks(maud) == stage.ranks(newcomer) == {"trip": "proficient"}


@pytest.mark.parametrize(
    ("face", "told"),
    [(None, "Learned outside"), (1, "Failed here on day 1"), (20, "in this campaign, on day 1")],
)
def test_the_referee_is_told_how_lessons_here_went_for_one_who_comes_back(
    player, referee, campaign, maud, queue, face, told
):
    if face:
        tab = Tab(referee).open("choose-teacher", maud, "clashing").press("Study with")
        tab.press("Roll day 1", faces=face)
    parties.leave(maud, player)
    if face != 20:
        stage.learn(maud, "clashing")
    stage.enlist(campaign, maud, approved=False)
    assert told in queue().text


def test_a_referee_of_another_campaign_settles_nothing_here(maud):
    stage.pick(maud, "trip")
    outsider = stage.person("Olive")
    theirs, asked = stage.campaign(outsider), maud.proposals.get()
    tab = Tab(outsider).post(reverse("approve", args=[theirs.pk]), proposals=f"{asked.pk} x ² -1")
    for proposal_id in (asked.pk, 10**30):
        assert "settled" in tab.post(reverse("send-back", args=[theirs.pk, proposal_id])).text
    assert not maud.proposals.get().returned


def test_a_trusting_campaign_approves_what_is_legal_but_not_a_grant(
    tab, referee, campaign, maud, queue
):
    stage.pick(maud, "trip")
    Tab(referee).open("campaign-settings", campaign).press("Save", approval="automatic")
    tab.open("builder", maud).press("Stun").open("edit", maud).press("Save", xp="60000")
    tab.open("grants", maud).press("Ask the referee", what="step:trip", reason="Please")
    assert stage.ranks(maud) == {"trip": "proficient", "stun": "proficient"}
    assert stage.fresh(maud).xp == 60_000
    assert count(queue()) == 1


def test_even_a_trusting_campaign_leaves_a_waiver_to_the_referee(player, referee, campaign):
    Tab(referee).open("campaign-settings", campaign).press("Save", approval="automatic")
    campaign.party.refresh_from_db()
    legal = stage.character(player)
    frail = stage.character(player, class_slug="dwarf", con=5, waived=True)
    admitted = [stage.enlist(campaign, each, approved=False).admitted for each in (legal, frail)]
    assert admitted == [True, False]


def test_a_referee_s_edits_and_rolls_count_at_once_and_are_marked_as_theirs(tab, referee, maud):
    theirs = Tab(referee).open("edit", maud).press("Save", str=18)
    theirs.open("play", maud).press("Roll")
    [line, *_] = tab.open("history", maud).texts(".lines li")
    assert line.startswith("STR 16 to 18 Robin, as referee")
    assert "by Robin, as referee" in tab.open("rolls", maud).text


def test_a_long_queue_shows_a_table_at_a_time(referee, campaign):
    for seat in range(7):
        newcomer = stage.character(stage.person(f"Player {seat}"), f"Seat {seat}")
        stage.enlist(campaign, newcomer, approved=False)
    first = Tab(referee).open("queue", campaign)
    assert ("Seat 5" in first.text, "Seat 6" in first.text) == (True, False)
    assert "Seat 6" in Tab(referee).open("queue", campaign).follow("More are waiting").text
    rest = first.press("Approve everything on this page")
    assert ("Seat 5" in rest.text, "Seat 6" in rest.text) == (False, True)


def test_saving_settings_in_a_stale_tab_keeps_what_another_tab_changed(campaign, referee):
    stale = Tab(referee).open("campaign-settings", campaign)
    Tab(referee).open("campaign-settings", campaign).press("Save", approval="automatic")
    stale.press("Save", name="The Drier Fen")
    campaign.party.refresh_from_db()
    assert (campaign.party.name, campaign.party.approval) == ("The Drier Fen", "automatic")


def test_the_queue_and_the_builder_agree_on_what_a_pick_does(tab, maud, referee, queue):
    stage.pick(maud, "trip", level=5, by=referee)
    promised = "To Skilled: 13+ becomes 8+"
    assert promised in tab.open("builder", maud).text
    tab.press("Trip")
    assert f"Trip in a level 1 class slot {promised}." in queue().text


def test_two_waiting_steps_in_one_maneuver_are_told_one_after_the_other(maud, queue):
    stage.pick(maud, "trip", level=5)
    stage.pick(maud, "trip")
    told = queue().text
    assert "level 1 class slot New, Proficient: 13+." in told
    assert "level 5 class slot To Skilled: 13+ becomes 8+." in told


def test_a_pick_says_so_if_approving_it_alone_would_give_another_rank(maud, referee, queue):
    for level in (1, 5):
        stage.pick(maud, "trip", level=level, by=referee)
    stage.pick(maud, "stun", level=5)
    stage.pick(maud, "trip", level=3, kind="skill")
    assert "To Skilled: 13+ becomes 8+. Approved on its own, it makes Expert." in queue().text
    queue().press("Approve Trip")
    assert stage.ranks(maud) == {"trip": "expert"}
