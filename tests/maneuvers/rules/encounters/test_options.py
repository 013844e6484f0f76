"""What a combatant is asked, and what its conditions let it do."""

import pytest

from maneuvers.rules.dice import d
from maneuvers.rules.encounters import bearings, options, rounds
from maneuvers.rules.encounters.scenes import Scene
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.sheets import Weapon
from tests.maneuvers.rules.encounters.fighting import BRAN, EVERY_MARTIAL, MAUD, OGRE, Fight


@pytest.mark.parametrize(
    ("option", "keys"),
    [
        ("trip", []),
        ("disarm", ["dropped"]),
        ("attack", ["weapon", "actor_attack_edge", "target_defense_edge"]),
        (
            "bull-rush",
            ["weapon", "has_room", "actor_attack_edge", "target_defense_edge", "target_save_edge"],
        ),
    ],
)
def test_a_fight_asks_only_what_it_cannot_know_and_never_the_foes_choice(option, keys):
    fight = Fight(maud={"martial": EVERY_MARTIAL})
    attempt = options.option_of(fight.state, fight.rulebook, MAUD, option).attempt(MAUD, [OGRE], {})
    assert [q.key for q in options.open_questions(fight.state, fight.rulebook, attempt)] == keys


def test_the_spoiled_recover_by_their_own_con_save_and_keep_their_penalty_until_then():
    fight = Fight(ogre={"abilities": {"con": 16}})
    fight.give(OGRE, "spoiled", by=MAUD, rounds=4, amount=3)
    assert "−3 to hit for 3 more rounds" in fight.act(OGRE, "recover", faces=[10]).detail
    fight.act(OGRE, "recover", faces=[11])
    assert not fight.conditions(OGRE)


def with_a_spear_and_a_dagger(held_at):
    fight = Fight(maud={"martial": EVERY_MARTIAL, "abilities": {"str": 18}})
    weapons = (Weapon("Spear", d(8), polearm=True), Weapon("Dagger", d(4)))
    fight.do(Scene.change, MAUD, weapons=weapons)
    fight.give(MAUD, held_at, by=OGRE)
    return fight


@pytest.mark.parametrize("stage", ["clinch", "immobilized"])
def test_from_a_clinch_on_there_is_room_for_a_dagger_but_not_for_a_spear(stage):
    fight = with_a_spear_and_a_dagger(stage)
    for option in ("attack", "reckless-attack", "spear-dance"):
        with pytest.raises(Refusal, match="larger than a dagger"):
            fight.act(MAUD, option, OGRE)
    assert bearings.equipment_of(fight[MAUD])["weapon"] == "1"
    assert bearings.in_hand(fight[MAUD], "0") is None  # So no reaction uses it either.
    assert fight.act(MAUD, "attack", OGRE, [20, 3], answers={"weapon": "1"}).success


def test_one_who_is_merely_held_can_use_a_spear():
    assert with_a_spear_and_a_dagger("held").act(MAUD, "attack", OGRE, [20, 8]).success


@pytest.mark.parametrize("dropped", ["shield", "weapon"])
def test_nothing_is_knocked_from_a_hand_twice(dropped):
    fight = Fight(ogre={"shield": True})
    fight.act(MAUD, "disarm", OGRE, [20], answers={"dropped": dropped})
    with pytest.raises(Refusal, match=f"Ogre has no {dropped}"):
        fight.act(BRAN, "disarm", OGRE, [20], answers={"dropped": dropped})


def test_a_disarming_strike_needs_a_weapon_to_knock_away():
    fight = Fight(maud={"martial": EVERY_MARTIAL})
    fight.give(OGRE, "disarmed")
    with pytest.raises(Refusal, match="Ogre has no weapon"):
        fight.act(MAUD, "disarming-strike", OGRE)


def test_a_declaration_is_not_wasted_on_a_shield_that_is_not_there():
    with pytest.raises(Refusal, match="Ogre has no shield"):
        Fight(declarations=True).do(rounds.declare, MAUD, "disarm", [OGRE], {"dropped": "shield"})


def test_a_second_disarm_takes_the_weapon_that_was_drawn_next():
    fight = with_a_spear_and_a_dagger("held")
    fight.act(OGRE, "disarm", MAUD, [20])
    assert bearings.equipment_of(fight[MAUD])["weapon"] == "1"
    fight.act(OGRE, "disarm", MAUD, [20])
    assert bearings.equipment_of(fight[MAUD])["weapon"] == "unarmed"
