"""The one place where a result is put into words for its reader.

A procedure's sentences have slots, and its numbers say whose they are. `Narrator("Maud", "Ogre")`
fills in the names. With `hidden=["target"]` it gives the players' copy, which is built up from
what is public: a field that is added to a result stays out of it until it is named here.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from maneuvers.rules.creatures import Creature
from maneuvers.rules.dice import Side
from maneuvers.rules.outcomes import Forecast, Outcome, Sum
from maneuvers.rules.records import Record
from maneuvers.rules.sentences import fill
from maneuvers.rules.situations import Situation


@dataclass(frozen=True)
class Narrator:
    """With no name, the actor is "you" and the target is "the foe"."""

    actor: str = ""
    target: str = ""
    hidden: Collection[Side] = ()

    @classmethod
    def of(cls, situation: Situation, hidden: Collection[Side] = ()) -> Self:
        return cls(situation.actor.name, situation.target.name, hidden)

    def say(self, sentence: str) -> str:
        return fill(sentence, self.actor, self.target, self.hidden)

    def record(self, title: str, forecast: Forecast, outcome: Outcome) -> Record:
        """The roll as a log keeps it. Of the creatures it holds only the names."""
        creatures = Creature(self.actor), Creature(self.target)
        return Record(title, self.forecast(forecast), self.outcome(outcome), *creatures)

    def forecast(self, forecast: Forecast) -> Forecast:
        return Forecast() if self.hidden else replace(forecast, note=self.say(forecast.note))

    def outcome(self, outcome: Outcome) -> Outcome:
        """Its steps keep their slots, since whoever offers one may have another reader."""
        if self.hidden:
            outcome = self._public(outcome)
        return replace(
            outcome,
            summary=self.say(outcome.summary),
            detail=self.say(outcome.detail),
            sums=tuple(map(self._worded, outcome.sums)),
        )

    def _worded(self, line: Sum) -> Sum:
        terms = tuple(replace(term, label=self.say(term.label)) for term in line.terms)
        return replace(line, terms=terms, label=self.say(line.label))

    def _public(self, outcome: Outcome) -> Outcome:
        """What happened, with the dice and the arithmetic of those who are not hidden."""
        own = (line for line in outcome.sums if line.terms[0].side not in self.hidden)
        return Outcome(
            outcome.success,
            outcome.summary,
            outcome.detail,
            tuple(map(self._public_sum, own)),
            effects=outcome.effects,
            ended=outcome.ended,
            dice=tuple(throw for throw in outcome.dice if throw.side not in self.hidden),
            roller=outcome.roller,
        )

    def _public_sum(self, line: Sum) -> Sum:
        """Only initiative is added up, since no other creature has a part in it."""
        first, *rest = line.terms
        # Anyone can see that a hidden foe is prone.
        seen = (term for term in rest if term.side not in self.hidden or term.kind == "condition")
        terms = (first, *(term for term in seen if term.value))
        veiled = line.kind != "initiative"
        return Sum(terms, label=line.label, veiled=veiled, kind=line.kind, edge=line.edge)
