"""The roller, with its creatures and conditions filled in from a fight."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from campaign.table.sittings import Sitting
from maneuvers.roller.logs import LogPolicy
from maneuvers.roller.rollers import Offer, Prospect, Roller
from maneuvers.rules.encounters import chores, options, throws
from maneuvers.rules.encounters.bearings import REASON, equipment_of
from maneuvers.rules.encounters.options import Option
from maneuvers.rules.encounters.state import Attempt, Combatant
from maneuvers.rules.outcomes import Forecast
from maneuvers.rules.questions import MODIFIER, Answer, Question
from maneuvers.rules.ranks import Rank
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.situations import Situation


@dataclass(frozen=True, kw_only=True)
class FightRoller(Roller):
    sitting: Sitting
    who: int
    targets: Sequence[int]
    declaring: bool
    choices: dict[str, Option] = field(default_factory=dict)

    @cached_property
    def said(self) -> dict[str, Answer]:
        """The answers that bear on the chosen offer, or a refusal if any is amiss."""
        if self.posted.get("offer") != self.chosen.key:
            raise Refusal("not_on_offer", "That cannot be tried now. Reload the page and choose.")
        if not self.form.is_valid():
            raise Refusal("bad_answer", self.complaint)
        return self._answers_for(self.chosen)

    def _attempt(self, offer: Offer, answers: dict[str, Answer]) -> Attempt:
        return self.choices[offer.key].attempt(self.who, self.targets, answers)

    def _questions(self, offers: Iterable[Offer]) -> list[Question[Any]]:
        encounter, rulebook = self.sitting.encounter, self.sitting.rulebook
        attempts = (self._attempt(offer, {}) for offer in offers)
        asked = (q for each in attempts for q in options.open_questions(encounter, rulebook, each))
        return list({each.key: each for each in (*asked, *self.also_asks)}.values())

    def _prospect(self, offer: Offer) -> Prospect:
        encounter, rulebook = self.sitting.encounter, self.sitting.rulebook
        referee, option = self.sitting.member.is_referee, self.choices[offer.key]
        attempt = self._attempt(offer, self._answers_for(offer))
        try:
            if self.declaring:
                options.check_aim(encounter, rulebook, attempt)
            else:
                options.check(encounter, rulebook, option, attempt, by_referee=referee)
            forecast = throws.forecast(encounter, rulebook, attempt)
        except Refusal as refusal:
            return Prospect(offer, reason=refusal.message)
        if throws.hidden_sides(encounter, attempt) and not referee:
            return Prospect(offer, Forecast(note="The odds are hidden with the foe’s numbers."))
        return Prospect(offer, forecast)


def roller_for(
    sitting: Sitting, me: Combatant, targets: Sequence[int], *, declaring: bool
) -> FightRoller:
    choices = options.options_of(sitting.encounter, sitting.rulebook, me.id)
    if declaring:
        choices = [option for option in choices if option.takes_the_turn]
    declared = me.declaration
    choices.sort(key=lambda option: not (declared and declared.option == option.key))
    referee = sitting.member.is_referee
    return FightRoller(
        Situation(sitting.rulebook),
        [_offer(sitting, me, option) for option in choices],
        also_asks=(MODIFIER, REASON) if referee and not declaring else (),
        suggestions={**equipment_of(me), **(declared.answers if declared else {})},
        policy=None if declaring else LogPolicy(sitting.party.real_dice, referee),
        sitting=sitting,
        who=me.id,
        targets=targets,
        declaring=declaring,
        choices={option.key: option for option in choices},
    )


def _offer(sitting: Sitting, me: Combatant, option: Option) -> Offer:
    maneuver = sitting.rulebook.maneuvers.get(option.key)
    rank = me.ranks.get(option.key, Rank.UNSKILLED) if maneuver and maneuver.ability else None
    captions = [rank.label if rank is not None else maneuver.summary if maneuver else ""]
    captions += [sitting.encounter[who].name for who in option.targets or ()]
    group = "Saves and other dice" if option.kind == "aside" else ""
    if me.declaration and me.declaration.option == option.key:
        captions.append("declared")
    elif rank is Rank.UNSKILLED:
        group = "Unskilled: natural 20 only"
    if option.kind == "free":
        captions.append("takes no action")
    procedure = chores.procedure(sitting.rulebook, option.procedure)
    caption = " · ".join(filter(None, captions))
    label, mark = option.label, sitting.rulebook.mark(maneuver) if maneuver else ""
    return Offer(option.key, procedure, label, label, caption, option.icon, rank, group, mark=mark)
