"""Undo takes back what its step did, says what that is, and touches nothing else."""

import pytest
from django.urls import reverse

from campaign.table import operations
from campaign.table.logs import Cursor
from campaign.table.models import Move
from characters.models import Character
from maneuvers.rules import limits
from maneuvers.rules.encounters import roster, rounds
from tests import stage
from tests.campaign.table.conftest import MAUD, OGRE
from tests.tabs import Tab


def write_hit_points(maud, hp):
    Tab(maud.owner).open("sheet", maud).press("Save hit points", hp=hp)
    assert stage.fresh(maud).hp == hp


def undo_line(referee, fight):
    return Tab(referee).go(fight.get_absolute_url()).texts("#undoes")


def test_undoing_an_ogres_wound_leaves_what_a_player_wrote_on_a_sheet(robin, maud):
    robin.tap("damage 6", who=OGRE)
    write_hit_points(maud, 11)
    assert not robin.undo()
    assert (stage.fresh(maud).hp, robin.encounter[OGRE].hp) == (11, 19)


@pytest.mark.parametrize(("written", "after_one", "after_both"), [(20, 23, 28), (46, 48, 48)])
def test_undo_gives_back_a_wound_as_healing_would(robin, maud, written, after_one, after_both):
    robin.tap("damage 5", who=MAUD)
    robin.tap("damage 3", who=MAUD)
    write_hit_points(maud, written)
    for expected in (after_one, after_both):
        robin.undo()
        assert stage.fresh(maud).hp == expected


def test_an_edit_between_two_steps_outlasts_undoing_both(robin, maud):
    robin.tap("damage 5", who=MAUD)
    write_hit_points(maud, 20)
    robin.tap("damage 3", who=MAUD)
    robin.undo(), robin.undo()
    assert stage.fresh(maud).hp == 25


def test_undoing_the_end_of_a_fight_keeps_what_was_written_afterwards(robin, maud):
    robin.tap("finish")
    write_hit_points(maud, 11)
    assert not robin.undo()
    assert (stage.fresh(maud).hp, robin.encounter.phase) == (11, "acting")


def test_undo_neither_brings_back_a_mended_arm_nor_mends_one_broken_since(robin, fight, maud):
    sheet = Character.objects.filter(pk=maud.pk)
    stage.move(fight, roster.add_condition, MAUD, "broken-arm")
    robin.tap("damage 1", who=OGRE)
    sheet.update(injuries=[])
    robin.undo()
    assert stage.fresh(maud).injuries == []

    robin.tap("damage 1", who=OGRE)
    sheet.update(injuries=["broken-arm"], con_lost=2)
    robin.undo()
    assert (stage.fresh(maud).injuries, stage.fresh(maud).con_lost) == (["broken-arm"], 2)


def test_a_step_stored_by_release_1_is_undone_in_the_same_way(robin, maud):
    robin.tap("damage 5", who=MAUD)
    Move.objects.update(left=None)
    write_hit_points(maud, 20)
    robin.undo()
    assert stage.fresh(maud).hp == 25


def test_an_edit_on_a_sheet_reaches_every_board_with_the_next_poll(
    robin, maud, campaign, django_capture_on_commit_callbacks
):
    seen = Cursor.for_member(maud.owner_id, campaign.pk)
    with django_capture_on_commit_callbacks(execute=True):
        write_hit_points(maud, 11)
    assert "<b>11</b> <small>of 48 hp" in robin.poll(str(seen)).text


def test_undo_says_what_it_will_take_back(robin, pat, referee, fight):
    robin.tap("damage 6", who=OGRE)
    assert undo_line(referee, fight) == ["Undo takes back: Ogre takes 6 damage."]
    pat.roll(MAUD, "trip", "1")
    assert undo_line(referee, fight) == ["Undo takes back: Maud of the Fen: Trip → Ogre."]


def test_a_finished_fight_keeps_only_enough_to_undo_its_end(robin, referee, fight):
    for amount in (1, 2, 3):
        robin.tap(f"damage {amount}", who=OGRE)
    robin.tap("finish")
    assert fight.moves.filter(before__isnull=False).count() == 1
    assert not robin.undo()
    assert (robin.encounter[OGRE].hp, undo_line(referee, fight)) == (13, [])
    assert "too far back" in robin.tap("undo", number=operations.last_move(fight).number)


def test_a_running_fight_can_be_undone_so_far_and_no_further(robin, fight, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_STEPS", 3)
    for _ in range(5):
        robin.tap("damage 1", who=OGRE)
    assert [robin.undo() for _ in range(3)] == ["", "", ""]
    assert (robin.encounter[OGRE].hp, 'id="undo"' in robin.page()) == (17, False)


def test_a_copied_round_has_its_own_ending_and_the_next_does_not(referee, campaign, fight):
    stage.move(fight, roster.add_condition, MAUD, "bleeding")
    stage.move(fight, roster.add_condition, OGRE, "prone", rounds=1)
    for ended in (1, 2):
        stage.move(fight, rounds.next_round, ended)
    first, second, third = (
        Tab(referee).go(reverse("copy-round", args=[campaign.pk, fight.pk, n])).texts("textarea")[0]
        for n in (1, 2, 3)
    )
    bled = campaign.party.rolls.filter(data__title__startswith="Bleeding").order_by("number")
    assert f"#{bled.last().number}]" in second
    assert "Bleeding" not in third
    assert ["Round 2 begins" in post for post in (first, second, third)] == [False, True, False]
    assert [post.count("Initiative") for post in (first, second, third)] == [1, 1, 1]
