"""The values that files and API calls are made of, read as people type them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    PlainSerializer,
    create_model,
    model_validator,
)
from pydantic_core import PydanticCustomError
from pydantic_core.core_schema import literal_schema

from maneuvers.rules import abilities, limits
from maneuvers.rules.fields import Choice, Number, SheetField, Words
from maneuvers.rules.house.amendments import Amendments
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.wording import as_slug


def problem(code: str, message: str) -> PydanticCustomError:
    """A refusal that pydantic reports along with the field that caused it."""
    return PydanticCustomError(code, "{problem}", {"problem": message})


def refusal_at(path: Iterable[object], error: Any) -> Refusal:
    """One of pydantic's errors, with the path to its field in front."""
    path = [*path, *error.get("ctx", {}).get("place", ())]  # House rules say where in a table.
    field = ".".join(str(part)[: limits.NAME_LENGTH] for part in path if part != "[key]")
    code = error["type"] if "problem" in error.get("ctx", {}) else "invalid"
    message = error["msg"].removesuffix(".") + "."
    return Refusal(code, f"{field}: {message}" if field else message)


def readable_by(parse: Callable[[str], object]) -> AfterValidator:
    def check(text: str) -> str:
        try:
            parse(text)
        except Refusal as refusal:
            raise problem(refusal.code, refusal.message) from None
        return text

    return AfterValidator(check)


def literal_of(options: Iterable[str]) -> GetPydanticSchema:
    """A Literal whose values come from the rules."""
    return GetPydanticSchema(lambda source, handler: literal_schema(list(options)))


def _no_flag(value: Any) -> Any:
    if isinstance(value, bool):  # pydantic would read true as 1.
        raise problem("invalid", "Input should be a whole number")
    return value


def _storable(text: str) -> str:
    if "\0" in text:  # As in the site's forms: PostgreSQL cannot keep one.
        raise problem("invalid", "Null characters are not allowed")
    return text.replace("\r\n", "\n")


def _a_score(score: int) -> int:
    low, high = abilities.LOWEST_SCORE, abilities.HIGHEST_SCORE
    if not low <= score <= high:
        raise problem("bad_score", f"A score runs from {low} to {high}")
    return score


WHOLE = BeforeValidator(_no_flag)
ANY_CASE = BeforeValidator(as_slug)
STORABLE = AfterValidator(_storable)
_ONE_LINE = AfterValidator(lambda text: " ".join(_storable(text).split()))

Slug = Annotated[str, Field(max_length=limits.NAME_LENGTH), ANY_CASE]
Line = Annotated[str, Field(max_length=limits.NAME_LENGTH), _ONE_LINE]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH), _ONE_LINE]
Reason = Annotated[str, Field(max_length=limits.REASON_LENGTH), _ONE_LINE]
LogText = Annotated[str, Field(max_length=limits.TEXT_LENGTH), STORABLE]
Level = Annotated[int, Field(ge=1), WHOLE]
Day = Annotated[int, Field(ge=1, le=10**9), WHOLE]
Ability = Annotated[str, literal_of(abilities.ABILITIES), ANY_CASE]
HouseRules = Annotated[Amendments, PlainSerializer(Amendments.to_data)]
Score = Annotated[
    int,
    Field(
        json_schema_extra={"minimum": abilities.LOWEST_SCORE, "maximum": abilities.HIGHEST_SCORE}
    ),
    WHOLE,
    AfterValidator(_a_score),
]


class Lenient(BaseModel):
    """An object whose keys may be in any letter case, and in which null means "left out"."""

    model_config = ConfigDict(str_strip_whitespace=True, serialize_by_alias=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        if isinstance(data, cls):
            return data
        if not isinstance(data, dict):
            raise problem("invalid", "Input should be a JSON object")
        if len(data) > limits.KEYS_AN_OBJECT:
            raise problem("invalid", f"An object can have {limits.KEYS_AN_OBJECT} keys at most")
        tidy: dict[str, Any] = {}
        for typed, value in data.items():
            key = typed.strip().lower()
            if value is None:
                continue
            if key in tidy and tidy[key] != value:
                raise problem("invalid", f"{key!a:.{limits.NAME_LENGTH}} is given twice")
            tidy[key] = value
        cls.check_first(tidy)
        return tidy

    @classmethod
    def check_first(cls, data: dict[str, Any]) -> None:
        """Raise a problem that would make every other one beside the point."""


def with_fields(base: type[Lenient], definitions: Mapping[str, SheetField]) -> Any:
    """A model to inherit from, which has these fields of a sheet besides those of `base`."""
    fields: dict[str, Any] = {
        key: (_type_of(each), Field(each.default, description=each.note or None))
        for key, each in definitions.items()
    }
    return create_model("SheetFields", __base__=base, **fields)


def _type_of(definition: SheetField) -> Any:
    match definition:
        case Number(low=low, high=high):
            number = Annotated[int, Field(ge=low, le=high), WHOLE]
            return number | None if definition.default is None else number
        case Choice():
            return Annotated[str, literal_of(definition.options), ANY_CASE]
        case Words(length=length, parse=parse) if parse:
            return Annotated[str, Field(max_length=length), readable_by(lambda t: t and parse(t))]
        case Words(length=length, multiline=multiline):
            return Annotated[str, Field(max_length=length), STORABLE if multiline else _ONE_LINE]
    return bool
