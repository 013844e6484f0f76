"""Starting a campaign, and coming and going."""

import pytest

from campaign.members import operations as members
from campaign.members.models import Campaign
from tests import stage
from tests.tabs import Tab


@pytest.fixture
def tab(player):
    return Tab(player)


@pytest.fixture
def people(referee, campaign):
    return lambda: Tab(referee).open("members", campaign)


def test_a_new_campaign_is_asked_how_it_rolls_attacks_and_shows_its_invitation(tab):
    tab.open("new-campaign").press("Start", name=" ", starting_point="as-written")
    assert (bool(tab.error("name")), tab.value("starting_point")) == (True, "as-written")
    tab.press("Start", name="Mire")
    campaign = Campaign.objects.get()
    assert campaign.party.rulebook.reading("martial_attack") == "with_damage"
    assert f"http://testserver/join/{campaign.invitation}/" in str(tab.page)
    assert tab.texts("svg title") == ["The link as a QR code"]


def test_a_newcomer_is_one_item_and_nothing_it_brings_counts_until_approved(
    tab, maud, referee, campaign
):
    stage.pick(maud, "trip")
    stage.learn(maud, "clashing")
    tab.open("grants", maud).press("Grant it", what="step:stun", reason="A boon")
    tab.open("join", campaign.invitation).press("Join")
    assert (stage.ranks(maud), stage.career(maud).martial) == ({}, [])
    assert "1 thing awaits you" in Tab(referee).open("campaign", campaign).text
    Tab(referee).open("queue", campaign).press("Approve all")
    assert stage.ranks(maud) == {"trip": "proficient", "stun": "proficient"}
    assert stage.career(maud).knows("clashing")


def test_a_returned_newcomer_can_ask_again(tab, maud, referee, campaign):
    stage.enlist(campaign, maud, approved=False)
    assert "Nothing is waiting" in Tab(referee).open("queue", campaign).press("Return it").text
    tab.open("sheet", maud).press("Send again")
    assert "asks to join" in Tab(referee).open("queue", campaign).text


def test_nobody_brings_another_s_character_or_one_that_is_in_a_campaign(tab, maud, campaign):
    theirs = stage.character(stage.person("Olive"))
    elsewhere = stage.enlist(stage.campaign(theirs.owner), maud)
    for character in (theirs, elsewhere):
        tab.post(f"/join/{campaign.invitation}/", characters=character.pk)
    members.join(campaign, maud.owner)
    for character in (theirs, elsewhere):
        tab.post(f"/campaigns/{campaign.pk}/bring/", characters=character.pk)
    assert not campaign.party.characters.exists()


def test_a_player_sees_no_invitation_and_a_revoked_one_admits_nobody(tab, campaign, people):
    old = campaign.invitation
    late = Tab(stage.person("Olive")).open("join", old)
    tab.open("join", old).press("Join")
    assert old not in str(tab.open("members", campaign).page)
    people().post(f"/campaigns/{campaign.pk}/invitation/", revoke=1)
    assert late.press("Join").response.status_code == 404
    people().post(f"/campaigns/{campaign.pk}/invitation/")
    assert late.open("join", old).response.status_code == 404
    assert campaign.members.count() == 2


@pytest.mark.parametrize("how", ["leaves", "is removed", "takes the character out"])
def test_a_player_who_goes_loses_nothing_and_what_waited_counts(
    tab, maud, referee, campaign, people, how
):
    stage.enlist(campaign, maud)
    stage.pick(maud, "trip", by=referee)
    stage.pick(maud, "stun", ordinal=2)
    tab.open("play", maud).press("Roll")
    if how == "leaves":
        tab.open("members", campaign).press("Leave")
    elif how == "is removed":
        people().press("Remove", beside="Pat")
    else:
        tab.open("character-status", maud).press("Take")
    assert stage.ranks(maud) == {"trip": "proficient", "stun": "proficient"}
    assert len(tab.open("rolls", maud).texts("#log li")) == 1
    assert Tab(referee).open("sheet", maud).response.status_code == 404


def test_the_last_referee_stays_until_there_is_another(tab, player, campaign, people):
    members.join(campaign, player)
    assert "needs a referee" in people().post(f"/campaigns/{campaign.pk}/leave/").text
    people().press("Make", beside="Pat").press("Leave")
    assert [(each.user, each.is_referee) for each in campaign.members.all()] == [(player, True)]
    assert "The queue" in tab.open("queue", campaign).text


def test_a_fellow_player_reads_the_sheet_without_its_notes_or_rolls_from_elsewhere(
    tab, maud, campaign
):
    tab.open("edit", maud).press("Save", notes="Is the missing heir")
    tab.open("play", maud).press("Roll")
    stage.enlist(campaign, maud)
    fellow = Tab(stage.person("Finch")).open("join", campaign.invitation).press("Join")
    assert "missing heir" not in fellow.follow(maud.name).text
    assert fellow.follow("Rolls").texts("#log li") == []
    url, data = tab.open("play", maud).filled("Roll")
    assert (fellow.client.post(url, data).status_code, maud.rolls.count()) == (403, 1)
