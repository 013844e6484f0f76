"""Absent players, loans, retainers, first nights, new levels and deaths."""

import pytest
from django.urls import reverse

from campaign.members import operations as members
from characters.models import Character, Grant
from characters.operations import grants, lessons, levels, parties, sheets, status
from characters.teachers import teachers_for
from maneuvers.rules.dice import Cup
from maneuvers.rules.refusals import Refusal
from tests import stage

FIGHTER = {"name": "Wat", "class_slug": "fighter", "level": 1}


def at(route, thing):
    return reverse(route, args=[thing.pk])


def tasks(client):
    return [task.text for task in client.get("/").context["tasks"]]


@pytest.fixture
def maud(maud, campaign):
    return stage.enlist(campaign, maud)


@pytest.fixture
def pat(maud, signed_in):
    return signed_in(maud.owner)


@pytest.fixture
def robin(referee, signed_in):
    return signed_in(referee)


def test_a_referee_keeps_a_character_under_just_a_players_name(campaign, robin):
    robin.post(at("recruit", campaign), {**FIGHTER, "player_name": "Kim"})
    wat = Character.objects.get()
    assert (wat.owner, wat.player, wat.admitted) == (None, "Kim", True)
    assert "Played by Kim" in robin.get(at("campaign", campaign)).text


def test_a_claim_link_hands_the_character_over_once(campaign, robin, signed_in):
    dunstan = stage.kept(campaign)
    link = robin.post(at("claim-link", dunstan), follow=True).context["link"]
    kim, latecomer = stage.person("Kim"), stage.person("Lee")

    signed_in(kim).post(link)

    assert signed_in(latecomer).post(link).status_code == 404
    assert (stage.fresh(dunstan).owner, stage.fresh(dunstan).admitted) == (kim, True)
    assert [str(member) for member in campaign.members.all()] == ["Robin", "Kim"]


def test_a_revoked_claim_link_is_dead_and_a_visitor_must_sign_up(campaign, robin, client):
    dunstan = stage.kept(campaign)
    link = robin.post(at("claim-link", dunstan), follow=True).context["link"]
    assert "Sign up first" in client.post(link).text
    robin.post(at("claim-link", dunstan), {"revoke": 1})
    assert client.get(link).status_code == 404
    assert stage.fresh(dunstan).owner is None


def test_nobody_can_claim_a_character_that_has_a_player(maud, referee):
    with pytest.raises(Refusal, match="not being kept"):
        status.offer_claim(maud, referee, offered=True)


def test_a_borrower_plays_the_character_until_it_is_taken_back(campaign, maud, robin, signed_in):
    finch = stage.person("Finch")
    members.join(campaign, finch)
    borrower = signed_in(finch)
    robin.post(at("loan", maud), {"member": campaign.members.get(user=finch).pk})

    borrower.post(at("play", maud), {"offer": "trip"})
    assert maud.rolls.get().user == finch
    assert borrower.post(at("archive", maud)).status_code == 403
    borrower.post(at("take-out", maud))
    assert stage.fresh(maud).party == campaign.party

    robin.post(at("loan", maud))
    assert borrower.get(at("play", maud)).status_code == 403


@pytest.mark.parametrize("leaver", ["borrower", "character"])
def test_a_loan_ends_when_either_side_leaves(campaign, maud, referee, signed_in, leaver):
    finch = stage.person("Finch")
    members.join(campaign, finch)
    status.lend(maud, referee, finch)
    if leaver == "borrower":
        members.remove(campaign.members.get(user=finch), referee)
    else:
        parties.leave(maud, maud.owner)
    assert signed_in(finch).get(at("sheet", maud)).status_code == 404


def test_a_retainer_is_listed_under_its_employer_and_played_by_its_player(campaign, maud, pat):
    stage.kept(campaign, "Zed")
    aldo = stage.kept(campaign, "Aldo", "", employer=maud)
    listed = pat.get(at("campaign", campaign)).context["careers"]
    assert [career.character.name for career in listed] == ["Maud of the Fen", "Aldo", "Zed"]
    assert pat.get(at("play", maud)).context["switchable"] == [maud, aldo]
    assert pat.get(at("play", aldo)).status_code == 200


def test_a_promoted_retainer_goes_to_its_employers_player(campaign, maud, pat):
    aldo = stage.kept(campaign, "Aldo", "", employer=maud)
    pat.post(at("service", aldo))
    assert (stage.fresh(aldo).serves, stage.fresh(aldo).owner) == (None, maud.owner)


def test_an_employer_who_leaves_loses_the_retainer_who_stays(campaign, maud, pat):
    aldo = stage.kept(campaign, "Aldo", "", employer=maud)
    parties.leave(maud, maud.owner)
    assert stage.fresh(aldo).serves is None
    assert pat.get(at("play", aldo)).status_code == 403
    assert aldo not in pat.get(reverse("characters")).context["characters"]


def test_lone_characters_of_one_player_can_serve_each_other_but_not_in_a_chain(player):
    lord, squire, page = (stage.character(player, name) for name in ("Lord", "Squire", "Page"))
    status.hire(squire, player, lord.pk)
    assert stage.fresh(squire).serves == lord
    for retainer, employer in ((page, squire), (lord, page), (page, page)):
        with pytest.raises(Refusal):
            status.hire(retainer, player, employer.pk)


def test_a_player_cannot_enter_a_strangers_service(campaign, maud):
    with pytest.raises(Refusal, match="cannot serve"):
        status.hire(maud, maud.owner, stage.kept(campaign).pk)


@pytest.mark.parametrize(
    ("taken", "said"), [(3, "rolled, fourth set"), (1, "rolled, second set of 4"), (None, "typed")]
)
def test_the_queue_says_how_the_scores_were_come_by(campaign, pat, taken, said):
    for _ in range(4):
        pat.post(at("recruit", campaign), {**FIGHTER, "roll": 1})
    sets = list(campaign.party.score_sets.all())
    scores = dict.fromkeys(stage.MAUDS_SCORES, 18) if taken is None else sets[taken].scores

    pat.post(at("recruit", campaign), {**FIGHTER, **scores})

    [item] = stage.queue(campaign.party)
    assert (len(sets), item.provenance) == (4, said)


def test_scores_are_not_half_typed_and_half_rolled_in_a_campaign(campaign, pat):
    response = pat.post(at("recruit", campaign), {**FIGHTER, "str": 18})
    assert "Type a whole number from 3 to 18" in response.text
    assert not campaign.party.score_sets.exists()


def test_enough_xp_flags_a_character_until_the_level_is_asked_for(maud, referee, pat):
    sheets.revise(maud, referee, {"xp": 63_999})
    assert tasks(pat) == []
    sheets.revise(maud, referee, {"xp": 64_000})
    assert tasks(pat) == ["Maud of the Fen has the XP for level 7"]
    levels.change_level(maud, maud.owner, to=7, cup=Cup())
    assert tasks(pat) == ["Maud of the Fen has 1 new slot to fill"]


def test_a_level_and_its_planned_pick_are_one_item_approved_from_any_page(
    campaign, maud, pat, robin
):
    stage.pick(maud, "trip", level=7, kind="skill")
    assert "<b>Trip</b>, as planned" in pat.get(at("level", maud)).text
    pat.post(at("level", maud), {"to": 7, "faces": "5"})

    page = robin.get(at("npcs", campaign))
    assert page.context["awaiting"].total == 1
    assert "Level 6 to 7; Maximum hit points 48 to 53; Trip in a level 7 skill slot" in page.text
    ids = " ".join(str(proposal.pk) for proposal in maud.proposals.all().order_by("-pk"))
    assert f'value="{ids} "' in page.text
    back = robin.post(at("approve", campaign), {"proposals": ids, "next": at("npcs", campaign)})

    assert back.url == at("npcs", campaign)
    assert (stage.fresh(maud).max_hp, stage.ranks(maud)) == (53, {"trip": "proficient"})


@pytest.mark.parametrize("fate", ["dead", "retired"])
def test_the_dead_and_the_retired_leave_the_table_and_can_come_back(
    campaign, maud, robin, referee, fate
):
    grants.give(maud, referee, Grant(kind="martial", maneuver="clashing"))
    stage.pick(maud, "trip")
    student = stage.kept(campaign)

    def at_the_table():
        printing = robin.get(at("campaign-print", campaign)).text
        teachers = teachers_for(student, with_secrets=True)
        return [bool(stage.queue(campaign.party)), bool(teachers), "Maud of the Fen" in printing]

    robin.post(at("fate", maud), {"fate": fate})
    assert at_the_table() == [False] * 3
    assert "Made as Fighter 6" in robin.get(at("history", maud)).text
    robin.post(at("fate", maud), {"fate": "alive"})
    assert at_the_table() == [True] * 3


def test_a_dead_teacher_gives_no_more_lessons(campaign, maud, referee):
    grants.give(maud, referee, Grant(kind="martial", maneuver="clashing"))
    student = stage.kept(campaign)
    [teacher] = teachers_for(student, with_secrets=False)
    lessons.ask_for_course(student, referee, "clashing", teacher)
    status.set_fate(maud, referee, "dead")
    with pytest.raises(Refusal, match="can no longer teach"):
        lessons.take_lesson(student, referee, "clashing", day=1, cup=Cup())


def test_only_the_referee_raises_the_dead(maud, pat):
    pat.post(at("fate", maud), {"fate": "dead"})
    for fate in ("alive", "retired"):
        assert "Only the referee" in pat.post(at("fate", maud), {"fate": fate}, follow=True).text
    assert stage.fresh(maud).fate == "dead"


def test_home_counts_each_queue_that_awaits_a_referee(campaign, maud, referee, robin):
    stage.pick(maud, "trip")
    stage.pick(maud, "stun", ordinal=2)
    stage.enlist(stage.campaign(referee, "Elsewhere"), stage.character(maud.owner), approved=False)
    home = robin.get("/").text
    assert "2 to approve in The Weeping Fen" in home
    assert "1 to approve in Elsewhere" in home


def test_a_student_is_told_when_the_teacher_leaves(campaign, maud, referee):
    grants.give(maud, referee, Grant(kind="martial", maneuver="clashing"))
    student = stage.kept(campaign)
    [teacher] = teachers_for(student, with_secrets=False)
    lessons.ask_for_course(student, referee, "clashing", teacher)
    parties.leave(maud, maud.owner)
    assert not student.courses.exists()
    assert student.events.first().text.startswith("Ended, as Maud of the Fen has left: Lessons in")


def test_a_class_with_no_hit_die_must_be_given_its_hit_points(campaign, pat):
    sage = {**FIGHTER, **stage.MAUDS_SCORES, "class_slug": "sage"}
    for page in (at("recruit", campaign), reverse("new-character")):
        assert "no hit die to roll" in pat.post(page, sage).text
        assert pat.post(page, {**sage, "max_hp": 4}).status_code == 302
