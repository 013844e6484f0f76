"""Names that differ only in their spaces, marks or accents."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.files.rosters import read_roster
from maneuvers.rules.house.files import write_rulebook
from maneuvers.rules.ranks import Rank
from maneuvers.rules.shorthand import read_class_and_level, read_maneuvers
from tests.homebrew import adopt, rules, rules_of

KNOCKOUT = {"knockout": {"name": "Knockout", "family": "combat", "ability": "str"}}
WARNING = "“Knockout” is easily taken for “Knock-out”."


@pytest.mark.parametrize("name", ["Knockout", "knock out", "Knóck–out!"])
def test_a_maneuver_cannot_take_nearly_the_name_of_another(desk, campaign, name):
    desk.open("new-maneuver", campaign, "combat").press("Save the maneuver", name=name)
    assert "has a maneuver called Knock-out" in desk.error("name")
    desk.open("reword-maneuver", campaign, "trip").press("Save the maneuver", name=name)
    assert "has a maneuver called Knock-out" in desk.error("name")


def test_nor_can_a_class(desk, campaign):
    desk.open("new-class", campaign).press("Save the class", name="Magic User")
    assert "has a class called Magic-User" in desk.error("name")


def test_names_without_a_letter_are_not_all_alike(desk, campaign):
    for name in ("⚔", "☠"):
        desk.open("new-maneuver", campaign, "combat").press("Save the maneuver", name=name)
    assert [each.name for each in rules_of(campaign).maneuvers.values()] == ["⚔", "☠"]


def test_a_pair_that_is_already_stored_is_pointed_out_and_can_still_be_edited(desk, campaign):
    adopt(campaign, maneuvers=KNOCKOUT)
    assert WARNING in desk.open("house-rules", campaign).text
    desk.open("change-maneuver", campaign, "knockout").press("Save the maneuver", summary="Thud.")
    assert rules_of(campaign).maneuvers["knockout"].summary == "Thud."


def test_a_rulebook_file_with_such_a_pair_opens_with_a_warning(desk, campaign):
    file = SimpleUploadedFile("fen.toml", write_rulebook(rules(maneuvers=KNOCKOUT)).encode())
    assert WARNING in desk.open("import-rulebook", campaign).press("See what", file=file).text
    desk.press("Import it")
    assert "knockout" in rules_of(campaign).maneuvers


@pytest.mark.parametrize(
    ("typed", "slug"),
    [
        ("Knock-out Skilled", "knock-out"),
        ("knock out (skilled)", "knock-out"),
        ("Knockout Skilled", "knockout"),
        ("knockout (skilled)", "knockout"),
        ("Skilled in Knockout", "knockout"),
    ],
)
def test_in_an_import_homebrew_answers_only_to_its_exact_name(typed, slug):
    book = rules(maneuvers=KNOCKOUT).rulebook()
    assert read_maneuvers(typed, book).ranks == {slug: Rank.SKILLED}


def test_the_same_holds_for_a_class_and_for_a_rosters_columns():
    book = rules(maneuvers=KNOCKOUT, classes={"mage": {"name": "Magic User"}}).rulebook()
    named = [read_class_and_level(text, book)[0].slug for text in ("Magic-User 2", "Magic User 2")]
    assert named == ["magic-user", "mage"]

    roster = read_roster("Name,Class,Level,Knock-out,Knockout\nMaud,Fighter,5,Skilled,x", book)
    [(maud, _)] = roster.characters
    assert maud.build.ranks() == {"knock-out": Rank.SKILLED, "knockout": Rank.PROFICIENT}
