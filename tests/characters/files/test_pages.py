import json

import pytest
from django.utils import timezone

from characters.files import previews
from characters.files.summaries import SheetSummary
from characters.files.wikis import SHEET_MARKUPS
from characters.models import Character, Preview
from characters.operations import sheets
from maneuvers.rules import caps, limits
from tests import stage
from tests.characters.files.test_format import A_PICK, FILE
from tests.characters.files.uploading import upload
from tests.tabs import Tab, all_at_once

MAUD = {
    "name": "Maud",
    "ranks": "Fighter 6, Force Back Skilled, Disarm, Stun",
    "str": 16,
    "dex": 14,
}


def test_a_visitor_says_a_characters_ranks_and_sees_its_numbers_before_anything_is_saved(db):
    tab = Tab().open("by-ranks").press("Preview", **MAUD)
    assert tab.texts(".odds") == ["8+", "14+", "13+"]
    assert not Character.objects.exists()
    tab.press("Save as a new character")
    maud = Character.objects.get()
    assert (tab.url, maud.owner.is_guest) == (maud.get_absolute_url(), True)
    assert stage.ranks(maud) == {
        "force-back": "skilled",
        "disarm": "proficient",
        "stun": "proficient",
    }


def test_what_has_no_slot_is_explained_and_comes_in_as_a_marked_grant(player):
    typed = {"name": "Wat", "ranks": "Thief 2, Trip Expert, Bull Rush"}
    tab = Tab(player).open("by-ranks").press("Preview", **typed)
    assert "It would all fit at level 3. To come in as it is, it needs 1 step in Trip." in tab.text
    tab.press("Save, with these as grants")
    career = stage.career(player.characters.get())
    assert [(g.kind, g.maneuver) for g in career.grants] == [
        ("step", "trip"),
        ("martial", "bull-rush"),
    ]
    assert stage.ranks(career.character) == {"trip": "expert"}


def test_a_skill_too_many_gets_a_granted_slot_and_a_low_score_a_waiver(player):
    typed = {"name": "Wat", "ranks": "Dwarf 1", "skills": "Mining x4", "con": 8}
    tab = Tab(player).open("by-ranks").press("Preview", **typed)
    assert "needs 1 skill slot for Mining and a waiver" in tab.text
    tab.press("Save")
    career = stage.career(player.characters.get())
    assert (len(career.approved.accepted), career.character.waived) == (4, True)


def test_a_slip_is_marked_on_its_field_with_what_was_typed_still_there(player):
    tab = Tab(player).open("by-ranks").press("Preview", name="Wat", ranks="Thief 2, Tripp")
    assert "Did you mean Trip?" in tab.error("ranks")
    assert (tab.value("name"), tab.value("ranks")) == ("Wat", "Thief 2, Tripp")


def test_a_correction_typed_after_the_preview_is_shown_before_it_is_saved(player):
    tab = Tab(player).open("by-ranks").press("Preview", **MAUD).press("Save", str=18)
    assert "You changed something" in tab.text
    assert (tab.texts(".odds")[0], player.characters.count()) == ("7+", 0)
    tab.press("Save")
    assert player.characters.get().abilities["str"] == 18


def test_importing_twice_gives_two_characters_and_changes_neither_original(player, maud):
    content = Tab(player).open("share", maud).follow("Download").response.content
    for _ in range(2):
        upload(Tab(player).open("import-character"), content).press("Save")
    assert [each.name for each in player.characters.all()] == ["Maud of the Fen"] * 3


def test_two_taps_on_save_make_one_character(transactional_db, player):
    post = upload(Tab(player).open("import-character"), FILE).filled("Save")
    responses = all_at_once([(player, *post)] * 2)
    assert {r.request["PATH_INFO"] for r in responses} == {
        player.characters.get().get_absolute_url()
    }


def test_a_preview_that_has_expired_says_so_and_loses_nothing_typed(player):
    tab = Tab(player).open("by-ranks").press("Preview", **MAUD)
    Preview.objects.update(at=timezone.now() - previews.HELD_FOR)
    assert "Nothing was saved. That preview was too old." in tab.press("Save").text
    assert tab.value("ranks") == MAUD["ranks"]
    tab.press("Save")
    assert player.characters.get().read("str") == 16


def test_previews_do_not_pile_up(player):
    tab = Tab(player).open("by-ranks")
    for _ in range(caps.PREVIEWS_A_USER + 1):
        tab.press("Preview", **MAUD)
    assert Preview.objects.count() == caps.PREVIEWS_A_USER
    Preview.objects.update(at=timezone.now() - previews.HELD_FOR)
    Tab().open("by-ranks").press("Preview", **MAUD)
    assert Preview.objects.get().user is None


def test_a_class_with_no_hit_die_is_promised_no_roll(player):
    tab = Tab(player).open("by-ranks").press("Preview", name="Wat", ranks="Monk 3")
    assert "Monk 3 · 1 hp until you type its own" in tab.text


def test_a_pick_that_breaks_a_rule_is_flagged_in_the_preview_and_does_not_count(player):
    tab = upload(Tab(player).open("import-character"), FILE | {"picks": [A_PICK] * 2})
    assert tab.texts(".tag.refused") == ["will not count"]
    tab.press("Save")
    assert stage.ranks(player.characters.get()) == {"force-back": "proficient"}


STEP = {"kind": "step", "maneuver": "trip"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FILE | {"class": "figher"}, "no class called “figher”. Did you mean fighter?"),
        (FILE | {"level": 15}, "ends at level 14"),
        (FILE | {"picks": [A_PICK | {"maneuver": "tirp"}]}, "Did you mean trip?"),
        (FILE | {"picks": [A_PICK | {"level": 10**6}]}, "No slot is past level"),
        (FILE | {"picks": [A_PICK] * 100}, "99 of its picks break a rule"),
        (FILE | {"lessons": [{"maneuver": "trip"}]}, "no martial maneuver called “trip”"),
        (FILE | {"grants": [STEP] * 4}, "Trip is granted 4 steps"),
        (FILE | {"weapons": [{"name": "Sun", "damage": "100d1000"}]}, "Sun: "),
        (b" " * (limits.FILE_BYTES + 1), "2 MB at most"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_no_sheet_could_hold_is_refused_with_nothing_to_save(player, content, cause):
    tab = upload(Tab(player).open("import-character"), content)
    assert cause in tab.text
    assert not tab.texts("[name=save]")


def test_a_download_is_named_after_its_character_in_any_script(player):
    musashi = stage.character(player, '武蔵/"x"')
    response = Tab(player).open("export-character", musashi).response
    assert response["Content-Disposition"].endswith("utf-8''%E6%AD%A6%E8%94%B5%20x.json")
    assert json.loads(response.content)["name"] == '武蔵/"x"'


def test_a_link_shows_anyone_the_approved_sheet_and_no_more_until_it_is_revoked(
    campaign, player, maud
):
    stage.pick(maud, "trip")
    maud = stage.enlist(campaign, maud)
    stage.pick(maud, "stun", ordinal=2)
    sheets.revise(maud, player, {"notes": "Owes the abbot"})
    tab = Tab(player).open("share", maud).press("Make a link")
    address = tab.page.find(id="link")["value"]

    seen = Tab().go(address)
    assert "Trip" in seen.text
    assert not any(word in str(seen.page) for word in ("Stun", "abbot", "Weeping", "Pat"))
    assert "no-store" in seen.response["Cache-Control"]

    tab.press("Revoke").press("Make a link")
    assert Tab().go(address).response.status_code == 404
    assert Tab().go(tab.page.find(id="link")["value"]).response.status_code == 200


@pytest.mark.parametrize(
    ("markup", "heading", "row"),
    [
        ("MediaWiki", "== &#91;b&#93;*Maud&#124; ==", "|-\n| Trip || Proficient || 13+\n|}"),
        ("Markdown", r"## \[b\]\*Maud\|", "before HD:**\n- **Trip**: Proficient, 13+\n"),
        ("BBCode", "[b][u][\u200bb]*Maud|[/u][/b]", "[*][b]Trip[/b]: Proficient, 13+\n[/list]"),
    ],
)
def test_a_sheet_for_a_wiki_has_its_numbers_and_keeps_names_as_text(player, markup, heading, row):
    maud = stage.character(player, "[b]*Maud|", notes="Owes the abbot")
    stage.pick(maud, "trip")  # Proficient's 15, less 2 for STR 16.
    stage.pick(maud, "[b]*Maud|", kind="skill")
    [text] = [
        d.sheet(SheetSummary.of(stage.career(maud))) for d in SHEET_MARKUPS if d.name == markup
    ]
    assert text.startswith(heading)
    assert row in text
    assert "[b]*Maud|" not in text
    assert "abbot" not in text
