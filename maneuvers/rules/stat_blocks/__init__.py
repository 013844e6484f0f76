"""Stat blocks as referees find them in books, modules and blogs.

`tidying` removes the formatting, `columns` turns a table's rows into lines, `labels` finds "AC" and
"HD" in a line, `entries` gathers the lines by creature, and `names` and `figures` read them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from maneuvers.rules import limits
from maneuvers.rules.abilities import ABILITIES
from maneuvers.rules.creatures import flip_armor_class
from maneuvers.rules.dice import Dice
from maneuvers.rules.hit_dice import HitDice
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.stat_blocks import figures, names
from maneuvers.rules.stat_blocks.columns import rows_as_blocks
from maneuvers.rules.stat_blocks.entries import CreatureText, find_entries, spare_titles
from maneuvers.rules.stat_blocks.tidying import tidy_lines

__all__ = ["StatBlock", "names_without_blocks", "read_stat_blocks"]

_Figure = TypeVar("_Figure")


@dataclass(frozen=True)
class StatBlock:
    """What one block prints. Whatever it leaves out or leaves open is None, or empty."""

    name: str | None
    count: int
    hd: HitDice | None
    hit_points: int | None
    ac: int | None  # Ascending.
    lone_ac: int | None  # As printed, when the block does not say which way its AC runs.
    attack_bonus: int | None
    damage: Dice | None  # Of the first attack.
    saves: Mapping[str, int]
    abilities: Mapping[str, int]
    questions: tuple[str, ...]  # For the referee.


def read_stat_blocks(
    text: str, *, ascending: bool = False, most: int = limits.FILE_ROWS
) -> list[StatBlock]:
    """Each block in the text, in order. `ascending` is the way that a lone AC runs."""
    if len(text) > limits.PASTE_BYTES or len(text.encode(errors="replace")) > limits.PASTE_BYTES:
        raise Refusal(
            "paste_too_long",
            f"Paste at most {limits.PASTE_BYTES // 1000} KB of text at a time. "
            "Try just the stat blocks, without the pages around them.",
        )
    lines = rows_as_blocks(tidy_lines(text))
    entries = list(islice(find_entries(lines), most + 1))
    if not entries:
        raise Refusal(
            "no_creature",
            "No creature was found in that text. A stat block needs its Hit Dice or Armor Class, "
            "like “Ogre: AC 5 [14], HD 4+1”.",
        )
    if len(entries) > most:
        raise Refusal("too_many_creatures", f"Paste at most {most} stat blocks at a time.")
    return [_read(entry, ascending) for entry in entries]


def names_without_blocks(text: str) -> list[str]:
    """The short lines that `read_stat_blocks` passes over: headings, or creatures with no stats."""
    return spare_titles(list(rows_as_blocks(tidy_lines(text))))


def _read(entry: CreatureText, ascending: bool) -> StatBlock:
    questions: list[str] = []

    def read(figure: Callable[..., _Figure], *printed: object) -> _Figure | None:
        try:
            return figure(*printed)
        except figures.Unclear as unclear:
            questions.append(str(unclear))
            return None

    stats = entry.stats
    hd = read(figures.hit_dice, stats)
    ac, lone_ac = read(figures.armor_class, stats) or (None, None)
    if lone_ac is not None:
        ac = lone_ac if ascending else flip_armor_class(lone_ac)
    scores = {ability: read(figures.score, stats, ability) for ability in ABILITIES}
    return StatBlock(
        name=read(names.name, entry.title),
        count=read(names.count, entry.title) or 1,
        hd=hd,
        hit_points=read(figures.hit_points, stats),
        ac=ac,
        lone_ac=lone_ac,
        attack_bonus=read(figures.attack_bonus, stats),
        damage=read(figures.damage, stats),
        saves=read(figures.saves, stats) or {},
        abilities={ability: score for ability, score in scores.items() if score is not None},
        questions=tuple(questions),
    )
