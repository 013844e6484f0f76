import pytest

from maneuvers.rules.outcomes import Effect
from tests.maneuvers.rules.combat.playing import forecast, play
from tests.maneuvers.rules.martial.bouts import begun, bout, ended, every_style, follow, offered


def meet(slug, situation, *faces):
    return follow(play(slug, situation), "foe", situation, *faces)


@pytest.mark.parametrize("slug", ["bloody-aura", "wounded-feint", "spear-dance", "spoiling-attack"])
def test_a_stance_is_taken_without_a_roll_and_waits_for_an_attack(slug):
    outcome = play(slug, bout())
    assert forecast(slug, bout()).chance is None
    assert (outcome.success, begun(outcome), offered(outcome)) == (None, [(slug, "actor")], ["foe"])


def test_a_foe_that_fails_its_save_gives_up_before_a_bloody_aura():
    outcome = meet("bloody-aura", bout(), 12)
    assert (outcome.success, outcome.facts, offered(outcome)) == (False, {}, ["foe"])


@pytest.mark.parametrize("slug", ["bloody-aura", "spear-dance"])
@pytest.mark.parametrize(("attack", "facts"), [(10, {"damage_taken": 3}), (9, {})])
def test_a_foe_that_saves_goes_on_to_attack(slug, attack, facts):
    outcome = meet(slug, bout(), 13, 10, 3, attack, 3)
    assert (outcome.success, outcome.facts, offered(outcome)) == (True, facts, ["foe"])


@pytest.mark.parametrize("shooting", [False, True])
def test_a_spear_dance_foils_any_attack_but_floors_no_archer(shooting):
    outcome = meet("spear-dance", bout(target_shoots=shooting), 12)
    assert outcome.success is False
    assert begun(outcome) == ([] if shooting else [("knocked-down", "target")])


@every_style
@pytest.mark.parametrize(
    ("yours", "facts"), [(5, {"damage": 5}), (4, {"damage_taken": 4}), (1, {"damage_taken": 4})]
)
def test_only_the_higher_damage_is_dealt_in_a_feint_and_a_tie_is_the_foes(style, yours, facts):
    outcome = meet("wounded-feint", bout(style, actor_ar=1, target_ar=1), yours, 4)
    assert (outcome.facts, ended(outcome), outcome.steps) == (facts, ["wounded-feint"], ())


@pytest.mark.parametrize(("damage", "armor", "taken"), [(6, 0, 3), (6, 1, 2), (2, 0, 0)])
def test_an_attack_that_is_not_spoiled_deals_1d4_less(damage, armor, taken):
    outcome = meet("spoiling-attack", bout("opposed", actor_ar=armor), 10, 10, damage, 3)
    assert (outcome.success, outcome.facts, outcome.steps) == (True, {"damage_taken": taken}, ())


def spoiled():
    return meet("spoiling-attack", bout("armor_class"), 9, 6, 3)


def test_a_beaten_attack_misses_and_its_penalty_is_rolled_once():
    assert spoiled().effects == (Effect("spoiled", rounds=10, amount=3),)
    missed = follow(spoiled(), "again", bout("armor_class"), 12, 6)
    assert missed.summary == "The foe misses you."  # 12 − 3 falls short of AC 10.
    assert missed.effects == (Effect("spoiled", rounds=9, amount=3),)
    assert follow(missed, "again", bout("armor_class"), 13, 6).facts == {"damage_taken": 6}


def test_a_con_save_ends_the_penalty():
    hardy = bout(target_con=16)
    failed = follow(spoiled(), "recover", hardy, 10)
    passed = follow(failed, "recover", hardy, 11)
    assert (ended(passed), passed.steps) == (["spoiled"], ())


def test_the_penalty_wears_off_after_ten_rounds():
    outcome = spoiled()
    for _ in range(10):
        outcome = follow(outcome, "recover", bout(), 1)
    assert "worn off" in outcome.detail
    assert (ended(outcome), outcome.steps) == (["spoiled"], ())


@pytest.mark.parametrize(("attack", "facts"), [(9, {"rounds": 10}), (10, {"damage_taken": 3})])
def test_a_spoiling_attack_is_spent_on_one_attack_hit_or_miss(attack, facts):
    outcome = meet("spoiling-attack", bout("armor_class"), attack, 6, 3)
    assert (outcome.facts, ended(outcome)) == (facts, ["spoiling-attack"])


def test_the_foes_spoiled_aim_does_not_hinder_your_own_attack():
    assert forecast("attack", bout("armor_class", spoiled_by=3)).needs == "10+"


@pytest.mark.parametrize("attack", [9, 15])
def test_what_a_spoiling_attack_takes_off_the_aim_or_the_damage_is_a_d4(attack):
    assert meet("spoiling-attack", bout("armor_class"), attack, 6, 3).dice[-1].sides == 4
