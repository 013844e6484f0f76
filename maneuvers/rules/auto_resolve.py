"""A maneuver settled in one go, for a caller who cannot be asked anything along the way."""

from dataclasses import replace

from maneuvers.rules import catalog
from maneuvers.rules.dice import Cup
from maneuvers.rules.outcomes import Forecast, Outcome, Step
from maneuvers.rules.questions import choice
from maneuvers.rules.situations import Situation

# Choices that the foe makes after the dice, each between the steps of the same names.
_LATE_CHOICES = {"force-back": choice("choice", "", {"retreat": "", "stand": ""})}


def settle(
    situation: Situation, slug: str, cup: Cup, foes_choice: str | None = None
) -> tuple[Forecast, Outcome]:
    """The forecast of the first deciding roll, and how things end.

    Unless told, the foe takes the first choice that the rule lists. A stance decides nothing by
    itself, so it is followed to the attack that it meets.
    """
    procedure = catalog.procedure(situation.rulebook, situation.rulebook.maneuver(slug).slug)
    if foes_choice:
        choices = [question for question in procedure.asks if question.key.startswith("choice")]
        situation = situation.told(choices, {question.key: foes_choice for question in choices})
    late = _LATE_CHOICES.get(slug)
    chosen = late and f"{slug}.{late.read(foes_choice or late.default)}"

    forecast, outcome = procedure.roll(situation, cup)
    if forecast.chance is None and outcome.steps:
        return _follow(outcome.steps[0], situation, cup)
    for step in outcome.steps:
        if step.procedure == chosen:
            _, ending = _follow(step, situation, cup)
            sums = outcome.sums + ending.sums
            return forecast, replace(
                ending, needed=outcome.needed, margin=outcome.margin, sums=sums
            )
    return forecast, outcome


def _follow(step: Step, situation: Situation, cup: Cup) -> tuple[Forecast, Outcome]:
    procedure = catalog.procedure(situation.rulebook, step.procedure)
    told = situation.told(procedure.asks, step.answers)
    return procedure.roll(replace(told, answers={**told.answers, **step.answers}), cup)
