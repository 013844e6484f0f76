"""The costliest requests that anyone can make, each under a cap on memory and CPU time."""

import json
from pathlib import Path

import pytest
from django.urls import reverse

from campaign.members.models import Campaign
from campaign.site.accounts.models import User
from characters.files.format import CharacterFile
from characters.models import Party
from characters.operations import creation
from characters.operations.house_rules import amend
from characters.operations.importing import bring_in
from maneuvers.rules import caps, limits
from maneuvers.rules.house.amendments import Amendments
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.standard import STANDARD
from tests import stage
from tests.bounded import within_limits
from tests.characters.files.test_format import FILE
from tests.tabs import Tab

pytestmark = [pytest.mark.proof, pytest.mark.django_db(transaction=True)]

A_WHOLE_CAMPAIGN = 90  # Seconds of CPU.
PARAGON = {
    "name": "Paragon",
    "last_level": 36,
    "class_slots": [1 + n * 36 // 60 for n in range(60)],
    "skill_slots": [1 + n * 36 // 60 for n in range(60)],
}
ALL_EXPERT = ", ".join(f"{each.name} Expert" for each in STANDARD.family("combat"))


def packed(data):
    return json.dumps(data, separators=(",", ":")).encode()


def url(name, *arguments):
    return reverse(name, args=[getattr(each, "pk", each) for each in arguments])


def save(tab, **options):
    return within_limits(tab, *tab.filled("Save", file=False), **options)


@pytest.fixture
def released():
    return json.loads((Path(__file__).parents[1] / "released/1/campaign.json").read_bytes())


def bring_in_campaign(user, file):
    tab = Tab(user)
    tab = within_limits(
        tab, url("import-campaign"), {"file": packed(file)}, seconds=A_WHOLE_CAMPAIGN
    )
    assert save(tab, seconds=A_WHOLE_CAMPAIGN).response.status_code == 302
    return Campaign.objects.get()


@pytest.mark.parametrize(
    ("rulebook", "cause"),
    [
        ("a." * 40_000 + "a = 1", "8 parts at most"),
        ("[" + '"a".' * 20_000 + "a]", "8 parts at most"),
        ("a = " + "[" * 50_000, "nests too deeply"),
        ("".join(f"k{n}=1\n" for n in range(200_000)), "60,000 keys and values"),
        ("".join(f"[a.b.c.d.e.f.k{n}]\n" for n in range(8_000)), "not a rulebook file"),
        ('a = "' + "\\t" * 990_000 + '"', "not a rulebook file"),
        ('"""' * 600_000, "TOML"),
    ],
    ids=lambda each: each[:12],
)
def test_a_monstrous_rulebook_is_refused(campaign, referee, rulebook, cause):
    sent = {"file": rulebook.encode()}
    assert cause in within_limits(Tab(referee), url("import-rulebook", campaign), sent).text


@pytest.mark.parametrize(
    "wrong",
    [
        {"homebrew": {"maneuvers": {f"m{n}": {"a": 1, "b": 2} for n in range(70_000)}}},
        {"homebrew": {"off": {"maneuvers": [0] * 900_000}}},
        {"overrides": {f"k{n}": "x" for n in range(120_000)}},
        {"picks": [{}] * 600_000},
    ],
    ids=["maneuvers", "off", "overrides", "picks"],
)
def test_a_character_file_of_nothing_but_mistakes_is_refused(wrong):
    sent = packed(FILE | wrong)
    tab = within_limits(Tab(), url("import-character"), {"file": sent})
    assert next(iter(wrong)) in tab.text
    assert "Save" not in tab.texts("button")
    api = within_limits(Tab(), "/api/v1/characters/check", sent, content_type="application/json")
    assert 0 < len(json.loads(api.response.content)["problems"]) <= limits.MOST_PROBLEMS


@pytest.mark.parametrize(("characters", "cause"), [(1, "5 MB at most"), (100, "overrides")])
def test_a_vast_campaign_of_mistakes_is_refused(referee, released, characters, cause):
    wrong = {f"k{n}": 1 for n in range(3_400_000 // characters)}
    released["characters"] = [released["characters"][0] | {"overrides": wrong}] * characters
    assert (
        cause
        in within_limits(Tab(referee), url("import-campaign"), {"file": packed(released)}).text
    )


def test_a_fight_at_round_ten_million_is_refused_and_one_kept_already_opens(
    campaign, referee, released
):
    released["fights"][0]["data"]["round"] = 10_000_000
    tab = within_limits(Tab(referee), url("import-campaign"), {"file": packed(released)})
    assert "10,000 rounds" in tab.text
    fight = stage.fight(campaign)
    campaign.fights.update(data=fight.data | {"round": 10_000_000})
    assert "Round 1" in within_limits(tab, url("copy-round", campaign, fight, 1)).text


def test_a_campaign_of_100_000_awards_comes_in_without_a_long_lock(referee, released):
    released["awards"] = [{"xp": 1, "days": 0, "at": "2026-01-01T00:00:00Z"}] * 100_000
    assert bring_in_campaign(referee, released).awards.count() == 100_000


def test_a_49_mb_log_comes_in_goes_out_and_is_deleted_without_a_long_lock(referee, released):
    roll = released["rolls"][0]
    more = 49_000_000 // len(packed(roll | {"number": 99_999}))
    released["rolls"] += [roll | {"number": 100 + n} for n in range(more)]
    campaign = bring_in_campaign(referee, released)
    tab = Tab(referee)
    out = within_limits(tab, url("export-campaign", campaign), seconds=A_WHOLE_CAMPAIGN)
    assert len(json.loads(out.response.content)["rolls"]) == len(released["rolls"])
    password = {"password": stage.PASSWORD}
    within_limits(tab, url("delete-account"), password, seconds=A_WHOLE_CAMPAIGN)
    assert not Party.objects.exists()


@pytest.mark.parametrize("guest", [True, False], ids=["guest", "account"])
def test_the_heaviest_character_copied_to_the_cap_leaves_home_and_export_working(player, guest):
    owner = User.create_guest() if guest else player
    long = {"family": "martial", "text": "Strike hard. " * 1_500}
    maneuvers = {f"m{n}": long | {"name": f"Blow {n}"} for n in range(25)}
    grants = [{"kind": "martial", "maneuver": slug, "reason": "r" * 500} for slug in maneuvers] * 20
    file = FILE | {"homebrew": {"maneuvers": maneuvers}, "grants": grants, "notes": "n" * 20_000}
    heavy = bring_in(CharacterFile.model_validate(file), owner)
    assert "in all" in copy_until_refused(heavy)
    grants = [{"kind": "skill", "reason": "r" * 500}] * 35
    file = FILE | {"picks": [], "grants": grants, "notes": "n" * 20_000}
    assert "at most" in copy_until_refused(bring_in(CharacterFile.model_validate(file), owner))
    for page, seconds in [("home", 3), ("characters", 3), ("export-account", A_WHOLE_CAMPAIGN)]:
        assert within_limits(Tab(owner), url(page), seconds=seconds).response.status_code == 200


def copy_until_refused(character):
    try:
        for _ in range(caps.CHARACTERS.most):
            creation.copy(stage.fresh(character), character.owner)
    except Refusal as refusal:
        return refusal.message
    return ""


def cards_of(text, *, cards):
    maneuvers = {
        f"m{n}": {"name": f"Blow {n}", "family": "martial", "text": f"{n} {text}"}
        for n in range(cards)
    }
    grants = [{"kind": "martial", "maneuver": slug, "reason": "A boon"} for slug in maneuvers]
    sent = packed(FILE | {"name": "Maud", "homebrew": {"maneuvers": maneuvers}, "grants": grants})
    return within_limits(Tab(), "/api/v1/cards", sent, content_type="application/json").response


@pytest.mark.parametrize(
    ("unit", "length"),
    [("Strike hard and true. ", 54_000), ("- a\n", 7_000), ("W", 15_000), ("武蔵 ", 19_000)],
    ids=["prose", "short lines", "one word", "Japanese"],
)
def test_cards_are_printed_up_to_the_limit_and_refused_past_it(unit, length):
    third = unit * (length // 3 // len(unit))
    assert cards_of(third, cards=3).status_code == 200
    assert "too much for one PDF" in cards_of(third, cards=4).text


def preview_roster(campaign, referee, row):
    paragon = Amendments.model_validate({"classes": {"paragon": PARAGON}})
    amend(campaign.party, lambda standard: paragon)
    lines = ["Name;Class;Maneuvers;Skills;Retainer of", "Boss;Fighter 1;;;"]
    lines += [f"Hero {n};{row}" for n in range(limits.FILE_ROWS - 1)]
    sent = {"file": "\n".join(lines).encode()}
    return within_limits(Tab(referee), url("import-roster", campaign), sent)


@pytest.mark.parametrize("row", [f"Paragon 2;{ALL_EXPERT};", f"Paragon 36;{ALL_EXPERT};Riding x50"])
def test_a_roster_of_too_many_ranks_is_refused_midway(campaign, referee, row):
    assert "4,000 picks and grants" in preview_roster(campaign, referee, row).text


@pytest.mark.parametrize(
    "row", ["Paragon 36;Trip;", "Fighter 6;Force Back Skilled, Disarm, Stun;Riding x4;Boss"]
)
def test_the_longest_roster_comes_in_without_a_long_lock(campaign, referee, row):
    save(preview_roster(campaign, referee, row))
    assert campaign.party.characters.count() == limits.FILE_ROWS


def test_the_longest_paste_is_saved_and_a_longer_one_refused(campaign, referee):
    block, page = "Orc: AC 6 [13], HD 1 (4hp), Att 1 × axe (1d6)\n", Tab(referee)
    page.open("paste-npcs", campaign)
    assert "at most 200" in within_limits(page, *page.filled("Read", text=block * 201)).text
    read = within_limits(page, *page.filled("Read", text=block * 200))
    within_limits(read, *read.filled("Save"))
    assert campaign.party.characters.count() == 200


def test_the_pages_of_a_campaign_at_its_caps_open(referee, released):
    people = released["characters"]
    npc, player = next(each for each in people if each.get("is_npc")), people[-1]
    added = [player] * (caps.IN_PLAY.most - len(people))
    added += [npc] * (caps.SHEETS.most - caps.IN_PLAY.most)
    people += [each | {"id": 10 + n} for n, each in enumerate(added)]
    campaign = stage.imported(packed(released), referee)
    for page in ("campaign", "npcs", "campaign-print", "new-fight", "award", "export-roster"):
        assert within_limits(Tab(referee), url(page, campaign)).response.status_code == 200
