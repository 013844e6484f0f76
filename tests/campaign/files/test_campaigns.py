import json
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from campaign.files.reading import read_campaign
from campaign.members.models import Campaign
from campaign.table.demo import demo_for
from characters.files import reading
from characters.files.format import CharacterFile
from characters.models import Character, Grant
from characters.operations import grants, parties, sheets, status
from characters.operations.rolls import keep_roll
from maneuvers.rules import limits
from maneuvers.rules.auto_resolve import settle
from maneuvers.rules.creatures import Creature
from maneuvers.rules.dice import Cup
from maneuvers.rules.encounters import roster
from maneuvers.rules.outcomes import Forecast, Outcome
from maneuvers.rules.records import Record
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.situations import Situation
from maneuvers.rules.standard import STANDARD
from tests import stage
from tests.characters.files.uploading import upload
from tests.stage import exported, imported
from tests.tabs import Tab


@pytest.mark.parametrize("with_log", [True, False])
def test_a_campaign_comes_out_the_same_after_a_round_trip(running, player, with_log):
    first = exported(running, with_log=with_log)
    assert exported(imported(first, player)) == first
    assert (b"The geese are near" in first) == with_log


def test_play_goes_on_where_it_left_off(running, referee):
    heir = stage.person("Hob")
    content = Tab(referee).open("campaign-ways-out", running).follow("Download the campaign")
    tab = upload(Tab(heir).open("import-campaign"), content.response.getvalue())
    assert "Maud of the Fen Level 6, played by Pat" in tab.text
    assert Campaign.objects.count() == 1
    tab.press("Save as a new campaign")

    copy = Campaign.objects.get(members__user=heir)
    maud = copy.party.characters.get(name="Maud of the Fen")
    assert [(m.user, m.is_referee) for m in copy.members.all()] == [(heir, True)]
    assert (maud.owner, maud.player_name, maud.xp, maud.hp) == (None, "Pat", 50_500, 9)
    assert stage.ranks(maud) == {"trip": "proficient", "sand": "proficient"}
    assert (copy.party.game_day, copy.party.rulebook.reading("trip_legs")) == (4, "past_two")
    assert maud.courses.get().teacher == copy.party.characters.get(name="Ogre")
    assert maud.retainers.get().name == "Dunstan"
    assert (
        Tab(heir).open("queue", copy).texts("h2.name")
        == Tab(referee).open("queue", running).texts("h2.name")
        != []
    )
    assert stage.approve_all(maud, heir).read("str") == 18
    roll = keep_roll(maud, heir, Record("A roll", Forecast(), Outcome(True, "")))
    assert roll.number == running.party.rolls.count() + 1


def test_a_fight_goes_on_with_the_new_sheets_and_leaves_the_old_alone(referee, player):
    original = demo_for(referee)
    before = exported(original)
    copy = imported(before, player)
    assert exported(copy) == before
    fight, maud = copy.fights.get(), copy.party.characters.get(name="Maud")
    assert (maud.seat.fight, maud.party.fighting) == (fight, True)

    stage.move(fight, roster.wound, 1, 5)
    assert stage.fresh(maud).hp == maud.hp - 5
    assert "Ambush at the ford" in Tab(player).go(fight.get_absolute_url()).text
    assert exported(original) == before


def test_the_greatest_of_monsters_travels(campaign, referee):
    titan = stage.npc(campaign, hd="99+99", save_death=1)
    assert imported(exported(campaign), referee).party.characters.get().overrides == titan.overrides


def test_one_who_has_left_stays_in_the_log_by_name(running):
    [roll] = [
        each
        for each in read_campaign(exported(running)).rolls
        if "Wat" in each.data.outcome.summary
    ]
    assert (roll.character, roll.who) == (None, "Wat")


def test_the_file_has_no_key_to_anything(running, referee, player, maud):
    text = exported(running).decode()
    claim = running.party.characters.get(name="Dunstan").claim
    keys = [running.invitation, claim, maud.link.token, referee.password, player.password]
    assert not [key for key in keys if key in text]


def roll_something(character, user, slug):
    situation = Situation(character.rulebook, character.sheet().creature(), Creature())
    forecast, outcome = settle(situation, slug, Cup(), None)
    keep_roll(character, user, Record(slug, forecast, outcome, situation.actor, situation.target))


slugs = st.sampled_from(list(STANDARD.maneuvers))
texts = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=9)
DEEDS = {
    "pick": lambda c, user, slug, n, text: stage.pick(c, slug, level=n, by=user),
    "skill": lambda c, user, slug, n, text: stage.pick(c, f"A{text}", n, "skill", by=user),
    "level": lambda c, user, slug, n, text: sheets.revise(c, user, {"level": n, "notes": text}),
    "grant": lambda c, user, slug, n, text: grants.give(c, user, Grant(kind="class", reason=text)),
    "roll": lambda c, user, slug, n, text: roll_something(c, user, slug),
    "die": lambda c, user, slug, n, text: status.set_fate(c, user, "dead"),
    "leave": lambda c, user, slug, n, text: parties.leave(c, user),
}
deeds = st.tuples(
    st.sampled_from(list(DEEDS)), st.booleans(), slugs, st.sampled_from([1, 5, 9]), texts
)


@pytest.mark.proof
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(deeds, min_size=4, max_size=10), st.booleans())
def test_so_does_a_campaign_after_any_play(referee, player, played, approved):
    campaign = stage.campaign(referee)
    maud = stage.enlist(campaign, stage.character(player, level=5), approved)
    for deed, by_referee, *details in played:
        with suppress(Refusal):
            DEEDS[deed](stage.fresh(maud), referee if by_referee else player, *details)
    first = exported(campaign)
    assert exported(imported(first, referee)) == first


def test_a_file_that_contradicts_itself_is_refused_with_its_cause(running):
    content = exported(running)
    harms = {
        "version 2, from a newer Tiltyard": ("version", 2),
        "characters has id 2 twice": ("characters", 0, "id", 2),
        "refers to character 99": ("rolls", 0, "character", 99),
        "refers to roll 99": ("lessons", 0, "roll", 99),
        "rolls has number 2": ("rolls", 0, "number", 2),
        "its own retainer’s retainer": ("characters", 0, "employer", 1),
        "all six scores": ("characters", 0, "abilities", {}),
        "either admitted or": ("characters", 0, "admitted", False),
        "A score runs from 3 to 18": ("characters", 0, "proposals", 2, "sheet", "str", 19),
        "has that key alone": ("characters", 0, "proposals", 0, "kind", "grant"),
        "A chance is a fraction": ("rolls", 0, "data", "forecast", "chance", "1e999999999"),
        "Throw 1 to 100 dice": ("rolls", 0, "data", "actor", {"damage": {"groups": [[10**9, 6]]}}),
        "0 to 1000 rolls": ("fights", 0, "moves", 0, "rolls_after", 10**9),
        "Rounds run from 0": ("fights", 0, "data", "round", -1),
        "refers to combatant 9": ("fights", 0, "data", "combatants", 0, "marks", 0, "by", 9),
        "60 combatants and 10,000 rounds": ("fights", 0, "data", "round", 10_000_000),
        "must be an earlier roll": ("rolls", 0, "after", 2),
        "must be an earlier move": ("fights", 0, "moves", 0, "undoes", 2),
        "5,000 values and 100 KB": ("rolls", 0, "data", "outcome", "dice", [{}] * 6_000),
        "at least one term": ("rolls", 0, "data", "outcome", "sums", [{"terms": []}]),
    }
    for cause, (*path, key, value) in harms.items():
        part = data = json.loads(content)
        for step in path:
            part = part[step]
        part[key] = value
        with pytest.raises(Refusal) as refused:
            read_campaign(json.dumps(data).encode())
        assert cause in refused.value.message


def test_a_file_past_the_limit_is_refused_by_its_size(referee):
    tab = upload(Tab(referee).open("import-campaign"), bytes(limits.CAMPAIGN_FILE_BYTES + 10**5))
    assert "50 MB at most" in tab.error("file")


def archive(user):
    with ZipFile(BytesIO(Tab(user).client.get(reverse("export-account")).getvalue())) as files:
        return {name: files.read(name) for name in files.namelist()}


def test_a_players_data_has_their_characters_and_nothing_of_the_referees(running, player):
    files = archive(player)
    account = json.loads(files.pop("account.json"))
    names = [reading.read(CharacterFile, content).name for content in files.values()]
    assert names == ["Maud of the Fen", "Wat", "Edda"]
    assert account["campaigns"] == [{"name": "The Weeping Fen", "referee": False}]
    assert account["characters"][0]["rolls"][-1]["summary"] == "The ogre falls."
    everything = json.dumps(account) + str(files)
    assert not [each for each in ("geese", "AC 14", player.password) if each in everything]


def test_a_referees_data_has_the_whole_campaign(running, referee):
    assert archive(referee)["campaigns/1 The Weeping Fen.json"] == exported(running)


def test_the_published_schemas_accept_what_is_exported_and_not_what_is_refused(running, client):
    maud = Character.objects.get(name="Maud of the Fen")
    contents = {
        "campaign": exported(running),
        "character": reading.write(CharacterFile.of(stage.career(maud))),
    }
    for kind, content in contents.items():
        schema = Draft202012Validator(client.get(f"/schemas/{kind}-1.json").json())
        schema.validate(json.loads(content))
        assert not schema.is_valid(json.loads(content) | {"version": 2})
        assert not schema.is_valid(json.loads(content) | {"name": ""})
