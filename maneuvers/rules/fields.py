"""The kinds of field that a sheet has.

A field is defined once, in `creatures.Traits` if a fight reads it and otherwise in `sheets.FIELDS`:

    torches: int = trait(Number("Torches", 0, 20, default=0, waits=True))

Forms, files, the API, the history and the referee's queue are all made from those definitions.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from maneuvers.rules import limits


@dataclass(frozen=True)
class SheetField:
    label: str
    _: KW_ONLY
    default: Any = None
    prompt: str = ""  # A form's label, where that says more.
    note: str = ""  # For the schemas of files and the API.
    waits: bool = False  # A player's change counts only once the referee approves it.
    only_for: Literal["character", "npc", "unclaimed", None] = None


@dataclass(frozen=True)
class Number(SheetField):
    low: int
    high: int
    optional: bool = False  # Left empty in a form, it takes its default.


@dataclass(frozen=True)
class Flag(SheetField):
    default: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Choice(SheetField):
    options: Mapping[str, str]  # Each value, and what a form calls it.


@dataclass(frozen=True)
class Words(SheetField):
    default: str = field(default="", kw_only=True)
    length: int = limits.NAME_LENGTH
    optional: bool = False
    multiline: bool = False
    parse: Callable[[str], str] | None = None  # Gives the usual spelling, or raises a Refusal.


def trait(definition: SheetField) -> Any:
    """A dataclass attribute that carries its definition, and has that one's default."""
    return field(default=definition.default, metadata={"definition": definition})
