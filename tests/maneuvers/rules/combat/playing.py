"""Setting up a fight, and playing it out with given dice or with every face."""

from dataclasses import replace
from fractions import Fraction
from math import prod

from maneuvers.rules.catalog import PROCEDURES
from maneuvers.rules.creatures import Creature
from maneuvers.rules.dice import Cup
from maneuvers.rules.hit_dice import HitDice
from maneuvers.rules.narration import Narrator
from maneuvers.rules.ranks import Rank
from maneuvers.rules.sentences import fill
from maneuvers.rules.situations import Situation
from maneuvers.rules.standard import STANDARD


class AnotherDie(Exception):
    pass


class NoChance:
    """In place of chance, so that a test must give every die that is thrown."""

    def randint(self, low, sides):
        raise AnotherDie(sides)


def foe(hd="1", **traits):
    return Creature(hd=HitDice.parse(hd), **traits)


def hero(level=1, *, traits=None, **scores):
    return Creature(level=level, abilities={"str": 10, **scores}, **(traits or {}))


def fight(rank=Rank.SKILLED, actor=None, target=None, rulings=None, **answers):
    ranks = {maneuver.slug: rank for maneuver in STANDARD.family("combat")}
    rulebook = STANDARD.ruled(rulings or {})
    return Situation(rulebook, actor or hero(), target or foe(), ranks, answers)


def forecast(key, situation):
    return Narrator().forecast(PROCEDURES[key].forecast(situation))


def play(key, situation, *faces):
    """The outcome with exactly these faces: one too few or too many fails the test."""
    _, outcome = PROCEDURES[key].roll(situation, Cup(faces, NoChance()))
    assert tuple(throw.face for throw in outcome.dice) == faces
    steps = tuple(replace(step, label=fill(step.label)) for step in outcome.steps)
    return replace(Narrator().outcome(outcome), steps=steps)


def take(outcome, label, situation, *faces):
    [step] = [step for step in outcome.steps if step.label == label]
    answers = {**situation.answers, **step.answers}
    return play(step.procedure, replace(situation, answers=answers), *faces)


def arithmetic(outcome):
    return [str(line) for line in outcome.sums]


def sides(outcome):
    return [throw.sides for throw in outcome.dice]


def chance_over_every_face(key, situation, faces=(), dice=()):
    try:
        outcome = play(key, situation, *faces)
    except AnotherDie as wanted:
        [die] = wanted.args
        return sum(
            chance_over_every_face(key, situation, (*faces, face), (*dice, die))
            for face in range(1, die + 1)
        )
    return Fraction(outcome.success, prod(dice))
