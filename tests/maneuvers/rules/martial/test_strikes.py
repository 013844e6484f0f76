import pytest

from maneuvers.rules.dice import Cup
from maneuvers.rules.martial.strikes import one_share
from maneuvers.rules.outcomes import Effect
from maneuvers.rules.refusals import Refusal
from tests.maneuvers.rules.combat.playing import forecast, play
from tests.maneuvers.rules.martial.bouts import begun, bout, ended, follow


@pytest.mark.parametrize(("defense", "facts"), [(15, {"damage": 4}), (16, {})])
def test_a_reckless_attack_has_advantage_and_exposes_you_hit_or_miss(defense, facts):
    outcome = play("reckless-attack", bout("opposed"), 2, 15, 4, defense)
    assert (outcome.facts, begun(outcome)) == (facts, [("exposed", "actor")])
    reply = follow(outcome, "foe", bout("opposed"), 10, 1, 10, 6)
    assert (reply.facts, ended(reply)) == ({"damage_taken": 6}, ["exposed"])


def test_a_shield_bash_deals_1d6_whatever_the_weapon_and_stuns():
    outcome = play("shield-bash", bout(actor_damage="1d8+3", target_ar=1), 15, 6, 2, 2)
    assert outcome.facts == {"damage": 5, "rounds": 10}
    assert outcome.effects == (Effect("stunned", rounds=10),)
    assert play("shield-bash", bout(), 2, 2, 15, 6).effects == ()


def test_a_stunned_foe_ends_the_stun_with_a_save():
    situation = bout(target_hd="4")
    stunned = play("shield-bash", situation, 15, 6, 2, 2)
    still = follow(stunned, "recover", situation, 9)
    assert still.effects == (Effect("stunned", rounds=9),)
    over = follow(still, "recover", situation, 10)
    assert (over.success, ended(over), over.steps) == (True, ["stunned"], ())


def test_a_stun_lasts_ten_rounds_at_most():
    outcome = play("shield-bash", bout(), 15, 6, 2, 2)
    for _ in range(10):
        outcome = follow(outcome, "recover", bout(), 1)
    assert (ended(outcome), outcome.steps) == (["stunned"], ())


@pytest.mark.parametrize(
    ("style", "hit", "miss"),
    [
        ("with_damage", [9, 6, 14, 1], [9, 5, 14, 1]),
        ("opposed", [9, 9], [9, 10]),
        ("armor_class", [10], [9]),
    ],
)
def test_a_disarming_strike_takes_the_weapon_and_deals_no_damage(style, hit, miss):
    outcome = play("disarming-strike", bout(style), *hit)
    assert (outcome.facts, begun(outcome)) == ({}, [("disarmed", "target")])
    assert play("disarming-strike", bout(style), *miss).effects == ()


@pytest.mark.parametrize(
    ("style", "defense"), [("with_damage", [1, 1]), ("opposed", [1]), ("armor_class", [])]
)
def test_mountain_hammer_adds_the_foes_armor_in_every_style(style, defense):
    outcome = play("mountain-hammer", bout(style, target_ar=3), 15, 4, *defense)
    assert (outcome.facts, outcome.steps) == ({"damage": 7}, ())


def test_armor_does_not_help_mountain_hammer_to_hit_and_a_miss_needs_no_save():
    situation = bout(target_ar=3, natural_armor="untested")
    assert not play("mountain-hammer", situation, 10, 4, 10, 5).success


@pytest.mark.parametrize(("save", "damage"), [(13, 4), (12, 7)])
def test_natural_armor_saves_against_mountain_hammer_once_a_fight(save, damage):
    situation = bout("armor_class", target_ar=3, natural_armor="untested")
    first = play("mountain-hammer", situation, 15, 4, save)
    missed = follow(first, "again", situation, 2, 4)
    third = follow(missed, "again", situation, 15, 4)
    assert first.facts == third.facts == {"damage": damage}


def test_a_whirlwind_shares_its_best_damage_and_loses_a_winners_share():
    situation = bout(foes_in_reach=3, actor_damage="1d8")
    outcome = play("whirlwind-strike", situation, 10, 2, 8, 5, 12, 6, 13, 6, 1, 1)  # 18 to beat.
    assert outcome.summary == "You hit foes 1 and 3 for 2 damage each."
    assert outcome.facts == {"damage": 2, "foes_hit": 2, "left_over": 2}
    assert "1 share is lost" in outcome.detail
    assert "referee places the 2" in outcome.detail


def test_each_foe_in_a_whirlwind_has_its_armor_against_its_share():
    outcome = play(
        "whirlwind-strike", bout("opposed", foes_in_reach=2, target_ar=1), 10, 6, 1, 11, 3
    )
    assert outcome.summary == "You hit foe 2 for 2 damage."
    assert outcome.facts["left_over"] == 0


def test_against_ac_a_whirlwind_hits_every_foe_or_none():
    situation = bout("armor_class", foes_in_reach=2)
    assert (
        play("whirlwind-strike", situation, 10, 6, 1).summary
        == "You hit every foe for 3 damage each."
    )
    assert play("whirlwind-strike", situation, 9, 6, 1).summary == "You miss every foe."


def test_a_whirlwind_at_one_foe_is_a_plain_attack():
    assert play("whirlwind-strike", bout(), 10, 5, 1, 1).facts == {"damage": 5}


@pytest.mark.parametrize(("face", "facts"), [(10, {"damage": 9}), (9, {})])
def test_a_thrown_weapon_is_gone_hit_or_miss(face, facts):
    outcome = play("throw-weapon", bout("armor_class", actor_damage="1d8+1"), face, 8)
    assert (outcome.facts, begun(outcome)) == (facts, [("disarmed", "actor")])


def test_a_winning_leap_rolls_the_dice_again_without_modifiers():
    situation = bout(actor_damage="1d6+2", target_ar=1)
    assert play("leaping-strike", situation, 10, 3, 10, 4, 6).facts == {"damage": 10}


def test_a_tied_leap_is_a_plain_hit():
    assert play("leaping-strike", bout(), 10, 3, 10, 3).facts == {"damage": 3}


def test_a_losing_leap_costs_the_difference_whatever_your_armor():
    outcome = play("leaping-strike", bout(target_polearm=True, actor_ar=2), 5, 1, 2, 12, 3)
    assert (outcome.success, outcome.facts) == (False, {"damage_taken": 9})


def test_a_shield_defends_against_a_leap_with_advantage_but_does_no_harm():
    situation = bout(target_shield=True)
    outcome = play("leaping-strike", situation, 5, 1, 2, 12, 3)
    assert (outcome.success, outcome.facts) == (False, {})
    assert "A miss costs you nothing" in forecast("leaping-strike", situation).note


@pytest.mark.parametrize(
    ("ac", "face", "facts"), [(15, 11, {"damage_taken": 4}), (25, 20, {"damage": 3}), (0, 1, {})]
)
def test_against_ac_a_leap_compares_its_total_with_the_ac(ac, face, facts):
    assert play("leaping-strike", bout("armor_class", target_ac=ac), face, 3).facts == facts


def test_the_risk_of_a_leap_is_shown_before_the_roll():
    note = forecast("leaping-strike", bout("armor_class")).note  # Faces 1 to 9 cost 9 to 1.
    assert "Risk: 45% that you take damage, about 5 and at worst 9" in note


def test_a_whirlwind_reaches_four_foes_at_most():
    with pytest.raises(Refusal, match="from 1 to 4"):
        bout(foes_in_reach=5)


def test_a_whirlwind_that_hits_every_foe_loses_no_share():
    outcome = play("whirlwind-strike", bout("armor_class", foes_in_reach=2), 10, 6, 1)
    assert outcome.detail == "Your best damage roll, 6, is shared among 2."


@pytest.mark.parametrize(
    ("faces", "facts", "left"),
    [([10, 5, 1], {"damage": 2}, True), ([10, 4, 1], {"damage": 2}, False), ([9, 5, 1], {}, False)],
)
def test_one_foe_of_a_whirlwind_takes_its_share_and_not_the_remainder(faces, facts, left):
    outcome = one_share(bout("armor_class", foes_in_reach=2), Cup(faces))
    assert (outcome.facts, "left over" in outcome.detail) == (facts, left)


def test_a_leap_with_no_dice_to_roll_again_deals_its_plain_damage():
    assert play("leaping-strike", bout("armor_class", actor_damage="3"), 11).facts == {"damage": 3}


def test_the_table_is_told_how_natural_armor_saved():
    situation = bout("armor_class", target_ar=3, natural_armor="untested")
    assert "It passed its save" in play("mountain-hammer", situation, 15, 4, 13).detail
