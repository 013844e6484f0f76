"""A cap refuses the next thing in words, and leaves all that is kept within reach."""

import pytest

from campaign.members import operations as members
from campaign.members.models import Campaign
from campaign.site.accounts.models import User
from campaign.table.demo import demo_for
from characters.files import reading
from characters.files.format import CharacterFile
from characters.models import Character, Grant, Preview
from characters.operations import grants, sheets
from maneuvers.rules import caps, limits
from maneuvers.rules.encounters import roster, rounds
from maneuvers.rules.refusals import Refusal
from tests import stage
from tests.characters.files import homebrew
from tests.characters.files.test_format import FILE
from tests.characters.files.uploading import upload
from tests.tabs import Tab

ROSTER = "Name,Class,Maneuvers\nWat,Fighter 6,Trip Skilled"


@pytest.fixture
def lower(monkeypatch):
    return lambda cap, most, which="most": monkeypatch.setattr(cap, which, most)


def test_a_guest_has_less_room_than_an_account_and_is_told_so(lower, maud):
    lower(caps.CHARACTERS, 1, "for_a_guest")
    wat = stage.character(User.create_guest(), "Wat")
    told = Tab(wat.owner).open("character-status", wat).press("Copy").text
    assert "keep 1 characters at most. An account has room for 500" in told
    assert "This is the copy" in Tab(maud.owner).open("character-status", maud).press("Copy").text


def test_whoever_is_past_a_cap_still_plays_and_exports_what_they_have(lower, player, maud):
    stage.pick(maud, "trip")
    stage.character(player, "Wat")
    for cap in (caps.CHARACTERS, caps.ADVANCES, caps.HOMEBREW_KB):
        lower(cap, 0)
    stage.pick(maud, "stun", ordinal=2)
    tab = Tab(player).open("play", maud).press("Roll", offer="trip")
    assert (maud.picks.count(), maud.rolls.count()) == (2, 1)
    assert tab.open("export-account").response.status_code == 200


def test_copies_cannot_multiply_picks_without_end(lower, player, maud):
    stage.pick(maud, "trip")
    lower(caps.ADVANCES, 1)
    assert "1 picks, grants" in Tab(player).open("character-status", maud).press("Copy").text
    assert Character.objects.count() == 1


def test_files_cannot_multiply_homebrew_without_end(lower, campaign, player):
    homebrew.adopt(campaign)
    own_class = next(iter(campaign.party.amendments.classes))
    file = reading.write(CharacterFile.of(stage.career(stage.kept(campaign, class_slug=own_class))))
    lower(caps.HOMEBREW_KB, 0)
    tab = upload(Tab(player).open("import-character"), file).press("Save")
    assert "homebrew can take 0 KB" in tab.text
    assert not player.characters.exists()


def test_a_full_log_takes_no_more_rolls_and_can_still_be_read(lower, player, maud):
    lower(caps.ROLLS, 1)
    tab = Tab(player).open("play", maud).press("Roll", offer="trip")
    assert "can hold 1 rolls" in tab.open("play", maud).press("Roll", offer="trip").text
    assert "Trip" in tab.open("rolls", maud).text
    assert maud.rolls.count() == 1


def test_a_full_history_keeps_its_latest_lines(lower, player, maud):
    lower(caps.HISTORY, 2)
    for name in ("Ann", "Bea", "Cat"):
        sheets.revise(stage.fresh(maud), player, {"name": name})
    assert ["Cat" in each.text for each in maud.events.all()] == [True, False]


def test_a_character_takes_only_so_many_grants(lower, player, maud):
    lower(caps.GRANTS, 1)
    grants.give(maud, player, Grant(kind="skill", reason="A boon"))
    with pytest.raises(Refusal, match="1 grants at most"):
        grants.give(maud, player, Grant(kind="skill", reason="Another"))


def test_an_account_starts_joins_and_brings_in_only_so_many_campaigns(lower, campaign, referee):
    other = stage.campaign(stage.person("Sam"))
    lower(caps.CAMPAIGNS, 1)
    for tab in (
        Tab(referee).open("new-campaign").press("Start", name="Moor"),
        Tab(referee).open("join", other.invitation).press("Join"),
        upload(Tab(referee).open("import-campaign"), stage.exported(campaign)).press("Save"),
    ):
        assert "in 1 campaigns at most" in tab.text
    assert (Campaign.objects.count(), referee.memberships.count()) == (2, 1)


def test_a_full_campaign_takes_no_new_member_but_its_own_still_bring_characters(
    lower, campaign, player, maud
):
    members.join(campaign, player)
    lower(caps.MEMBERS, 1)
    stage.enlist(campaign, maud)
    tab = Tab(stage.person("Sam")).open("join", campaign.invitation).press("Join")
    assert "1 members at most" in tab.text


def test_a_full_campaign_takes_no_more_characters_or_npcs(lower, campaign, referee, maud):
    stage.npc(campaign)
    lower(caps.SHEETS, 1)
    for add in (stage.npc, stage.kept, lambda campaign: stage.enlist(campaign, maud)):
        with pytest.raises(Refusal, match="1 characters and NPCs"):
            add(campaign)
    tab = Tab(referee).open("paste-npcs", campaign).press("Read", text="Orc: AC 6 [13], HD 1")
    assert "1 characters and NPCs" in tab.press("Save").text


def test_only_so_many_are_in_play_however_they_come(lower, campaign, referee, maud):
    stage.kept(campaign)
    stage.kept(campaign, "Col")
    file = stage.exported(campaign)
    lower(caps.IN_PLAY, 1)
    for add in (lambda: stage.enlist(campaign, maud), lambda: stage.imported(file, referee)):
        with pytest.raises(Refusal, match="1 characters in play"):
            add()
    tab = Tab(referee).open("import-roster", campaign).press("Preview", cells=ROSTER)
    assert "1 characters in play" in tab.press("Save").text

    stage.npc(campaign)
    Character.objects.filter(party=campaign.party).update(fate="dead")
    assert stage.enlist(campaign, maud).party == campaign.party
    col = Character.objects.get(name="Col")
    assert "1 characters in" in Tab(referee).open("character-status", col).press("Bring back").text
    Character.objects.filter(pk=col.pk).update(fate="alive", archived=True)
    assert "1 characters in play" in Tab(referee).open("sheet", col).press("Restore").text


def test_one_write_brings_or_awards_only_so_many(monkeypatch, campaign, referee, maud):
    stage.kept(campaign)
    monkeypatch.setattr(limits, "CHARACTERS_AN_AWARD", 0)
    monkeypatch.setattr(limits, "CHARACTERS_JOINING", 0)
    assert "change 0 characters" in Tab(referee).open("award", campaign).press("Award", xp=9).text
    with pytest.raises(Refusal, match="0 characters at a time"):
        stage.enlist(campaign, maud)


def test_a_roster_cannot_multiply_picks_without_end(lower, campaign, referee):
    lower(caps.PARTY_ADVANCES, 1)
    tab = Tab(referee).open("import-roster", campaign).press("Preview", cells=ROSTER)
    assert "1 picks, grants" in tab.press("Save").text
    assert not Character.objects.exists()


def test_a_campaign_has_only_so_many_awards_and_sets_of_scores(lower, campaign, referee, maud):
    stage.enlist(campaign, maud)
    lower(caps.AWARDS, 0)
    lower(caps.SCORE_SETS, 0)
    assert "0 awards at most" in Tab(referee).open("award", campaign).press("Award", xp="9").text
    assert "0 sets of scores" in Tab(referee).open("recruit", campaign).press("Roll").text
    assert (stage.fresh(maud).xp, campaign.awards.count()) == (maud.xp, 0)


@pytest.mark.parametrize("cap", [caps.FIGHTS, caps.OPEN_FIGHTS])
def test_a_campaign_has_only_so_many_fights(lower, campaign, cap):
    lower(cap, 1)
    stage.fight(campaign)
    with pytest.raises(Refusal, match=r"1 .*fights at most"):
        stage.fight(campaign)


def test_a_fight_that_has_run_out_of_steps_can_still_end_and_travel(lower, campaign, referee):
    fight = stage.fight(campaign)
    lower(caps.MOVES, fight.moves.count())
    with pytest.raises(Refusal, match="2 steps at most"):
        stage.move(fight, roster.wound, 1, 3)
    assert stage.move(fight, rounds.finish).over
    assert stage.imported(stage.exported(campaign), referee).moves.count() == 3


def test_a_guests_demo_is_within_a_guests_caps(db):
    assert demo_for(User.create_guest()).fights.exists()


def test_visitors_previews_do_not_pile_up(db, monkeypatch):
    monkeypatch.setattr(caps, "PREVIEWS_OF_VISITORS", 2)
    for _ in range(3):
        upload(Tab().open("import-character"), FILE)
    assert Preview.objects.count() == 2
