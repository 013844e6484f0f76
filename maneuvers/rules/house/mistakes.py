"""What is wrong with some house rules, and where, in words for a referee."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pydantic import ValidationError

from maneuvers.rules.classes import CharacterClass
from maneuvers.rules.house.amendments import Amendments
from maneuvers.rules.rulebook import Maneuver

_PLAINER = {
    "missing": "This is missing",
    "extra_forbidden": "Tiltyard does not know this key. Check its spelling",
    "string_type": "This should be text, in quotes",
    "bool_type": "This should be true or false",
    "bool_parsing": "This should be true or false",
    "dict_type": "This should be a table of keys and values",
    "model_type": "This should be a table of keys and values",
    "tuple_type": "This should be a list, in square brackets",
    "too_long": "This can hold {max_length} entries at most",
}


@dataclass(frozen=True)
class Mistake:
    place: tuple[str | int, ...]
    message: str

    def __str__(self) -> str:
        keys = (
            f" (no. {key + 1})" if isinstance(key, int) else f".{key:.60}" for key in self.place
        )
        path = "".join(keys).removeprefix(".")
        return f"{path}: {self.message}" if path else self.message


def mistakes_in(error: ValidationError) -> list[Mistake]:
    mistakes = []
    for each in error.errors():
        context = each.get("ctx", {})
        place = (*(key for key in each["loc"] if key != "[key]"), *context.get("place", ()))
        plainer = _PLAINER.get(each["type"], "").format(**context)
        mistakes.append(Mistake(place, f"{plainer or each['msg']}."))
    return mistakes


def namesakes(amendments: Amendments) -> Iterator[Mistake]:
    """A mistake for each class or maneuver that has another's name, as pages would mix them up."""
    book = amendments.rulebook()
    kinds: dict[str, Mapping[str, CharacterClass | Maneuver]]
    kinds = {"class": book.all_classes, "maneuver": book.all_maneuvers}
    for noun, entries in kinds.items():
        names: set[str] = set()
        for slug, entry in sorted(entries.items(), key=lambda item: item[1].house):
            if entry.name.casefold() in names:
                section = "classes" if noun == "class" else "maneuvers"
                if slug not in getattr(amendments, section):
                    section = "rewordings"
                yield Mistake((section, slug, "name"), f"Another {noun} is called {entry.name}.")
            names.add(entry.name.casefold())
