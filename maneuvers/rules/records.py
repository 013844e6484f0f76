"""A roll as it is kept. It holds its own dice and result, so no change of rule can alter it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter

from maneuvers.rules.creatures import Creature
from maneuvers.rules.dice import Throw
from maneuvers.rules.outcomes import Forecast, Outcome
from maneuvers.rules.questions import Answer
from maneuvers.rules.ranks import Rank
from maneuvers.rules.rulebook import Rulebook
from maneuvers.rules.situations import Situation


@dataclass(frozen=True)
class Record:
    """The creatures, ranks and answers are kept for the sake of the steps that may follow."""

    title: str
    forecast: Forecast
    outcome: Outcome
    actor: Creature = field(default_factory=Creature)
    target: Creature = field(default_factory=Creature)
    ranks: Mapping[str, Rank] = field(default_factory=dict)
    answers: Mapping[str, Answer] = field(default_factory=dict)
    version: Literal[1] = 1

    @staticmethod
    def from_json(data: Any) -> "Record":
        return _JSON.validate_python(data)

    def to_json(self) -> Any:
        return _JSON.dump_python(self, mode="json")

    def situation(self, rulebook: Rulebook) -> Situation:
        return Situation(rulebook, self.actor, self.target, self.ranks, self.answers)

    @property
    def dice(self) -> list[tuple[str, Throw]]:
        """Each die with whose it is, unless it is the actor's own in the actor's roll."""
        owners = {"target": f"{self.target.name or 'foe'}’s"}
        if self.outcome.roller == "target" and self.actor.name:
            owners["actor"] = f"{self.actor.name}’s"
        return [(owners.get(throw.side, ""), throw) for throw in self.outcome.dice]

    @property
    def headline(self) -> int | None:
        """The number to call out: the face where a face was needed, and otherwise the total."""
        faces = [throw.face for throw in self.outcome.dice if throw.sides == 20]
        sums = self.outcome.sums
        if any(line.veiled for line in sums):
            roller = self.outcome.roller
            own = [t.face for t in self.outcome.dice if t.sides == 20 and t.side == roller]
            return own[0] if len(own) == 1 else None
        if self.forecast.needed and len(faces) == 1:
            return faces[0]
        if (len(faces) > 1 and self.outcome.needed) or (sums[1:] and self.outcome.success is None):
            return None  # Several rolls, each with a line of its own.
        return sums[0].total if sums else None


_JSON = TypeAdapter(Record)
