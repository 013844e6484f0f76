"""Names in a rulebook that are too alike, such as "Knockout" beside "Knock-out"."""

from collections.abc import Iterable, Iterator

from maneuvers.rules.classes import CharacterClass
from maneuvers.rules.rulebook import Maneuver, Rulebook
from maneuvers.rules.shorthand import name_key


def look_alikes(rulebook: Rulebook) -> list[str]:
    """A warning for each. They are not refused, since files and stored rules may hold them."""
    return [*_among(rulebook.all_classes.values()), *_among(rulebook.all_maneuvers.values())]


def _among(entries: Iterable[CharacterClass | Maneuver]) -> Iterator[str]:
    first: dict[str, CharacterClass | Maneuver] = {}
    for entry in sorted(entries, key=lambda each: each.house):
        if (other := first.setdefault(name_key(entry.name), entry)) is not entry:
            yield (
                f"“{entry.name}” is easily taken for “{other.name}”. Until one is renamed, "
                f"an import reads any other spelling as “{other.name}”."
            )
