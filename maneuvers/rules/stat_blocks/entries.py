"""Which lines belong to which creature."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from maneuvers.rules.stat_blocks import names
from maneuvers.rules.stat_blocks.labels import VITAL, Stat, split_at_labels

_SIGNS_OF_LIFE = VITAL | {"hp", "ascending_ac"}
_LONGEST_VALUE = 200  # A figure comes first in its value. Prose may run on after it.
_CLAUSE_END = re.compile(r"(?:[.;]|\),?) (?=\w)")
_CAPITAL_AFTER_FIGURE = re.compile(r"(?<=\d) (?=[A-Z][a-z])")


@dataclass
class CreatureText:
    """The text of a creature, or of part of one: its title, and its stats by kind."""

    title: str = ""
    stats: dict[str, str] = field(default_factory=dict)

    def add(self, stats: Iterable[tuple[str, str]]) -> None:
        for kind, value in stats:
            self.stats.setdefault(kind, value.lstrip(" .:|=")[:_LONGEST_VALUE].rstrip(" |"))

    def is_followed_by(self, other: "CreatureText") -> bool:
        """Whether the other starts a new creature, rather than going on with this one."""
        return bool(other.title or VITAL & self.stats.keys() & other.stats.keys())

    def is_creature(self) -> bool:
        has_figures = any(re.search(r"\d", value) for value in self.stats.values())
        return bool(_SIGNS_OF_LIFE & self.stats.keys()) and has_figures


def find_entries(lines: Iterable[str]) -> Iterator[CreatureText]:
    creature = CreatureText()
    for entry in _joined(_passages(lines)):
        if entry.is_creature():
            if creature.stats:
                yield creature
            creature = entry
        elif creature.stats:  # What looked like its title was a stray line or a subheading.
            creature.add(entry.stats.items())
    if creature.stats:
        yield creature


def spare_titles(lines: list[str]) -> list[str]:
    """The lines that could be a creature's title, but head no block."""
    taken = {entry.title for entry in find_entries(lines)}
    loose = (lead for _, lead, stats in _unwrapped(lines) if not stats)
    return [line for line in loose if names.is_title(line) and line not in taken]


def _joined(passages: Iterable[CreatureText]) -> Iterator[CreatureText]:
    entry = CreatureText()
    for passage in passages:
        if entry.is_followed_by(passage):
            yield entry
            entry = passage
        else:
            entry.add(passage.stats.items())
    yield entry


def _passages(lines: Iterable[str]) -> Iterator[CreatureText]:
    """Stats that plainly belong together: on neighboring lines that are laid out alike.

    Joining these whole keeps a block that lacks its HD from taking the next block's.
    """
    passage, layout = CreatureText(), ""
    loose_lines: list[str] = []  # Since the last stat. One of them may be the next title.
    for line, lead, stats in _unwrapped(lines):
        if not stats:
            loose_lines.append(lead)
            continue
        for part in _creatures_in_line(lead, stats):
            part.title = part.title or names.choose_title(loose_lines)
            if loose_lines or _layout(line, stats) != layout or passage.is_followed_by(part):
                yield passage
                passage, layout, loose_lines = part, _layout(line, stats), []
            else:
                passage.add(part.stats.items())
    yield passage


def _layout(line: str, stats: list[Stat]) -> str:
    if len(stats) > 1:
        return "running text"
    return "table" if "|" in line[:30] else "list"


def _unwrapped(lines: Iterable[str]) -> Iterator[tuple[str, str, list[Stat]]]:
    """Each line with its lead and its stats, once a value that spills over has been mended."""
    earlier: list[tuple[str, str, list[Stat]]] = []  # Held back while its last value may grow.
    for line in lines:
        lead, stats = split_at_labels(line)
        if len(stats) == 1 and lead.strip("| ") and names.is_sentence(lead):
            lead, stats = line, []  # "Curled up, it has AC 2."
        if earlier and _spills_over(earlier[0][2], lead, stats):
            kind, value = earlier[0][2][-1]
            earlier[0][2][-1] = Stat(kind, f"{value[:_LONGEST_VALUE]} {lead.lstrip('| ')}")
            lead = ""
            if not stats:
                continue
        yield from earlier
        earlier = [(line, lead, stats)] if stats else []
        if not stats:
            yield line, lead, stats
    yield from earlier


def _spills_over(above: list[Stat], lead: str, stats: list[Stat]) -> bool:
    """Whether the words that open a line finish the last value of the line above."""
    kind, value = above[-1]
    if not value.strip(" .:|="):
        return kind not in VITAL or lead[:1].isdigit() or not names.is_title(lead)
    if not lead.strip("| "):
        return False
    if lead.startswith(("(", "[")) or lead.count(")") > lead.count("("):
        return True
    if stats and not names.has_word(lead):
        return kind not in VITAL
    if len(above) == 1:
        return False  # Only running text is wrapped.
    if stats:
        return not any(stat.kind in _SIGNS_OF_LIFE for stat in stats)
    return kind in ("attacks", "saves") and not names.is_title(lead)


def _creatures_in_line(lead: str, stats: list[Stat]) -> list[CreatureText]:
    """A line's creatures: one or, as in "2 orcs (AC 6; HD 1) and an ogre (AC 5; HD 4)", more."""
    entries = [CreatureText(lead if names.has_word(lead) else "")]
    for (kind, value), following in pairwise(stats):
        title = _next_title(value, following.kind, seen={*entries[-1].stats, kind})
        entries[-1].add([(kind, value.removesuffix(title or ""))])
        if title is not None:
            entries.append(CreatureText(title))
    entries[-1].add(stats[-1:])
    # A lone stat late in a line is a remark, as in "Special: curls up for AC 2".
    return entries[:1] + [e for e in entries[1:] if len(e.stats) > 1 or names.is_title(e.title)]


def _next_title(value: str, next_kind: str, seen: set[str]) -> str | None:
    """If a new creature starts with the next stat, its title, from the end of this value."""
    if next_kind not in VITAL or not seen & VITAL:
        return None
    *clauses, last = _CLAUSE_END.split(value)
    if not clauses:
        *clauses, last = _CAPITAL_AFTER_FIGURE.split(value, maxsplit=1)
    ending = last.rstrip()[-1:]
    may_be_title = clauses and names.has_word(last) and ending not in ",;"
    if may_be_title and (next_kind in seen or ending in ":("):
        return last
    return "" if seen >= VITAL else None
