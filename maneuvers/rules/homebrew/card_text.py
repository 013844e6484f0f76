"""A recipe in words, so that a homebrew card says what its dice will do."""

import re
from collections.abc import Mapping

from maneuvers.rules.conditions import Condition
from maneuvers.rules.dice import Dice, Side
from maneuvers.rules.recipes import Recipe, filled
from maneuvers.rules.sentences import fill, verbatim
from maneuvers.rules.wording import count, listing, signed

MODIFIED = {
    "attack": "attacks",
    "maneuver": "maneuver rolls",
    "initiative": "initiative",
    "ac": "AC",
    "attacked": "attacks on it",
}

# What is rolled, what a success is called, and what a failure is.
_METHODS = {
    "maneuver": ("", "Success.", "Failure."),
    "attack": ("Attack.", "Hit.", "Miss."),
    "save": ("The foe makes a {ability}save.", "It fails.", "It passes."),
    "contest": ("Roll a STR contest.", "You win.", "Otherwise."),
    "none": ("This takes no roll.", "Effect.", ""),
}
_DAMAGE_AND_ITS_UNIT = re.compile(r"\{\s*damage\s*\} (points of )?damage", re.I)


def rule(recipe: Recipe, condition: Condition | None) -> str:
    """In Markdown."""
    roll, won, lost = _METHODS[recipe.method]
    opening = [roll.format(ability=f"{recipe.save_ability.upper()} ".lstrip())]
    if recipe.modifier:
        opening.append(f"Your roll has {signed(recipe.modifier)}.")
    if recipe.penalty != Dice():
        opening.append(f"Subtract a further {recipe.penalty} from your roll.")
    if opening[1:]:
        opening.append("Every number given for this maneuver includes that.")
    damage = "your weapon’s" if recipe.damage == "weapon" else str(recipe.damage)
    names = {"margin": "(your margin)", "damage": damage, "rounds": str(recipe.rounds)}
    if recipe.damage == "weapon":
        names["damage"] = "your weapon’s damage"

    def unrolled(sentence: str) -> str:
        if recipe.damage == "weapon":
            sentence = _DAMAGE_AND_ITS_UNIT.sub("{damage}", sentence)
        return _literally(filled(sentence, lambda blank: names.get(blank, blank)))

    gains = [unrolled(recipe.success)]
    if recipe.damage and "damage" not in recipe.stated:
        gains.append(f"The foe takes {damage} damage.")
    if condition:
        length = _length(recipe.rounds) if recipe.rounds else ""
        gains += [_literally(fill(suffering(condition, recipe.on, length))), condition.text]
        if not length or condition.ends_sooner:
            gains.append(f"*Ends:* {condition.ends}")
    paragraphs = [
        " ".join(opening),
        f"**{won}** {' '.join(filter(None, gains))}" if any(gains) else "",
        f"**{lost}** {unrolled(recipe.failure)}" if lost and recipe.failure else "",
    ]
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))


def suffering(condition: Condition, on: Side, length: str) -> str:
    """A referee's name for a condition may be any part of speech, so it is quoted."""
    who = "[You] [are|is]" if on == "actor" else "[The foe] is"
    state = f"“{verbatim(condition.name)}”" if condition.house else condition.name.lower()
    return f"{who} {state} for {length}." if length else f"{who} {state}."


def modifiers(amounts: Mapping[str, int], on: Side) -> str:
    has, whom = ("[You] [have|has]", "[you]") if on == "actor" else ("It has", "it")
    own = [
        f"{signed(n)} to {MODIFIED[k]}" for k, n in amounts.items() if k not in ("ac", "attacked")
    ]
    if armor := amounts.get("ac"):
        own.append(f"AC {abs(armor)} {'better' if armor > 0 else 'worse'}")
    sentences = [f"{has} {listing(own)}."] if own else []
    if opening := amounts.get("attacked"):
        sentences.append(f"Attacks on {whom} have {signed(opening)}.")
    return " ".join(sentences)


def ending(rounds: Dice | None, until: str) -> str:
    if rounds is None:
        return until or "When the referee says so."
    return f"After {_length(rounds)}." + (f" Or sooner: {until}" if until else "")


def _length(rounds: Dice) -> str:
    return f"{rounds} rounds" if rounds.groups else count(rounds.bonus, "round")


def _literally(text: str) -> str:
    """Plain text, safe from being read as Markdown."""
    return re.sub(r"([\\`*_\[\]<>&])", r"\\\1", text)
