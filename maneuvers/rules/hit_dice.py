"""Hit Dice as a stat block prints them."""

import re
from dataclasses import dataclass
from typing import Self

from maneuvers.rules.refusals import Refusal
from maneuvers.rules.wording import plain_dashes

_WHOLE = re.compile(r"([0-9]{1,2})(?:\+([0-9]{0,2})|-[0-9])?")
_UNDER_ONE = re.compile(r"1/[2-8]|[1-9][0-9]?(?:[d-][1-9][0-9]?)?hp")
_FROM_TO = re.compile(r"([0-9]{1,2})-([0-9]{1,2})")
_TRIMMINGS = re.compile(r"^hd:?|hd$|\([0-9]{1,4}hp\)$")
_FRACTIONS = str.maketrans({"½": "1/2", "¼": "1/4", "⅛": "1/8", "\N{FRACTION SLASH}": "/"})


@dataclass(frozen=True)
class HitDice:
    """A creature's HD. `text` is ASCII without spaces or stars, such as "3+1", "1/2" or "2hp"."""

    text: str
    dice: int
    plus: int = 0

    @classmethod
    def parse(cls, typed: str) -> Self:
        words = plain_dashes(typed).translate(_FRACTIONS).lower().replace("*", " ").split()
        text = _TRIMMINGS.sub("", re.sub(r" ?([-+/]|hp) ?", r"\1", " ".join(words))).strip()
        if text == "0.5":
            text = "1/2"
        if (ends := _FROM_TO.fullmatch(text)) and int(ends[1]) < int(ends[2]):
            raise Refusal("bad_hit_dice", f"{text} is a range. Give this one creature’s Hit Dice.")
        if _UNDER_ONE.fullmatch(text):
            return cls(text, 0)
        if whole := _WHOLE.fullmatch(text):
            return cls(text, int(whole[1]), int(whole[2] or 0))
        raise Refusal(
            "bad_hit_dice", "Write Hit Dice as a stat block does: 0 to 99, 3+1, 1-1, 1/2 or 2hp."
        )

    @classmethod
    def of(cls, dice: int) -> Self:
        return cls(str(dice), dice)

    def __str__(self) -> str:
        return self.text
