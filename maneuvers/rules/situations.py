"""Who is trying something on whom, and what the table has said about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from maneuvers.rules.creatures import Creature
from maneuvers.rules.dice import Side
from maneuvers.rules.outcomes import Term
from maneuvers.rules.questions import MODIFIER, REASON, Answer, Question
from maneuvers.rules.ranks import Rank
from maneuvers.rules.rulebook import Rulebook
from maneuvers.rules.sentences import verbatim

T = TypeVar("T")


@dataclass(frozen=True)
class Situation:
    rulebook: Rulebook
    actor: Creature = field(default_factory=Creature)
    target: Creature = field(default_factory=Creature)
    ranks: Mapping[str, Rank] = field(default_factory=dict)  # The actor's, by maneuver.
    answers: Mapping[str, Answer] = field(default_factory=dict)

    def __getitem__(self, question: Question[T]) -> T:
        return question.read(self.answer_to(question))

    def answer_to(self, question: Question[Any]) -> Answer:
        """The answer as it would be typed: a creature's trait, what was said, or the default."""
        if question.trait is None:
            return self.answers.get(question.key, question.default)
        side, path = question.trait
        value = self.creature(side).trait(path)
        return value if isinstance(value, Answer) else str(value)

    def told(self, questions: Iterable[Question[Any]], answers: Mapping[str, Answer]) -> Self:
        """This situation once those of `questions` that `answers` covers have been answered."""
        creatures = {"actor": self.actor, "target": self.target}
        said = dict(self.answers)
        for question in questions:
            if question.key not in answers:
                continue
            value = question.read(answers[question.key])
            if question.trait:
                side, path = question.trait
                creatures[side] = creatures[side].having(path, value)
            else:
                said[question.key] = answers[question.key]
        return replace(self, actor=creatures["actor"], target=creatures["target"], answers=said)

    def creature(self, side: Side) -> Creature:
        return self.actor if side == "actor" else self.target

    def rank(self, maneuver: str) -> Rank:
        return self.ranks.get(maneuver, Rank.UNSKILLED)


def condition_terms(situation: Situation, side: Side, modifying: str) -> list[Term]:
    """What the conditions that one side is in do to a roll or a number."""
    conditions = map(situation.rulebook.any_condition, situation.creature(side).conditions)
    return [
        Term(verbatim(each.name.lower()), each.modifiers[modifying], side, "condition")
        for each in conditions
        if modifying in each.modifiers
    ]


def referee_term(situation: Situation) -> Term:
    """The modifier counts as the actor's number, so it is hidden with the rest of them."""
    reason = verbatim(str(situation.answer_to(REASON) or ""))
    label = f"referee ({reason})" if reason else "referee"
    return Term(label, situation[MODIFIER], kind="referee")
