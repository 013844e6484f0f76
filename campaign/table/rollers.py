"""The roller, with its creatures and conditions filled in from a fight."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from campaign.table.live_fights import LiveFight
from maneuvers.roller.logs import LogPolicy
from maneuvers.roller.rollers import Candidate, Offer, Prospect, Roller
from maneuvers.rules.encounters import minor_actions, options, rolling
from maneuvers.rules.encounters.options import Option
from maneuvers.rules.encounters.situations import REASON, equipment_of
from maneuvers.rules.encounters.state import HOLDS, Attempt, Combatant
from maneuvers.rules.outcomes import Forecast
from maneuvers.rules.questions import MODIFIER, Answer, Question
from maneuvers.rules.ranks import Rank
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.situations import Situation


@dataclass(frozen=True, kw_only=True)
class FightRoller(Roller):
    live: LiveFight
    who: int
    declaring: bool
    choices: dict[str, Option] = field(default_factory=dict)

    def given(self, posted: Mapping[str, Any]) -> Self:
        """No foe's numbers are on this form, so a roll at a new one can go ahead as it stands."""
        return super().given(posted) if "odds" in posted else replace(self, posted=posted)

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

    def _asks(self, offer: Offer) -> list[Question[Any]]:
        attempt = self._attempt(offer, {})
        return options.open_questions(self.live.encounter, self.live.rulebook, attempt)

    def _prospect(self, offer: Offer) -> Prospect:
        encounter, rulebook = self.live.encounter, self.live.rulebook
        referee, option = self.live.member.is_referee, self.choices[offer.key]
        attempt = self._attempt(offer, self._answers_for(offer))
        try:
            if self.declaring:
                options.check_aim(encounter, rulebook, attempt)
            else:
                options.check(encounter, rulebook, option, attempt, by_referee=referee)
            forecast = rolling.forecast(encounter, rulebook, attempt)
        except Refusal as refusal:
            return Prospect(offer, reason=refusal.message)
        if rolling.hidden_sides(encounter, attempt) and not referee:
            return Prospect(offer, Forecast(note="The odds are hidden with the foe’s numbers."))
        return Prospect(offer, forecast)


def roller_for(
    live: LiveFight, me: Combatant, wanted: Sequence[int], *, declaring: bool
) -> FightRoller:
    choices = options.options_of(live.encounter, live.rulebook, me.id)
    if declaring:
        choices = [option for option in choices if option.takes_the_turn]
    declared = me.declaration
    choices.sort(key=lambda option: not (declared and declared.option == option.key))
    referee, others = live.member.is_referee, _others(live, me)
    return FightRoller(
        Situation(live.rulebook),
        [_offer(live, me, option) for option in choices],
        also_asks=(MODIFIER, REASON) if referee and not declaring else (),
        suggestions={**equipment_of(me), **(declared.answers if declared else {})},
        policy=None if declaring else LogPolicy(live.party.real_dice, referee),
        live=live,
        who=me.id,
        candidates=[Candidate(each.id, each.name, each.down) for each in others],
        targets=_targets(live, me, others, wanted),
        declaring=declaring,
        choices={option.key: option for option in choices},
    )


def _others(live: LiveFight, me: Combatant) -> list[Combatant]:
    """Whom it could aim at, the likeliest first. Players see nobody until the fight starts."""
    encounter = live.encounter
    if not (encounter.round or live.member.is_referee):
        return []
    others = (c for c in encounter.combatants if c.id != me.id and c.presence == "present")
    grappled = encounter.marked_by(me.id, *HOLDS)
    return sorted(others, key=lambda c: (c.down, c not in grappled, c.camp == me.camp))


def _targets(
    live: LiveFight, me: Combatant, others: list[Combatant], wanted: Sequence[int]
) -> list[int]:
    """A first target that has left is kept, to be refused, or the roll would go at someone else."""
    if not (live.encounter.round or live.member.is_referee):
        return []
    known, present = {c.id for c in live.encounter.combatants}, {c.id for c in others}
    chosen = [who for n, who in enumerate(wanted) if who in (present if n else known)]
    standing = [each.id for each in others if each.standing]
    declared = [who for who in me.declaration.targets if who in standing] if me.declaration else []
    return list(dict.fromkeys(chosen)) or declared or [each.id for each in others[:1]]


def _offer(live: LiveFight, me: Combatant, option: Option) -> Offer:
    maneuver = live.rulebook.maneuvers.get(option.key)
    rank = me.ranks.get(option.key, Rank.UNSKILLED) if maneuver and maneuver.ability else None
    captions = [rank.label if rank is not None else maneuver.summary if maneuver else ""]
    captions += [live.encounter[who].name for who in option.targets or ()]
    group = "Saves and other dice" if option.kind == "aside" else ""
    if me.declaration and me.declaration.option == option.key:
        captions.append("declared")
    elif rank is Rank.UNSKILLED:
        group = "Unskilled: natural 20 only"
    if option.kind == "free":
        captions.append("takes no action")
    procedure = minor_actions.procedure(live.rulebook, option.procedure)
    caption = " · ".join(filter(None, captions))
    label, mark = option.label, live.rulebook.mark(maneuver) if maneuver else ""
    several = option.procedure in options.AT_SEVERAL
    return Offer(
        option.key,
        procedure,
        label,
        label,
        caption,
        option.icon,
        rank,
        group,
        mark=mark,
        at_several=several,
    )
