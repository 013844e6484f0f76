"""The maneuver roll that all ten combat maneuvers share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from maneuvers.rules.dice import Cup, Dice, Side
from maneuvers.rules.odds import chance_of_face, distribution, with_naturals
from maneuvers.rules.outcomes import Forecast, Outcome, Sum, Term, total
from maneuvers.rules.procedures import NO_TARGET, FightRules, Procedure
from maneuvers.rules.questions import DAZED, MODIFIER, TARGET_HD, Question
from maneuvers.rules.ranks import Rank
from maneuvers.rules.situations import Situation, condition_terms, referee_term

# Dice that a maneuver subtracts from its own roll.
_PENALTY_DICE = {"knock-out": Dice.parse("1d4")}


@dataclass(frozen=True)
class Result:
    success: bool
    needed: int
    margin: int
    sum: Sum

    def outcome(self, summary: str, *, sums: Iterable[Sum] = (), **details: Any) -> Outcome:
        return Outcome(
            self.success,
            summary,
            sums=(self.sum, *sums),
            needed=self.needed,
            margin=self.margin,
            **details,
        )


@dataclass(frozen=True)
class ManeuverRoll:
    """A maneuver roll that is ready to be thrown."""

    rank: Rank
    rank_number: int
    terms: tuple[Term, ...]
    penalty: Dice
    side: Side = "actor"
    label: str = ""

    def to_reach(self, penalty: int) -> int:
        """The face that would succeed if a natural 1 could. It may be zero or less."""
        if self.rank is Rank.UNSKILLED:
            return 20
        return min(self.rank_number - total(self.terms) + penalty, 20)

    def needed(self, penalty: int) -> int:
        return with_naturals(self.to_reach(penalty))

    def forecast(self) -> Forecast:
        odds = [(self.needed(less), share) for less, share in distribution(self.penalty).items()]
        chance = sum((chance_of_face(face) * share for face, share in odds), Fraction())
        faces = [face for face, _ in odds]
        return Forecast(chance, (min(faces), max(faces)), self._explanation())

    def throw(self, cup: Cup) -> Result:
        face = cup.die(20, "maneuver", self.side)
        penalty = cup.roll(self.penalty, "penalty", self.side)
        terms = (
            Term("", face, self.side),
            *self.terms,
            Term(f"on {self.penalty}", -penalty, self.side),
        )
        needed = self.needed(penalty)
        success = face >= needed
        over = total(terms) - self.rank_number
        remark = "" if success == (over >= 0) else self._why_the_total_is_overruled(face)
        against = Term(self.rank.label, self.rank_number, self.side)
        margin = max(over, 0) if success else 0
        line = Sum(terms, against, self.label, remark, kind="maneuver")
        return Result(success, needed, margin, line)

    def _why_the_total_is_overruled(self, face: int) -> str:
        if face == 20:
            return "a natural 20 always succeeds"
        return "a natural 1 always fails" if face == 1 else "Unskilled needs a natural 20"

    def _explanation(self) -> str:
        if self.rank is Rank.UNSKILLED:
            return "Unskilled: natural 20 only, whatever the bonuses"
        parts = ["d20", *(str(term) for term in self.terms if term.value)]
        if self.penalty != Dice():
            parts.append(f"− {self.penalty}")
        return f"{' '.join(parts)}, against {self.rank_number} ({self.rank.label})"


def attempt(situation: Situation, slug: str, *own_terms: Term) -> ManeuverRoll:
    """The actor's roll for the maneuver `slug`, with any terms particular to it."""
    rulebook = situation.rulebook
    maneuver, rank = rulebook.maneuver(slug), situation.rank(slug)
    hit_dice = situation.target.hit_dice(rulebook) if maneuver.against_hit_dice else 0
    recipe = maneuver.recipe
    terms = (
        Term(maneuver.ability.upper(), situation.actor.modifier(maneuver.ability)),
        Term("HD", -hit_dice, "target"),
        *own_terms,
        *([Term("for the maneuver", recipe.modifier)] if recipe else []),
        *condition_terms(situation, "actor", "maneuver"),
        referee_term(situation),
    )
    penalty = recipe.penalty if recipe else _PENALTY_DICE.get(slug, Dice())
    return ManeuverRoll(rank, rulebook.rank_numbers[rank], terms, penalty)


def foes_attempt(situation: Situation, slug: str, rank: Rank) -> ManeuverRoll:
    """The same roll made the other way round, by the target on the actor."""
    turned = Situation(situation.rulebook, situation.target, situation.actor, {slug: rank})
    theirs = attempt(turned, slug)
    swap: dict[Side | None, Side] = {"actor": "target", "target": "actor"}
    terms = tuple(replace(term, side=swap.get(term.side)) for term in theirs.terms)
    return replace(theirs, terms=terms, side="target", label="[The foe]")


def one_roll(
    slug: str,
    effect: Callable[[Situation, Result, Cup], Outcome],
    *,
    asks: Iterable[Question[Any]] = (),
    terms: Callable[[Situation], Iterable[Term]] = lambda situation: (),
    fight: FightRules | None = None,
    has_target: bool = True,
) -> Procedure:
    """A maneuver settled by one roll. `terms` gives its own modifiers, or refuses the attempt."""

    def ready(situation: Situation) -> ManeuverRoll:
        return attempt(situation, slug, *terms(situation))

    return Procedure(
        slug,
        (*([TARGET_HD] if has_target else []), MODIFIER, *asks, DAZED),
        lambda situation: ready(situation).forecast(),
        lambda situation, cup: effect(situation, ready(situation).throw(cup), cup),
        fight or (FightRules() if has_target else NO_TARGET),
    )
