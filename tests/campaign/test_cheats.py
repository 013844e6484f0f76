"""Ways of getting ahead that must not work."""

import pytest
from django.urls import reverse

from characters.models import Character, Grant
from characters.operations import creation, grants, lessons, levels, parties, sheets
from characters.teachers import Teacher
from maneuvers.rules.dice import Cup
from maneuvers.rules.lessons import Learner
from maneuvers.rules.refusals import Refusal
from tests import stage
from tests.tabs import Tab

HERMIT = Teacher("a hermit", Learner(cog_modifier=1, martial_levels=3))


def study(student, face, referee=None):
    lessons.ask_for_course(stage.fresh(student), student.owner, "clashing", HERMIT)
    student = stage.approve_all(student, referee) if referee else stage.fresh(student)
    day = student.party.game_day
    return lessons.take_lesson(student, student.owner, "clashing", day=day, cup=Cup([face]))


def queued(campaign):
    return [
        f"{line.text}. {line.context}"
        for item in stage.queue(campaign.party)
        for line in item.lines
    ]


def test_typing_a_better_score_or_level_waits_for_the_referee(campaign, maud, signed_in):
    stage.pick(maud, "trip")
    stage.pick(maud, "trip", level=9)
    maud = stage.enlist(campaign, maud)
    client = signed_in(maud.owner)
    form = client.get(reverse("edit", args=[maud.pk])).context["form"]
    shown = {name: value for name, value in form.initial.items() if value is not None}
    seen = {f"initial-{name}": value for name, value in shown.items()}

    client.post(reverse("edit", args=[maud.pk]), {**shown, **seen, "str": 18, "level": 9})

    assert stage.fresh(maud).class_and_level == "Fighter 6"
    assert queued(campaign)[0].startswith("Level 6 to 9; STR 16 to 18; Maximum hit points 48 to ")
    client.post(reverse("play", args=[maud.pk]), {"offer": "trip", "faces": "10"})
    [roll] = maud.rolls.all()
    assert str(roll.record.outcome.sums[0]) == "10 + 2 STR − 1 HD = 11, against 15 (Proficient)"


def test_what_changed_outside_waits_for_the_referee_on_rejoining(campaign, maud):
    maud = stage.enlist(campaign, maud)
    parties.leave(maud, maud.owner)
    stage.pick(maud, "stun")
    gift = Grant(kind="martial", maneuver="bull-rush", reason="a dream")
    grants.give(stage.fresh(maud), maud.owner, gift)
    study(maud, face=20)
    assert len(stage.career(maud).martial) == 2

    maud = stage.enlist(campaign, maud, approved=False)

    assert not maud.admitted
    assert (stage.ranks(maud), stage.career(maud).martial) == ({}, [])
    assert len(queued(campaign)) == 3


def test_the_referee_is_told_of_a_lesson_failed_here_and_passed_outside(campaign, maud, referee):
    maud = stage.enlist(campaign, maud)
    study(maud, face=1, referee=referee)
    parties.leave(maud, maud.owner)
    study(maud, face=20)

    stage.enlist(campaign, maud, approved=False)

    assert "Failed here on day 1, then learned outside" in queued(campaign)[0]


def test_the_referee_is_told_of_it_too_when_it_comes_back_as_a_grant(campaign, maud, referee):
    maud = stage.enlist(campaign, maud)
    study(maud, face=1, referee=referee)
    parties.leave(maud, maud.owner)
    grants.give(stage.fresh(maud), maud.owner, Grant(kind="martial", maneuver="clashing"))

    stage.enlist(campaign, maud, approved=False)

    assert queued(campaign) == ["Grant of Clashing. Failed a lesson in it here on day 1."]


def test_leaving_and_rejoining_gives_no_second_try_that_day(campaign, maud, referee):
    maud = stage.enlist(campaign, maud)
    failed = study(maud, face=1, referee=referee)
    parties.leave(maud, maud.owner)
    maud = stage.enlist(campaign, maud)

    assert study(maud, face=20, referee=referee) == failed
    assert stage.career(maud).martial == []
    with pytest.raises(Refusal, match="next game day"):
        lessons.take_lesson(maud, maud.owner, "clashing", day=2, cup=Cup([20]))


def test_a_level_lost_and_regained_brings_the_same_hit_points(player):
    wat = stage.character(player, max_hp=6)
    levels.change_level(wat, player, to=2, cup=Cup([2]))
    levels.change_level(wat, player, to=1, cup=Cup([1]))
    assert stage.fresh(wat).max_hp == 6

    second_chance = Cup([8])
    levels.change_level(wat, player, to=2, cup=second_chance)

    assert stage.fresh(wat).max_hp == 6 + 2
    assert second_chance.thrown == []


def test_so_does_one_that_is_lost_by_typing_it(maud, player):
    for _ in range(2):
        sheets.revise(maud, player, {"level": 5})
        assert stage.fresh(maud).max_hp < 48
        levels.change_level(maud, player, to=6, cup=Cup([8]))
        assert stage.fresh(maud).max_hp == 48


def test_a_link_says_whether_the_roll_was_made_in_a_campaign(campaign, maud, player):
    maud = stage.enlist(campaign, maud)
    twin = creation.copy(maud, player)
    for character, where in ((maud, "In The Weeping Fen"), (twin, "Outside any campaign")):
        Tab(player).open("play", character).press("Roll")
        assert where in Tab().go(character.rolls.get().get_absolute_url()).text


def test_taking_back_a_new_level_does_not_roll_its_hit_die_again(campaign, maud, referee):
    maud = stage.enlist(campaign, maud)
    levels.change_level(maud, maud.owner, to=7, cup=Cup([1]))
    maud.proposals.all().delete()
    levels.change_level(maud, maud.owner, to=7, cup=Cup([8]))
    assert stage.approve_all(maud, referee).max_hp == 48 + 1


def test_a_throwaway_character_does_not_hide_the_sets_rolled(campaign, player, signed_in):
    stage.members.join(campaign, player)
    client, page = signed_in(player), reverse("recruit", args=[campaign.pk])
    entries = {"class_slug": "fighter", "level": 1}
    client.post(page, {"roll": 1, **entries})
    client.post(page, {"name": "Dud", **entries})
    Character.objects.update(archived=True)

    client.post(page, {"name": "Keeper", **entries})

    [item] = stage.queue(campaign.party)
    assert item.provenance == "rolled, first set (this player has rolled 3 here in all)"


def test_a_class_and_con_that_are_only_asked_for_settle_no_hit_points(campaign, player):
    mage = stage.enlist(campaign, stage.character(player, "Wren", "magic-user", con=9))
    sheets.revise(mage, player, {"class_slug": "fighter", "con": 18, "level": 8})
    levels_worth = stage.fresh(mage).hp_by_level.values()
    assert (len(levels_worth), max(levels_worth) <= 4) == (7, True)
    levels.change_level(mage, player, to=9, cup=Cup([4]))
    assert stage.fresh(mage).hp_by_level["9"] == 4


def test_nor_does_giving_up_a_level_that_was_only_asked_for(campaign, maud, player):
    maud = stage.enlist(campaign, maud)
    sheets.revise(maud, player, {"level": 7, "max_hp": 99})
    sheets.revise(maud, player, {"level": 6, "max_hp": 48})
    levels.change_level(maud, player, to=7, cup=Cup([1]))
    assert stage.career(maud).asked_for.max_hp == 48 + 1


def test_levels_drained_by_typing_their_hit_points_come_back_with_just_those(maud, player):
    sheets.revise(maud, player, {"level": 4, "max_hp": 37})
    for level in (5, 6):
        levels.change_level(maud, player, to=level, cup=Cup([8]))
    assert stage.fresh(maud).max_hp == 48
