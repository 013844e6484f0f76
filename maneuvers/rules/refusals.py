"""The one way in which Tiltyard says no."""

from collections.abc import Iterable
from itertools import islice

from maneuvers.rules.limits import MOST_PROBLEMS


class Refusal(Exception):
    """Something is not allowed: `code` is for programs, `message` is a sentence for the player."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Faults(Refusal):
    """Several things that are wrong with one file, so that they can be mended in one go."""

    def __init__(self, refusals: Iterable[Refusal]) -> None:
        self.each = list(islice(refusals, MOST_PROBLEMS))
        super().__init__(self.each[0].code, " ".join(each.message for each in self.each))
