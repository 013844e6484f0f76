"""Sentences with slots for who is who, so that a rule is written once for every reader.

"[You] hit[s] [the foe]." is filled as "Maud hits Ogre." or, with no names, "You hit the foe."
A verb that changes more than its ending gives both forms: "[You] [are|is] Held."
"""

import re
from collections.abc import Collection

from maneuvers.rules.dice import Side

_SLOT = re.compile(r"\[\[|\[([^\[\]]*)\]")


def verbatim(text: str) -> str:
    """Someone's own text, escaped so that nothing in it is taken for a slot."""
    return text.replace("[", "[[")


def secret(side: Side, words: str) -> str:
    """Part of a sentence that is left out while the numbers of `side` are hidden."""
    return f"[{side}:{words}]"


def fill(sentence: str, actor: str = "", target: str = "", hidden: Collection[Side] = ()) -> str:
    slots = {"s": "s" if actor else "", "es": "es" if actor else ""}
    for slot, name in (("you", actor), ("your", actor and f"{actor}’s"), ("the foe", target)):
        slots |= {each: name or each for each in (slot, slot.capitalize())}

    def filled(slot: re.Match[str]) -> str:
        match re.split("([|:])", slot[1] or "", maxsplit=1):
            case [second_person, "|", third_person]:
                return third_person if actor else second_person
            case [side, ":", words]:
                return "" if side in hidden else words
        return "[" if slot[1] is None else slots.get(slot[1], slot[0])

    return _SLOT.sub(filled, sentence)
