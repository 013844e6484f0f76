"""A maneuver rolled to its end in one go, for a caller who cannot be asked along the way."""

from dataclasses import replace

from maneuvers.rules import catalog
from maneuvers.rules.dice import Cup
from maneuvers.rules.narration import Narrator
from maneuvers.rules.outcomes import Forecast, Outcome, Step
from maneuvers.rules.situations import Situation


def settle(
    situation: Situation, slug: str, cup: Cup, foes_choice: str | None = None
) -> tuple[Forecast, Outcome]:
    """The forecast of the first deciding roll and how things end, as told to the maneuver's user.

    Unless told, the foe takes the first choice that the rule lists. A stance decides nothing by
    itself, so it is followed to the attack that it meets.
    """
    procedure = catalog.procedure(situation.rulebook, situation.rulebook.maneuver(slug).slug)
    early, late = procedure.fight.foes_choice, procedure.fight.foes_step
    if early and foes_choice:
        situation = situation.told([early], {early.key: foes_choice})
    chosen = late and late.read(foes_choice or late.default)
    forecast, outcome = procedure.roll(situation, cup)
    if forecast.chance is None and outcome.steps:
        forecast, outcome = _follow(outcome.steps[0], situation, cup)
    elif step := next((each for each in outcome.steps if each.word == chosen), None):
        _, ending = _follow(step, situation, cup)
        sums = outcome.sums + ending.sums
        outcome = replace(ending, needed=outcome.needed, margin=outcome.margin, sums=sums)
    return Narrator().forecast(forecast), Narrator().outcome(outcome)


def _follow(step: Step, situation: Situation, cup: Cup) -> tuple[Forecast, Outcome]:
    procedure = catalog.procedure(situation.rulebook, step.procedure)
    told = situation.told(procedure.asks, step.answers)
    forecast, outcome = procedure.roll(replace(told, answers={**told.answers, **step.answers}), cup)
    if procedure.roller == "target" and forecast.chance is not None:  # The foe's loss is a win.
        return Forecast(1 - forecast.chance), replace(outcome, success=not outcome.success)
    return forecast, outcome
