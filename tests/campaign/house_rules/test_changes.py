"""A change of rules, or of campaign, loses nothing and breaks no page."""

import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.members import operations as members
from characters.models import Party
from characters.operations import parties
from maneuvers.rules.house.files import write_rulebook
from tests import stage
from tests.homebrew import FEN, SAND, adopt, rules, rules_of
from tests.tabs import Tab

BOTH = {"sand": "proficient", "trip": "proficient"}
PAGES = ("sheet", "builder", "edit", "level", "grants", "play", "lessons", "history")
PAGES += ("character-print", "character-compendium", "character-sheet-pdf")
CAMPAIGNS_PAGES = ("campaign", "queue", "award", "house-rules", "rulings", "campaign-pack")


def printed(tab, name, *arguments, **query):
    response = tab.client.get(reverse(name, args=[each.pk for each in arguments]), query)
    pages = pypdfium2.PdfDocument(response.content)
    return " ".join(word for page in pages for word in page.get_textpage().get_text_range().split())


def assert_every_page_opens(tab, campaign, character):
    for names, whose in ((PAGES, character), (CAMPAIGNS_PAGES, campaign)):
        for name in names:
            assert tab.client.get(reverse(name, args=[whose.pk])).status_code == 200, name


def test_the_referee_sees_whose_picks_a_change_strands_and_they_come_back(desk, campaign, inigo):
    desk.open("change-class", campaign, "duelist").press("Save", class_slots="1")
    assert desk.texts(".conflicts :is(dt, dd)") == [
        "Inigo",
        "Trip in a level 1 class slot stops counting. "
        "This Duelist has no further class slot at level 1.",
    ]
    assert stage.ranks(inigo) == BOTH
    desk.press("Save anyway")
    assert stage.ranks(inigo) == {"sand": "proficient"}
    desk.open("change-class", campaign, "duelist").press("Save", class_slots="2 at 1")
    assert stage.ranks(inigo) == BOTH


def test_saving_anyway_agrees_only_to_the_list_that_was_shown(desk, campaign, inigo):
    desk.open("rulings", campaign).press("Save", **{"maneuvers.trip": False})
    desk.press("Save anyway", **{"maneuvers.headbutt": False})
    assert "Headbutt is switched off" in desk.texts(".conflicts")[0]
    assert rules_of(campaign) == rules(**FEN)


def test_with_everything_switched_off_picks_are_flagged_and_past_rolls_stand(desk, campaign, inigo):
    desk.open("play", inigo).press("Roll", offer="sand", faces="20 3")
    adopt(campaign, off={"families": ["combat", "martial"], "classes": ["duelist"]})
    assert (stage.ranks(inigo), stage.career(inigo).martial) == ({}, [])
    assert "Sand in the Eyes is switched off in this game." in desk.open("builder", inigo).text
    assert "The Duelist class is switched off" in desk.open("sheet", inigo).text
    assert "Headbutt is switched off" in desk.text
    assert "“Blinded” for 3 rounds" in desk.open("rolls", inigo).text
    assert "switched off" in desk.open("campaign-maneuver", campaign, "sand").text
    assert_every_page_opens(desk, campaign, inigo)


def test_a_character_whose_class_is_switched_off_can_still_be_edited(campaign, inigo, player):
    adopt(campaign, off={"classes": ["duelist"]})
    Tab(player).open("edit", inigo).press("Save", notes="Prepare to die.", level="2")
    assert stage.fresh(inigo).notes == "Prepare to die."
    grown = inigo.max_hp + stage.fresh(inigo).level_worths[2]
    assert stage.career(inigo).sheet_changes == {"level": 2, "max_hp": grown}


def test_a_leaver_and_its_copy_keep_the_homebrew_that_they_depend_on(campaign, inigo, player):
    adopt(campaign, maneuvers=FEN["maneuvers"] | {"secret": SAND | {"name": "Secret"}})
    parties.leave(inigo, player)
    adopt(campaign, off={"maneuvers": ["sand"]})
    assert stage.fresh(inigo).party.amendments == rules(**FEN)
    tab = Tab(player).post(reverse("copy", args=[inigo.pk]))
    copy = player.characters.exclude(pk=inigo.pk).get()
    assert stage.ranks(inigo) == stage.ranks(copy) == BOTH
    assert "for 2 rounds" in tab.open("play", copy).press("Roll", offer="sand", faces="20 2").text


def test_an_earlier_campaigns_fighter_does_not_come_back_to_strand_a_pick(
    campaign, referee, maud, player
):
    adopt(campaign, classes={"fighter": {"name": "Fighter"}})
    parties.leave(stage.enlist(campaign, maud), player)
    stage.enlist(stage.campaign(referee, "Elsewhere"), maud)
    stage.pick(maud, "trip", by=referee)
    parties.leave(stage.fresh(maud), player)
    assert stage.ranks(maud) == {"trip": "proficient"}


@pytest.mark.parametrize("approval", ["referee", "automatic"])
def test_a_joiner_with_unknown_homebrew_is_flagged_and_loses_nothing(
    desk, referee, inigo, player, approval
):
    elsewhere = stage.campaign(referee, "Elsewhere")
    Party.objects.filter(pk=elsewhere.pk).update(approval=approval)
    elsewhere.party.refresh_from_db()
    parties.leave(inigo, player)
    members.join(elsewhere, player, [stage.fresh(inigo)])
    desk.open("queue", elsewhere)
    for lack in ("class called “duelist”", "maneuver called “sand”", "maneuver called “headbutt”"):
        assert f"This game has no {lack}" in desk.text
    desk.press("Approve")
    assert stage.fresh(inigo).admitted
    assert stage.ranks(inigo) == {}
    if approval == "referee":
        assert_every_page_opens(desk, elsewhere, inigo)
    parties.leave(stage.fresh(inigo), player)
    assert stage.ranks(inigo) == BOTH


def test_a_new_martial_maneuver_is_taught_as_any_other(campaign, inigo, maud, desk):
    stage.enlist(campaign, maud)
    desk.open("choose-teacher", maud, "headbutt")
    desk.post(desk.url, teacher=inigo.pk).press("Roll", faces="20")
    assert stage.career(maud).knows("headbutt")


def test_homebrew_is_rolled_and_tracked_at_the_table(desk, campaign, inigo, player):
    adopt(campaign, ascending_ac=True)
    fight = stage.fight(campaign, inigo, declarations=False)
    tab = Tab(player).open("act", campaign, fight, 1)
    assert "Sand in the Eyes house rule" in tab.text
    tab.press("Roll", offer="sand", faces="20 3")
    assert "Blinded" in desk.open("fight", campaign, fight).text
    assert "AC 14 [5]" in desk.text
    ogre = campaign.fights.get().encounter[2]
    assert [(mark.condition, mark.until) for mark in ogre.conditions] == [("house-sand", 3)]


def test_homebrew_is_marked_and_stays_text_on_pages_and_cards(campaign, inigo, player):
    hostile = "<i>x</i> #panic() $ ]"
    entry = SAND | {"summary": hostile, "text": f"**Fling** {hostile} [a](javascript:b)"}
    adopt(campaign, maneuvers=FEN["maneuvers"] | {"sand": entry})
    tab = Tab(player).open("campaign-maneuver", campaign, "sand")
    assert (tab.text.count(hostile), tab.texts("strong")[0]) == (2, "Fling")
    assert not tab.page.select("a[href^=javascript], .credit")
    assert "Sand in the Eyes house rule" in tab.open("play", inigo).text
    cards = printed(tab, "character-cards", inigo)
    # Proficient 15, less 1 for DEX 14.
    assert all(words in cards for words in (hostile, "14+", "House rule", "Headbutt", "−2"))
    assert "Sand in the Eyes" in printed(tab, "campaign-reference", campaign)


def test_a_screen_with_many_maneuvers_keeps_to_those_that_the_party_has(desk, campaign, inigo):
    more = {f"trick-{n}": SAND | {"name": "Trick" + "s" * n} for n in range(2)}
    adopt(campaign, maneuvers=FEN["maneuvers"] | more)
    screen = printed(desk, "campaign-screen", campaign)
    assert ("Sand in the Eyes" in screen, "Overrun" in screen) == (True, False)


def upload(desk, campaign, text):
    file = SimpleUploadedFile("rules.toml", text.encode())
    return desk.post(desk.open("import-rulebook", campaign).url, file=file)


def test_an_import_is_previewed_with_whom_it_strands_before_it_is_applied(desk, campaign, inigo):
    upload(desk, campaign, write_rulebook(rules(off={"maneuvers": ["trip"]})))
    assert "Maneuvers switched off: Trip." in desk.text
    assert desk.texts(".conflicts dt") == ["Inigo"]
    assert rules_of(campaign) == rules(**FEN)
    desk.press("Import anyway")
    assert rules_of(campaign) == rules(**FEN, off={"maneuvers": ["trip"]})


def test_a_file_with_one_mistake_changes_nothing(desk, campaign):
    upload(desk, campaign, write_rulebook(rules(**FEN)).replace('"dex"', '"luck"'))
    assert desk.texts(".error li")[0].startswith("maneuvers.sand.ability: This can be str, ")
    assert rules_of(campaign) == rules()


@pytest.mark.parametrize("slug", ["duelist", "fighter"])
def test_a_last_level_that_is_lowered_and_raised_again_loses_nothing(desk, campaign, slug):
    def save(**typed):
        desk.open("change-class", campaign, slug).press("Save", **typed)
        return rules_of(campaign).rulebook().character_class(slug)

    adopt(campaign, **FEN)
    table = "Level\tXP\n" + "\n".join(f"{n + 1}\t{n * 1000}" for n in range(6))
    before = save(last_level=6, class_slots="1, 5", skill_slots="3, 6", table=table)
    lowered = save(last_level=3)
    assert (lowered.class_slots, lowered.skill_slots, len(lowered.table)) == ((1,), (3,), 3)
    save(martial="on" if before.martial else False)
    assert save(last_level=6) == before
