"""Every page says when a character is dead, retired or archived, or is kept for one browser."""

import pytest

from campaign.site.accounts.models import User
from characters.models import Character, Grant
from characters.operations import grants, lessons, status
from characters.teachers import teachers_for
from tests import stage
from tests.tabs import Tab

PAGES = ("sheet", "builder", "play", "lessons", "edit", "rolls", "character-print", "share")


@pytest.mark.parametrize("fate", ["dead", "retired"])
def test_every_page_of_a_character_tells_its_fate(player, maud, fate):
    assert f"is {fate}" not in Tab(player).open("play", maud).text
    status.set_fate(stage.fresh(maud), player, fate)
    for page in PAGES:
        assert f"Maud of the Fen is {fate}." in Tab(player).open(page, maud).text, page


def test_the_dead_make_no_rolls_even_from_a_page_left_open(player, maud):
    left_open = Tab(player).open("play", maud)
    status.set_fate(stage.fresh(maud), player, "dead")

    assert "is dead, and makes no rolls" in left_open.swap("Roll").response.text
    assert not maud.rolls.exists()
    assert not Tab(player).open("play", maud).page.select("form.roller")
    Tab(player).open("play", maud).press("Bring back into play").open("play", maud).press("Roll")
    assert maud.rolls.count() == 1


def test_a_fights_card_shows_a_death_that_was_written_on_the_sheet(campaign, player, maud):
    fight = stage.fight(campaign, stage.enlist(campaign, maud))
    status.set_fate(stage.fresh(maud), player, "dead")
    assert Tab(player).go(fight.get_absolute_url()).texts("#card-1 summary .tag") == ["dead"]


@pytest.fixture
def wat(campaign, referee, maud):
    """Finch's character, who has asked Maud for lessons."""
    grants.give(stage.enlist(campaign, maud), referee, Grant(kind="martial", maneuver="clashing"))
    wat = stage.enlist(campaign, stage.character(stage.person("Finch"), "Wat"))
    lessons.ask_for_course(wat, wat.owner, "clashing", teachers_for(wat, with_secrets=False)[0])
    return wat


def test_a_dead_teacher_is_not_asked_and_the_student_and_referee_are_told(
    campaign, referee, player, maud, wat
):
    left_open = Tab(player).open("lessons", maud)
    assert "Wat asks" in Tab(player).open("home").text
    status.set_fate(stage.fresh(maud), player, "dead")

    assert "Wat asks" not in Tab(player).open("home").text + Tab(player).open("lessons", maud).text
    assert "is dead, and teaches nobody" in left_open.press("Agree to teach").text
    assert "The teacher is dead" in Tab(wat.owner).open("lessons", wat).text
    queue = Tab(referee).open("queue", campaign)
    assert "Maud of the Fen is dead, and can give no lessons." in queue.text
    queue.press("Approve")
    assert "is dead, and can no longer teach" in Tab(wat.owner).open("lessons", wat).text


def test_nor_is_a_teacher_asked_by_a_student_who_is_out_of_play(player, maud, wat):
    Character.objects.filter(pk=wat.pk).update(archived=True)
    assert "Wat asks" not in Tab(player).open("lessons", maud).text


def test_a_guest_is_told_on_each_page_where_the_character_is_kept(player, maud):
    hob = stage.character(User.create_guest(), "Hob")
    for page in PAGES:
        assert "this browser only" in Tab(hob.owner).open(page, hob).text, page
    assert "this browser only" not in Tab(player).open("sheet", maud).text
