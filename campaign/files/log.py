"""A campaign file's record of play: rolls, lessons, fights, awards and rolled scores."""

import re
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from campaign.files.base import Count, Id, Moment, StoredRow, all_present, no_repeats
from campaign.files.people import Ids, StoredSlug
from characters.files.entries import HitPoints
from characters.files.fields import STORABLE, Ability, Day, LogText, Name, Reason, Score, problem
from maneuvers.rules import limits
from maneuvers.rules.abilities import ABILITIES
from maneuvers.rules.creatures import SIZES, Creature
from maneuvers.rules.dice import Dice
from maneuvers.rules.encounters.state import Encounter
from maneuvers.rules.experience import BONUS_RANGE
from maneuvers.rules.hit_dice import HitDice
from maneuvers.rules.records import Record
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.sheets import MOST_XP

_MOST_ROLLS_A_MOVE = 1_000
_A_CHANCE = re.compile(r"[0-9]{1,2000}(/[1-9][0-9]{0,2000})?")


def _plain_chance(record: Any) -> Any:
    """Refuse a chance that is no plain fraction: Fraction would spend hours on "1e999999999"."""
    forecast = record.get("forecast") if isinstance(record, dict) else None
    chance = forecast.get("chance") if isinstance(forecast, dict) else None
    if chance is not None and not _A_CHANCE.fullmatch(str(chance)):
        raise problem("invalid", "A chance is a fraction, such as “7/20”")
    return record


def _check_creature(creature: Creature, *more_dice: Dice) -> None:
    """Refuse a creature that no form would have taken, since it may be rolled for again."""
    try:
        for dice in (creature.damage, *more_dice):
            Dice.parse(str(dice))
        if creature.size not in SIZES or HitDice.parse(creature.hd.text) != creature.hd:
            raise Refusal("invalid", "A creature’s size or Hit Dice make no sense")
    except Refusal as refusal:
        raise problem(refusal.code, refusal.message) from None


def _a_real_roll(record: Record) -> Record:
    _check_creature(record.actor)
    _check_creature(record.target)
    if not all(line.terms for line in record.outcome.sums):
        raise problem("invalid", "A sum needs at least one term")
    return record


def _a_real_fight(encounter: Encounter) -> Encounter:
    ids = [combatant.id for combatant in encounter.combatants]
    no_repeats("combatants", ids)
    if not all(0 <= number <= encounter.last_id for number in ids) or encounter.round < 0:
        raise problem("invalid", "Rounds run from 0, and combatants’ ids from 0 to “last_id”")
    for combatant in encounter.combatants:
        _check_creature(combatant.creature, *(weapon.dice for weapon in combatant.weapons))
        targets = combatant.declaration.targets if combatant.declaration else ()
        all_present("combatant", (*targets, *(each.by for each in combatant.conditions)), ids)
    for prompt in encounter.prompts:
        all_present("combatant", (prompt.chooser, prompt.other), ids)
    return encounter


KeptRecord = Annotated[Record, BeforeValidator(_plain_chance), AfterValidator(_a_real_roll)]


class RollEntry(StoredRow):
    number: Id
    character: Id | None = None
    who: Annotated[str, Field(max_length=2 * limits.NAME_LENGTH), STORABLE] = ""
    purpose: Reason = ""
    secret: bool = False
    undone: bool = False
    as_referee: bool = False
    admitted: bool = True
    after: Id | None = Field(default=None, description="The roll that offered this step.")
    at: Moment
    data: KeptRecord
    veiled: KeptRecord | None = Field(default=None, description="What players see, if not all.")


class LessonTry(StoredRow):
    character: Id
    maneuver: StoredSlug
    day: Day
    roll: Id


class MoveEntry(StoredRow):
    number: Id
    round: Count
    text: LogText = ""
    secret: bool = False
    rolls_before: Count
    rolls_after: Count
    undone: bool = False
    undoes: Id | None = None
    at: Moment

    @model_validator(mode="after")
    def _has_few_rolls(self) -> Self:
        if not 0 <= self.rolls_after - self.rolls_before <= _MOST_ROLLS_A_MOVE:
            raise problem("invalid", f"A move has 0 to {_MOST_ROLLS_A_MOVE} rolls")
        return self


class FightEntry(StoredRow):
    name: Name
    over: bool = False
    data: Annotated[Encounter, AfterValidator(_a_real_fight)]
    seats: list[Id] = Field(default=[], description="The characters that it still occupies.")
    moves: list[MoveEntry] = Field(default=[], fail_fast=True)


def with_sheets(encounter: Encounter, ids: Ids) -> Encounter:
    """The same fight, with its combatants' sheets under other keys."""
    combatants = (replace(each, character=ids.get(each.character)) for each in encounter.combatants)
    return replace(encounter, combatants=tuple(combatants))


class ShareEntry(StoredRow):
    character: Id
    xp: int = Field(ge=0, le=MOST_XP)
    changes: dict[Literal["hp", "xp_bonus"], tuple[HitPoints, HitPoints]] = Field(
        default={}, description="Before and after."
    )

    @model_validator(mode="after")
    def _can_be_undone(self) -> Self:
        low, high = BONUS_RANGE
        if not all(low <= bonus <= high for bonus in self.changes.get("xp_bonus", ())):
            raise problem("invalid", f"xp_bonus runs from {low} to {high}")
        return self


class AwardEntry(StoredRow):
    xp: int = Field(ge=0, le=MOST_XP)
    days: int = Field(ge=0, le=365)
    undone: bool = False
    at: Moment
    shares: list[ShareEntry] = Field(default=[], fail_fast=True)


class ScoreSetEntry(StoredRow):
    character: Id
    scores: dict[Ability, Score] = Field(min_length=len(ABILITIES))
