"""Rolling an attempt and writing it down. Nothing is applied here."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from maneuvers.rules.dice import Cup, Side, Throw, other
from maneuvers.rules.encounters import minor_actions, narration
from maneuvers.rules.encounters.scenes import Rolled, Scene
from maneuvers.rules.encounters.situations import roles, situation_of
from maneuvers.rules.encounters.state import Attempt, Encounter
from maneuvers.rules.outcomes import Forecast, Outcome
from maneuvers.rules.records import Record
from maneuvers.rules.redaction import veil
from maneuvers.rules.rulebook import Rulebook
from maneuvers.rules.situations import Situation

Resolve = Callable[[Situation, Cup], Outcome]


class SweepingCup(Cup):
    """For one attack on several foes: after `rewind`, the attacker's dice fall as they did."""

    def __init__(self, faces: Iterable[int], chance: random.Random) -> None:
        super().__init__(faces, chance)
        self._fallen: dict[str, list[Throw]] = defaultdict(list)
        self._taken = Counter[str]()

    def rewind(self) -> None:
        self._taken.clear()

    def die(self, sides: int, purpose: str, side: Side = "actor") -> int:
        if side != "actor" or purpose not in ("attack", "damage"):
            return super().die(sides, purpose, side)
        fallen, place = self._fallen[purpose], self._taken[purpose]
        self._taken[purpose] += 1
        if place < len(fallen) and fallen[place].sides == sides:
            self.thrown.append(fallen[place])
        else:
            super().die(sides, purpose, side)
            fallen.append(self.thrown[-1])
        return self.thrown[-1].face


def hidden_sides(encounter: Encounter, attempt: Attempt) -> list[Side]:
    actor, target = roles(encounter, attempt)
    behind = any(encounter[who].hidden for who in attempt.targets[1:])
    hidden: dict[Side, object] = {
        "actor": actor and actor.hidden,
        "target": behind or (target and target.hidden),
    }
    return [side for side in hidden if hidden[side]]


def forecast(encounter: Encounter, rulebook: Rulebook, attempt: Attempt) -> Forecast:
    return _forecast(encounter, attempt, situation_of(encounter, rulebook, attempt))


def _forecast(encounter: Encounter, attempt: Attempt, situation: Situation) -> Forecast:
    odds = minor_actions.procedure(situation.rulebook, attempt.procedure).forecast(situation)
    return narration.told_forecast(encounter, attempt, odds)


def throw(
    scene: Scene, attempt: Attempt, cup: Cup, resolve: Resolve | None = None, *, odds: bool = True
) -> Outcome:
    """Gives the outcome in the procedure's own terms. `resolve` replaces the procedure's."""
    encounter, rulebook = scene.encounter, scene.rulebook
    situation = situation_of(encounter, rulebook, attempt)
    chances = _forecast(encounter, attempt, situation) if odds else Forecast()
    resolve = resolve or minor_actions.procedure(rulebook, attempt.procedure).resolve
    earlier = len(cup.thrown)
    outcome = resolve(situation, cup)
    outcome = replace(outcome, dice=tuple(cup.thrown[earlier:]))
    record = Record(
        narration.title_of(encounter, attempt),
        chances,
        narration.told_outcome(encounter, attempt, outcome),
    )
    hidden = hidden_sides(encounter, attempt)
    veiled = veil(record, hidden, rulebook) if hidden else None
    if attempt.turned:
        record, veiled = _turned(record), veiled and _turned(veiled)
    scene.rolls.append(Rolled(encounter[attempt.actor], record, veiled, attempt.purpose))
    scene.secret |= attempt.secret
    return outcome


def _turned(record: Record) -> Record:
    """In the log the roller's dice are its own, whichever side it took in the procedure."""
    dice = tuple(replace(each, side=other(each.side)) for each in record.outcome.dice)
    return replace(record, outcome=replace(record.outcome, dice=dice))
