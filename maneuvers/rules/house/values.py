"""The kinds of value that house rules hold, each with the check that it must pass."""

import re
import unicodedata
from collections.abc import Callable, Collection
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError

from maneuvers.rules import limits
from maneuvers.rules.abilities import ABILITIES
from maneuvers.rules.damage import read_damage
from maneuvers.rules.questions import read_number
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.wording import as_slug, listing

T = TypeVar("T")

SLUG_LENGTH = 60

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def mistake(message: str, *place: str) -> PydanticCustomError:
    """An error for pydantic to report. `place` leads from the table checked to the key at fault."""
    return PydanticCustomError(
        "bad_house_rule", "{problem}", {"problem": message.removesuffix("."), "place": place}
    )


def reading(read: Callable[..., T], *arguments: Any) -> T:
    """Call one of the rules' readers where pydantic can say which value it refused."""
    try:
        return read(*arguments)
    except Refusal as refusal:
        raise mistake(refusal.message) from None


def whole(low: int, high: int) -> BeforeValidator:
    return BeforeValidator(
        lambda value: reading(read_number, str(value).removesuffix(".0"), low, high)
    )


def one_of(options: Collection[str], *, or_none: bool = False) -> BeforeValidator:
    def read(value: Any) -> str:
        chosen = next((each for each in options if as_slug(each) == as_slug(value)), None)
        if chosen is None and not (or_none and value == ""):
            raise mistake(f"This can be {listing(options, 'or')}")
        return chosen or ""

    return BeforeValidator(read)


def _text(longest: int, *, one_line: bool) -> AfterValidator:
    def read(typed: str) -> str:
        typed = unicodedata.normalize("NFC", typed)  # So that names which look alike are alike.
        text = " ".join(typed.split()) if one_line else "\n".join(typed.splitlines()).strip()
        if len(text) > longest:
            raise mistake(f"This can be at most {longest:,} characters long")
        if _UNPRINTABLE.search(text):
            raise mistake("Control characters are not allowed")
        return text

    return AfterValidator(read)


def _given(text: str) -> str:
    if not text:
        raise mistake("This cannot be empty")
    return text


def _slug(typed: str) -> str:
    slug: str = as_slug(typed)
    if not re.fullmatch(f"[a-z0-9][-a-z0-9]{{0,{SLUG_LENGTH - 1}}}", slug):
        raise mistake(f"A key is up to {SLUG_LENGTH} plain letters, digits and hyphens")
    return slug


def read_dice(typed: Any) -> str:
    """Dice in their usual spelling. They must be few enough to give exact odds for."""
    return str(reading(read_damage, str(typed))) if str(typed).strip() else ""


def keyed(table: Any, spell: Callable[[str], str] = as_slug) -> Any:
    """A table with its keys respelled. Two that come out alike are a mistake."""
    if not isinstance(table, dict):
        return table
    if len(table) > limits.HOMEBREW_ENTRIES:  # Counted here, since pydantic counts a table last.
        raise mistake(f"This can hold {limits.HOMEBREW_ENTRIES} entries at most")
    tidy = {}
    for typed, value in table.items():
        if (key := spell(str(typed))) in tidy:
            raise mistake("This is given twice", key)
        tidy[key] = value
    return tidy


def as_key(typed: str) -> str:
    return str(as_slug(typed)).replace("-", "_")


# For a list or table of plain values: a million wrong ones would be a million mistakes.
TO_FIRST_MISTAKE = Field(fail_fast=True)
GIVEN = AfterValidator(_given)
EntryKey = Annotated[str, AfterValidator(_slug)]
Title = Annotated[str, _text(limits.NAME_LENGTH, one_line=True)]
Sentence = Annotated[str, _text(limits.REASON_LENGTH, one_line=True)]
Text = Annotated[str, _text(limits.TEXT_LENGTH, one_line=False)]
DiceText = Annotated[str, BeforeValidator(read_dice)]
AbilityOrNone = Annotated[str, one_of(ABILITIES, or_none=True)]


class Entry(BaseModel):
    """Keys may be in any letter case. An unknown one is refused, since it is probably a slip."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        if isinstance(data, dict) and len(data) > len(cls.model_fields) + limits.MOST_PROBLEMS:
            raise mistake(f"This has too many keys. It takes only {listing(cls.model_fields)}")
        return keyed(data, as_key)
