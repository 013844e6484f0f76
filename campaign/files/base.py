"""The base class, types and checks that the parts of a campaign file share."""

from collections import Counter
from collections.abc import Hashable, Iterable
from datetime import UTC, datetime
from typing import Annotated, Any, Self

from django.db.models import Model
from pydantic import AfterValidator, AwareDatetime, Field

from characters.files.fields import WHOLE, Lenient, problem

Id = Annotated[int, Field(ge=1, le=10**9), WHOLE]
Count = Annotated[int, Field(ge=0, le=10**9), WHOLE]
Moment = Annotated[
    AwareDatetime,
    Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(9999, 1, 1, tzinfo=UTC)),
    AfterValidator(lambda moment: moment.astimezone(UTC)),
]


class StoredRow(Lenient):
    """A database row, as a file holds it. Most of its fields are the columns of the same names."""

    @classmethod
    def from_row(cls, row: Model, **others: Any) -> Self:
        columns = {key: value for key, value in vars(row).items() if key in cls.model_fields}
        return cls.model_validate({**columns, **others})

    def columns(self, *but: str) -> dict[str, Any]:
        return {key: value for key, value in self if key not in but}


def no_repeats(where: str, keys: Iterable[Hashable]) -> None:
    for key, times in Counter(keys).items():
        if times > 1:
            raise problem("invalid", f"{where} has {key} {times} times")


def all_present(what: str, wanted: Iterable[int | None], present: Iterable[int]) -> None:
    if missing := {each for each in wanted if each is not None}.difference(present):
        raise problem("invalid", f"It refers to {what} {min(missing)}, which it does not have")
