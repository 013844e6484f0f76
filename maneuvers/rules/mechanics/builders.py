"""Builders that make a procedure from its needs, its deciding roll and its effect."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from maneuvers.rules.dice import Cup, Side
from maneuvers.rules.mechanics.d20 import Match, MatchEffect
from maneuvers.rules.mechanics.needs import Need
from maneuvers.rules.outcomes import Forecast, Outcome
from maneuvers.rules.procedures import FightRules, Procedure
from maneuvers.rules.questions import Question, choice
from maneuvers.rules.situations import Situation

Questions = Sequence[Question[Any]]

_FOES_CHOICES = {"defend": "Defend", "save": "Save", "contest": "Contest"}


def procedure(
    key: str,
    forecast: Callable[[Situation], Forecast],
    resolve: Callable[[Situation, Cup], Outcome],
    asks: Questions = (),
    needs: Sequence[Need] = (),
    **declared: Any,
) -> Procedure:
    """`declared` is its `fight` and its `roller`."""

    def checked(situation: Situation) -> Forecast:
        for need in needs:
            need.check(situation)
        return forecast(situation)

    questions = _once_each([*(need.question for need in needs), *asks])
    return Procedure(key, questions, checked, resolve, **declared)


def decided_by(
    key: str,
    match: Callable[[Situation], Match],
    effect: MatchEffect,
    asks: Questions,
    needs: Sequence[Need] = (),
    caution: Callable[[Situation], str] = lambda situation: "",
    roller: Side = "actor",
    **declared: Any,
) -> Procedure:
    """A procedure that opens with one deciding roll. `caution` adds to what the forecast says."""

    def forecast(situation: Situation) -> Forecast:
        return noting(match(situation).made_by(roller).forecast(), caution(situation))

    def resolve(situation: Situation, cup: Cup) -> Outcome:
        return effect(situation, match(situation).made_by(roller).throw(cup), cup)

    return procedure(key, forecast, resolve, asks, needs, roller=roller, **declared)


def foe_chooses(
    key: str, branches: Mapping[str, Procedure], fight: FightRules, *needs: Need
) -> Procedure:
    """A procedure that goes one of several ways, as the foe says before any die is thrown."""
    options = {name: _FOES_CHOICES[name] for name in branches}
    chosen = choice(f"choice_{key.replace('-', '_')}", "The foe chooses to", options)
    return procedure(
        key,
        lambda situation: branches[situation[chosen]].forecast(situation),
        lambda situation, cup: branches[situation[chosen]].resolve(situation, cup),
        [chosen, *(question for branch in branches.values() for question in branch.asks)],
        needs,
        fight=replace(fight, foes_choice=chosen),
    )


def noting(forecast: Forecast, more: str) -> Forecast:
    return replace(forecast, note=f"{forecast.note}. {more}") if more else forecast


def supposing(situation: Situation, side: Side, trait: str, value: Any) -> Situation:
    """The situation with one trait of one creature changed, such as the weapon in its hand."""
    changed = situation.creature(side).having(trait, value)
    if side == "actor":
        return replace(situation, actor=changed)
    return replace(situation, target=changed)


def _once_each(questions: Sequence[Question[Any]]) -> tuple[Question[Any], ...]:
    """A question that several parts ask stands where it first came, and applies if any needs it."""

    def merged(same: list[Question[Any]]) -> Question[Any]:
        return replace(same[0], when=lambda rulebook: any(each.when(rulebook) for each in same))

    keys = dict.fromkeys(question.key for question in questions)
    return tuple(merged([each for each in questions if each.key == key]) for key in keys)
