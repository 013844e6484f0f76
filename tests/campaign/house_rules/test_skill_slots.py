"""One schedule of skill slots for the whole table."""

from dataclasses import replace

from maneuvers.rules.house.differences import differences
from maneuvers.rules.standard import STANDARD
from tests import stage
from tests.homebrew import FEN, adopt, rules_of

USUAL = "3 at 1, then 3, 5, 7, 9, 11, 13"


def save(desk, campaign, schedule, classes=None):
    desk.open("house-rules", campaign).follow("Change the skill slots")
    ticked = [box["value"] for box in desk.page.select("[name=classes][checked]")]
    return desk.press("Save", skill_slots=schedule, classes=ticked if classes is None else classes)


def test_one_form_gives_every_class_the_schedule_and_changes_nothing_else(desk, campaign):
    adopt(campaign, **FEN)
    before = rules_of(campaign).rulebook().classes
    save(desk, campaign, "2 at 1st, then every 4 levels")
    after = rules_of(campaign).rulebook()

    assert "Skill slots for 17 classes: 2 at 1, then 5, 9, 13." in desk.text
    for slug, was in before.items():
        slots = tuple(level for level in (1, 1, 5, 9, 13) if level <= was.last_level)
        assert after.classes[slug] == replace(was, skill_slots=slots, house=True, standing="")
    assert differences(STANDARD, after)[:2] == [
        "Duelist is a new class.",
        "Every class has these skill slots: 2 at 1, then 5, 9, 13, as far as each goes.",
    ]


def test_a_class_that_is_not_ticked_keeps_its_own(desk, campaign):
    save(desk, campaign, "1, 2", ["fighter", "elf"])
    assert list(rules_of(campaign).classes) == ["fighter", "elf"]
    assert "Fighter and Elf have these skill slots: 1, 2" in desk.text


def test_a_class_that_gets_its_standard_schedule_back_is_standard_again(desk, campaign):
    save(desk, campaign, "1, 2", ["fighter", "dwarf"])
    save(desk, campaign, USUAL, ["fighter", "dwarf"])
    assert rules_of(campaign).classes == {}


def test_all_can_go_back_at_once_though_their_standard_schedules_differ(desk, campaign):
    adopt(campaign, **FEN)
    save(desk, campaign, "1, 2")
    save(desk, campaign, "")
    assert list(rules_of(campaign).classes) == ["duelist"]
    assert rules_of(campaign).classes["duelist"].skill_slots == (1, 2)


def test_the_referee_is_asked_before_a_pick_loses_its_slot(desk, campaign, maud):
    stage.pick(maud, "trip", level=3, kind="skill")
    stage.enlist(campaign, maud)
    assert (
        "Trip in a level 3 skill slot stops counting" in save(desk, campaign, "1", ["fighter"]).text
    )
    assert stage.ranks(maud) == {"trip": "proficient"}
    desk.press("Save anyway")
    assert stage.ranks(maud) == {}


def test_mistakes_are_shown_on_their_fields(desk, campaign):
    assert "is not clear" in save(desk, campaign, "lots").error("skill_slots")
    assert "Tick at least one class." in save(desk, campaign, "1", []).text
    assert rules_of(campaign).classes == {}


def test_a_new_class_starts_with_the_tables_schedule(desk, campaign):
    save(desk, campaign, "1, 2")
    assert desk.open("new-class", campaign).value("skill_slots") == "1, 2"
