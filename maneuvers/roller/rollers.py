"""A set of things that could be rolled, with what the player has answered about them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from django.forms import BoundField

from maneuvers.roller.forms import AnswersForm, Options
from maneuvers.roller.logs import LogPolicy
from maneuvers.rules import catalog, limits
from maneuvers.rules.combat import shots
from maneuvers.rules.dice import Cup
from maneuvers.rules.encounters.situations import REASON, WEAPON_KEY
from maneuvers.rules.mechanics import needs, plain_rolls
from maneuvers.rules.outcomes import Forecast
from maneuvers.rules.procedures import Procedure
from maneuvers.rules.questions import MODIFIER, Answer, Question
from maneuvers.rules.ranks import Rank
from maneuvers.rules.records import Record
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.situations import Situation

# Answers that a change of target leaves alone, beside the actor's own numbers.
_WHOEVER_THE_FOE = {
    *(MODIFIER.key, REASON.key, WEAPON_KEY, shots.RANGE.key),
    *(need.question.key for need in (needs.SHIELD, needs.POLEARM, needs.STABBING_WEAPON)),
    *(plain_rolls.SAVE_AGAINST.key, plain_rolls.SAVE_ABILITY.key, plain_rolls.SAVE_NUMBER.key),
    *(plain_rolls.DICE.key, plain_rolls.GOAL.key),
}


@dataclass(frozen=True)
class Offer:
    """One thing to roll. `title` names it in the log, and `label` among its fellows."""

    key: str
    procedure: Procedure
    title: str
    label: str
    caption: str = ""
    icon: str = ""
    rank: Rank | None = None
    group: str = ""  # Offers in a group are folded away under its name.
    settled: Mapping[str, Answer] = field(default_factory=dict)
    mark: str = ""  # Such as "house rule".
    at_several: bool = False


@dataclass(frozen=True)
class Candidate:
    """Someone who could be the target."""

    id: int
    name: str
    down: bool = False


@dataclass(frozen=True)
class Prospect:
    """An offer with its odds, or else the reason why it cannot be rolled."""

    offer: Offer
    forecast: Forecast | None = None
    reason: str = ""


@dataclass(frozen=True)
class Roller:
    situation: Situation
    offers: Sequence[Offer]
    name: str = "roller"
    always_asks: Sequence[Question[Any]] = ()
    also_asks: Sequence[Question[Any]] = ()
    # A sheet settles the actor's numbers, suggests its equipment and lists its weapons.
    from_sheet: bool = False
    suggestions: Mapping[str, Answer] = field(default_factory=dict)
    options: Mapping[str, Options] = field(default_factory=dict)
    asks_for_all: bool = False  # Steps have a button each, so all their questions show at once.
    candidates: Sequence[Candidate] = ()
    targets: Sequence[int] = ()  # Those of them that it is aimed at.
    nobody: str = ""  # What aiming at none of them is called, where that is allowed.
    policy: LogPolicy | None = None  # None where no roll is kept.
    posted: Mapping[str, Any] = field(default_factory=dict)

    def given(self, posted: Mapping[str, Any]) -> Self:
        """What was said of one foe is forgotten for the next, which brings its own numbers."""
        roller = replace(self, posted=posted)
        if not roller.aims_anew:
            return roller
        stale = {each.key for each in self._questions(self.offers) if not _outlasts_a_foe(each)}
        return replace(self, posted={key: posted[key] for key in posted if key not in stale})

    @property
    def aim(self) -> str:
        return str(self.targets[0]) if self.targets else ""

    @property
    def aims_anew(self) -> bool:
        """Whether the page that posted was drawn for another target."""
        return bool(self.posted.get("aimed", self.aim) != self.aim)

    def after(self, record: Record) -> Self:
        """The roller of the steps that may follow a roll."""
        title = record.title.partition(":")[0]
        offers = [
            Offer(
                str(index),
                catalog.procedure(self.situation.rulebook, step.procedure),
                title=f"{title}: {step.label}",
                label=step.label,
                settled=step.answers,
            )
            for index, step in enumerate(record.outcome.steps)
        ]
        return type(self)(
            record.situation(self.situation.rulebook),
            offers,
            name="step",
            from_sheet=self.from_sheet,
            suggestions=self.suggestions,
            options=self.options,
            asks_for_all=True,
            policy=self.policy,
        )

    @cached_property
    def chosen(self) -> Offer:
        wanted = self.posted.get("offer")
        return next((offer for offer in self.offers if offer.key == wanted), self.offers[0])

    @property
    def purpose(self) -> str:
        return str(self.posted.get("purpose", ""))

    @property
    def secret(self) -> bool:
        if not (self.policy and self.policy.offers_secrecy):
            return False
        return bool(self.posted.get("secret", self.policy.secret_at_first))

    @cached_property
    def on_show(self) -> list[Question[Any]]:
        return self._questions(self.offers if self.asks_for_all else [self.chosen])

    @cached_property
    def answers(self) -> dict[str, Answer]:
        return {question.key: self._answer(question) for question in self.on_show}

    @cached_property
    def form(self) -> AnswersForm:
        answers = {**self.answers, "faces": self.posted.get("faces", "")}
        return AnswersForm(self.on_show, answers, self.options, self.name)

    @cached_property
    def fields(self) -> dict[str, list[BoundField]]:
        """The form's questions by where they stand: at the top, in the open, or folded away."""
        places: dict[str, list[BoundField]] = {"top": [], "open": [], "rare": []}
        for question in self.on_show:
            place = "top" if question in self.always_asks else "rare" if question.rare else "open"
            places[place].append(self.form[question.key])
        return places

    def carried(self) -> dict[str, str]:
        """Answers to the other offers' questions, so that none is lost by looking at this one."""
        hidden = {question.key for question in self._questions(self.offers)} - self.answers.keys()
        return {key: self.posted[key] for key in sorted(hidden) if key in self.posted}

    @cached_property
    def prospects(self) -> list[Prospect]:
        return [self._prospect(offer) for offer in self.offers]

    @cached_property
    def prospect(self) -> Prospect:
        return self._prospect(self.chosen)

    def roll(self) -> Record:
        if self.aims_anew:  # The page showed the last foe's numbers, which may be secret.
            raise Refusal("new_target", "New target, so nothing was rolled. Check it and roll.")
        if self.posted.get("offer", self.chosen.key) != self.chosen.key:
            raise Refusal("not_on_offer", "That cannot be rolled here. Reload the page and choose.")
        if not self.form.is_valid():
            raise Refusal("bad_answer", self.complaint)
        situation = self._situation(self.chosen)
        cup = Cup(self.form.cleaned_data["faces"] or ())
        forecast, outcome = self.chosen.procedure.roll(situation, cup)
        creatures = (situation.actor, situation.target)
        title = self.chosen.title
        asked = self.chosen.procedure.questions(situation.rulebook)
        if (
            any(map(_is_about_the_target, asked))
            and situation.target.name
            and not self.asks_for_all
        ):
            title += f" at {situation.target.name}"
        return Record(title, forecast, outcome, *creatures, situation.ranks, situation.answers)

    @property
    def complaint(self) -> str:
        errors = self.form.errors
        return " ".join(f"{self.form[name].label}: {errors[name][0]}" for name in errors)

    def _prospect(self, offer: Offer) -> Prospect:
        try:
            return Prospect(offer, offer.procedure.forecast(self._situation(offer)))
        except Refusal as refusal:
            return Prospect(offer, reason=refusal.message)

    def _situation(self, offer: Offer) -> Situation:
        answers = {**self._answers_for(offer), **offer.settled}
        asked = offer.procedure.questions(self.situation.rulebook)
        questions = {each.key: each for each in (*self.always_asks, *asked, *self.also_asks)}
        situation = self.situation.told(questions.values(), answers)
        ranks = {} if offer.rank is None else {offer.procedure.key: offer.rank}
        return replace(
            situation,
            ranks={**situation.ranks, **ranks},
            answers={**situation.answers, **offer.settled},
        )

    def _answers_for(self, offer: Offer) -> dict[str, Answer]:
        """What is on show, and for the rest what the offer would show if it were chosen."""
        if offer is self.chosen and not self.asks_for_all:
            return self.answers
        shown, asked = self.answers, self._questions([offer])
        return {q.key: shown[q.key] if q.key in shown else self._answer(q) for q in asked}

    def _questions(self, offers: Iterable[Offer]) -> list[Question[Any]]:
        asked = []
        for offer in offers:
            if offer.key not in self._asked:
                self._asked[offer.key] = self._asks(offer)
            asked += self._asked[offer.key]
        return list({q.key: q for q in (*self.always_asks, *asked, *self.also_asks)}.values())

    @cached_property
    def _asked(self) -> dict[str, list[Question[Any]]]:
        """Filled an offer at a time, since a roll needs only the chosen one's."""
        return {}

    def _asks(self, offer: Offer) -> list[Question[Any]]:
        asked = offer.procedure.questions(self.situation.rulebook)
        return [q for q in asked if q.key not in offer.settled and not self._on_the_sheet(q)]

    def _on_the_sheet(self, question: Question[Any]) -> bool:
        side, path = question.trait or ("", "")
        of_the_moment = path == "damage" or path.startswith("conditions")
        return self.from_sheet and side == "actor" and not of_the_moment

    def _answer(self, question: Question[Any]) -> Answer:
        key = question.key
        if key in self.posted:
            typed = str(self.posted[key])[: limits.DICE_TEXT_LENGTH + 1]
            return bool(typed) if question.kind == "flag" else typed
        suggestion = self.suggestions.get(key, question.suggestion)
        if suggestion is None or key in self.situation.answers:
            return self.situation.answer_to(question)
        return suggestion


def _outlasts_a_foe(question: Question[Any]) -> bool:
    return question.trait[0] == "actor" if question.trait else question.key in _WHOEVER_THE_FOE


def _is_about_the_target(question: Question[Any]) -> bool:
    return question.trait is not None and question.trait[0] == "target"
