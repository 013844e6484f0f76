"""A class of a referee's own making, or a changed copy of a standard one."""

from itertools import pairwise
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationInfo, field_serializer, field_validator

from maneuvers.rules import abilities, limits
from maneuvers.rules.classes import CharacterClass, LevelRow
from maneuvers.rules.creatures import SAVES
from maneuvers.rules.house.schedules import checked_schedule, read_schedule, write_schedule
from maneuvers.rules.house.values import GIVEN, Entry, Title, mistake, one_of, reading, whole
from maneuvers.rules.sheets import DERIVABLE, MOST_XP

USUAL_LAST_LEVEL = 14
MOST_FLAT_HIT_POINTS = 20

_ATTACK, _SAVE = DERIVABLE["attack_bonus"], DERIVABLE["save_death"]


def _sides(typed: Any) -> int | None:
    """Of "d8", "1d8" or 8."""
    if typed in (None, ""):
        return None
    sides = str(typed).strip().lower().removeprefix("1d").removeprefix("d")
    if sides not in map(str, range(2, 21)):
        raise mistake("Give one die of up to 20 sides, such as d8")
    return int(sides)


class RowEntry(Entry):
    xp: Annotated[int, whole(0, MOST_XP)]
    attack_bonus: Annotated[int, whole(_ATTACK.low, _ATTACK.high)] | None = None
    saves: tuple[Annotated[int, whole(_SAVE.low, _SAVE.high)], ...] = Field((), fail_fast=True)

    @field_validator("saves")
    @classmethod
    def _all_or_none(cls, saves: tuple[int, ...]) -> tuple[int, ...]:
        if len(saves) not in (0, len(SAVES)):
            raise mistake(f"Give all five saves, in this order: {', '.join(SAVES)}")
        return saves


class ClassEntry(Entry):
    name: Annotated[Title, GIVEN]
    last_level: Annotated[int, whole(1, limits.LAST_LEVEL)] = USUAL_LAST_LEVEL
    martial: bool = False
    hit_die: Annotated[int | None, BeforeValidator(_sides)] = None
    flat_hit_points: Annotated[int, whole(0, MOST_FLAT_HIT_POINTS)] = 0
    minimum_scores: dict[
        Annotated[str, one_of(abilities.ABILITIES)],
        Annotated[int, whole(abilities.LOWEST_SCORE, abilities.HIGHEST_SCORE)],
    ] = Field({}, fail_fast=True)
    class_slots: tuple[int, ...] = ()
    skill_slots: tuple[int, ...] = ()
    table: tuple[RowEntry, ...] = Field((), max_length=limits.LAST_LEVEL, fail_fast=True)

    @field_validator("class_slots", "skill_slots", mode="plain")
    @classmethod
    def _read_schedule(cls, typed: Any, info: ValidationInfo) -> tuple[int, ...]:
        if isinstance(typed, list | tuple) and all(type(level) is int for level in typed):
            return reading(checked_schedule, typed)
        return reading(read_schedule, str(typed), info.data.get("last_level", USUAL_LAST_LEVEL))

    @field_serializer("class_slots", "skill_slots")
    def _write_schedule(self, levels: tuple[int, ...]) -> str:
        return write_schedule(levels)

    @field_validator("table")
    @classmethod
    def _xp_rises(cls, table: tuple[RowEntry, ...]) -> tuple[RowEntry, ...]:
        for level, (lower, row) in enumerate(pairwise(table), start=2):
            if row.xp <= lower.xp:
                raise mistake(
                    f"Level {level} must take more XP than level {level - 1}, "
                    f"but has {row.xp:,} against {lower.xp:,}"
                )
        return table

    def character_class(self, slug: str, *, uncut: bool = False) -> CharacterClass:
        """The class as it is played or, if `uncut`, with what is kept past its last level."""
        last = limits.LAST_LEVEL if uncut else self.last_level
        return CharacterClass(
            slug,
            self.name,
            class_slots=tuple(level for level in self.class_slots if level <= last),
            skill_slots=tuple(level for level in self.skill_slots if level <= last),
            last_level=self.last_level,
            martial=self.martial,
            hit_die=self.hit_die,
            flat_hit_points=self.flat_hit_points,
            minimum_scores=self.minimum_scores,
            table=tuple(LevelRow(r.xp, r.attack_bonus, r.saves) for r in self.table[:last]),
            house=True,
        )
