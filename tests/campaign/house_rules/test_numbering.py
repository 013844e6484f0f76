"""A martial maneuver's number is on printed cards, so nothing may change it."""

from importlib import import_module

from django.apps import apps

from maneuvers.models import HouseRules
from maneuvers.printing.cards import anyones_card
from maneuvers.printing.reference import Reference
from maneuvers.rules.dice import Cup
from maneuvers.rules.house.files import read_rulebook, write_rulebook
from maneuvers.rules.lessons import draw_maneuver
from tests import stage
from tests.homebrew import adopt, rules, rules_of


def martial(*names):
    return {name.lower(): {"name": name, "family": "martial"} for name in names}


def numbers(rulebook):
    return {each.name: each.number for each in rulebook.family("martial") if each.house}


def test_adding_or_renaming_homebrew_renumbers_none(desk, campaign):
    for name in ("Headbutt", "Elbow"):
        desk.open("new-maneuver", campaign, "martial").press("Save the maneuver", name=name)
    desk.open("change-maneuver", campaign, "headbutt").press("Save the maneuver", name="Nut")

    assert numbers(rules_of(campaign).rulebook()) == {"Nut": 21, "Elbow": 22}
    exported = write_rulebook(rules_of(campaign)).encode()
    assert numbers(read_rulebook(exported).rulebook()) == {"Nut": 21, "Elbow": 22}


def test_a_new_rule_for_a_standard_maneuver_keeps_its_number():
    book = rules(maneuvers=martial("Impalement", "Elbow")).rulebook()
    assert numbers(book) == {"Impalement": 12, "Elbow": 21}


def test_one_that_is_switched_off_leaves_a_gap_wherever_numbers_are_shown(desk, campaign):
    adopt(campaign, maneuvers=martial("Elbow"), off={"maneuvers": ["bull-rush"]})
    book = rules_of(campaign).rulebook()

    assert anyones_card(book, book.maneuver("elbow")).subtitle == "No. 21 on the list"
    [side] = Reference(book, ("martial",)).content()["sides"]
    assert [entry["number"] for entry in side["entries"]] == [1, *range(3, 22)]
    assert "21. Elbow" in desk.open("campaign-compendium", campaign).text
    assert "21. Elbow" in desk.open("grants", stage.npc(campaign)).text


def test_a_roll_on_the_list_goes_by_the_numbers_and_is_made_again_on_a_gap():
    book = rules(off={"maneuvers": ["bull-rush"]}).rulebook()
    assert draw_maneuver(book, [], Cup([2, 20])) == "spoiling-attack"


def test_homebrew_stored_by_release_1_keeps_the_numbers_that_it_had_by_name(db):
    stored = HouseRules.objects.create(source=rules(maneuvers=martial("Nut", "elbow")).to_json())
    bare = HouseRules.objects.create()
    import_module("maneuvers.migrations.0002_number_homebrew").put_in_order_of_name(apps, None)

    assert numbers(HouseRules.objects.get(pk=stored.pk).rulebook) == {"elbow": 21, "Nut": 22}
    assert HouseRules.objects.get(pk=bare.pk).source == "{}"
