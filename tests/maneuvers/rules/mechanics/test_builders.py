import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from maneuvers.rules.catalog import PROCEDURES
from maneuvers.rules.creatures import Creature
from maneuvers.rules.dice import Cup
from maneuvers.rules.outcomes import Outcome
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.situations import Situation
from maneuvers.rules.standard import STANDARD
from tests.maneuvers.rules.combat.playing import forecast, play
from tests.maneuvers.rules.martial.bouts import bout, every_style

MARTIAL = [maneuver.slug for maneuver in STANDARD.family("martial")]
OPENERS = [*MARTIAL, "attack", "save", "contest", "dice"]
STORED = TypeAdapter(tuple[Creature, Creature, Outcome])
DICE = ["1d6", "1d8+3", "2d4-5", "3", "0", "1d4-1d6", "d%"]


def test_there_are_twenty_and_every_maneuver_has_an_icon_of_its_own():
    assert len(MARTIAL) == 20
    icons = [maneuver.icon for maneuver in STANDARD.maneuvers.values()]
    assert len(set(icons)) == len(icons)


@every_style
@pytest.mark.parametrize("slug", MARTIAL)
def test_a_maneuver_has_odds_or_else_its_first_step_has(slug, style):
    if forecast(slug, bout(style)).chance is None:
        slug = play(slug, bout(style)).steps[0].procedure
    assert 0 < forecast(slug, bout(style)).chance < 1


@pytest.mark.parametrize(
    ("slug", "options"),
    [
        ("bull-rush", ["defend", "save"]),
        ("impalement", ["defend", "save"]),
        ("crushing-blow", ["contest", "save"]),
    ],
)
def test_the_foes_choice_is_asked_in_the_rules_order(slug, options):
    [question] = [q for q in PROCEDURES[slug].asks if q.key.startswith("choice")]
    assert list(question.options) == options


def test_a_question_means_the_same_wherever_it_is_asked():
    first = {}
    for procedure in PROCEDURES.values():
        for question in procedure.asks:
            meaning = replace(question, rare=False, read=None)
            assert first.setdefault(question.key, meaning) == meaning


def any_answer(question, chance):
    if question.options:
        return chance.choice(list(question.options))
    if question.bounds:
        return chance.randint(*question.bounds)
    if question.kind == "flag":
        return chance.random() < 0.8
    return chance.choice(["1/2", "3+1", "20"] if question.kind == "hit_dice" else DICE)


def any_rulebook(chance):
    rulings = STANDARD.rulings.items()
    return STANDARD.ruled({key: chance.choice(ruling.readings).key for key, ruling in rulings})


def any_answers(questions, chance):
    answers = {q.key: any_answer(q, chance) for q in questions if chance.random() < 0.5}
    return {key: answer for key, answer in answers.items() if key != "hit_total"} | (
        {"hit_total": chance.randint(0, 30)} if "hit_damage" in answers else {}
    )


@pytest.mark.parametrize("key", OPENERS)
@settings(max_examples=15)
@given(seed=st.integers(0, 2**32))
def test_any_fight_can_be_stored_and_played_on_through_its_steps(key, seed):
    chance = random.Random(seed)
    rulebook = any_rulebook(chance)
    actor, target = (
        Creature(conditions=tuple(chance.sample(list(rulebook.conditions), 2))) for _ in range(2)
    )
    situation, settled = Situation(rulebook, actor, target), {}
    for _ in range(6):
        procedure = PROCEDURES[key]
        questions = procedure.questions(rulebook)
        situation = situation.told(questions, any_answers(questions, chance))
        situation = replace(situation, answers={**situation.answers, **settled})
        try:
            odds, outcome = procedure.roll(situation, Cup(chance=chance))
        except Refusal as refusal:
            if not refusal.message.startswith("This needs"):
                raise
            return
        assert odds.chance is None or 0 <= odds.chance <= 1
        assert not (odds.chance == 0 and outcome.success)
        assert outcome.summary.endswith(".")
        assert all(str(each) for each in outcome.sums)
        assert all(amount >= 0 for fact, amount in outcome.facts.items() if fact != "total")
        assert all(e.condition in rulebook.conditions for e in (*outcome.effects, *outcome.ended))
        stored = (situation.actor, situation.target, outcome)
        assert STORED.validate_json(STORED.dump_json(stored)) == stored
        if not outcome.steps:
            return
        step = chance.choice(outcome.steps)
        key, settled = step.procedure, step.answers


@pytest.mark.parametrize("key", [key for key in PROCEDURES if key.partition(".")[0] in OPENERS])
@every_style
def test_a_question_that_the_attack_style_leaves_out_makes_no_difference(key, style):
    procedure, situation, chance = PROCEDURES[key], bout(style), random.Random(key)
    either_way = (replace(situation.rulebook, ascending_ac=up) for up in (True, False))
    asked = [question for rulebook in either_way for question in procedure.questions(rulebook)]
    hidden = [q for q in procedure.asks if q not in asked]
    meddled = situation.told(hidden, {q.key: any_answer(q, chance) for q in hidden})
    for seed in range(5):
        plain, other = (
            procedure.roll(s, Cup(chance=random.Random(seed))) for s in (situation, meddled)
        )
        assert plain == other
