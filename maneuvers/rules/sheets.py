"""The fields of a sheet, and the numbers that follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from maneuvers.rules import abilities, limits
from maneuvers.rules.classes import CharacterClass
from maneuvers.rules.creatures import SAVES, TRAITS, UNARMED, Creature, Traits
from maneuvers.rules.dice import Dice
from maneuvers.rules.experience import BONUS_RANGE
from maneuvers.rules.fields import Choice, Flag, Number, SheetField, Words
from maneuvers.rules.hit_dice import HitDice
from maneuvers.rules.limits import LEAST_HIT_POINTS, MOST_HIT_POINTS
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.rulebook import Rulebook

MOST_XP = 99_999_999
NO_CLASS = CharacterClass("", "NPC", class_slots=(), skill_slots=())


def _override(label: str, low: int, high: int) -> Number:
    return Number(label, low, high, optional=True, waits=True)


# The numbers that a class's tables supply, unless others are typed.
DERIVABLE = {
    "attack_bonus": _override("Attack bonus", *limits.ATTACK_BONUS_RANGE),
    **{f"save_{save}": _override(f"Save against {save}", 2, 20) for save in SAVES},
    **{f"modifier_{a}": _override(f"{a.upper()} modifier", -10, 10) for a in abilities.ABILITIES},
    "next_level_xp": _override("XP for the next level", 0, MOST_XP),
}
REVEALS = {
    "nothing": "Nothing",
    "name": "Its name",
    "teacher": "Its name, and what it teaches",
    "everything": "Its name, maneuvers and numbers",
}
_SCORES = abilities.LOWEST_SCORE, abilities.HIGHEST_SCORE
_EARNED: dict[str, Any] = {"waits": True, "only_for": "character"}

# Every field that can be edited on a sheet, in the order that the history lists changes.
FIELDS: dict[str, SheetField] = {
    "name": Words("Name"),
    "class_slug": Choice("Class", {}, **_EARNED),  # Each rulebook has its own options.
    "level": Number("Level", 1, limits.LAST_LEVEL, default=1, **_EARNED),
    "xp": Number("XP", 0, MOST_XP, default=0, optional=True, **_EARNED),
    "xp_bonus": Number("XP bonus (%)", *BONUS_RANGE, default=0, optional=True, **_EARNED),
    "player_name": Words("Player", optional=True, only_for="unclaimed"),
    **{ability: Number(ability.upper(), *_SCORES, waits=True) for ability in abilities.ABILITIES},
    "waived": Flag(
        "Minimum scores waived",
        prompt="The referee waives the class’s minimum scores",
        note="The class’s minimum scores are waived.",
        **_EARNED,
    ),
    "martial_levels": _override("Martial levels", 0, 100),
    "max_hp": Number(
        "Maximum hit points", 1, MOST_HIT_POINTS, note="Left out, it is rolled.", waits=True
    ),
    "hp": Number("Hit points", LEAST_HIT_POINTS, MOST_HIT_POINTS, prompt="Hit points now"),
    **TRAITS,
    "hd": Words(
        "HD", 10, parse=lambda text: HitDice.parse(text).text, prompt="Hit Dice", only_for="npc"
    ),
    "reveal": Choice("Revealed", REVEALS, default="nothing", prompt="Players see", only_for="npc"),
    **DERIVABLE,
    "notes": Words("Notes", limits.TEXT_LENGTH, optional=True, multiline=True),
}
WAITING_FIELDS = {key for key, definition in FIELDS.items() if definition.waits}


@dataclass(frozen=True)
class Derived:
    """`by_the_book` is None where the class has no table, and the player types the number."""

    by_the_book: int | None
    typed: int | None

    @property
    def value(self) -> int | None:
        return self.by_the_book if self.typed is None else self.typed

    @property
    def overridden(self) -> bool:
        return self.typed is not None and self.by_the_book is not None


@dataclass(frozen=True)
class Weapon:
    name: str
    dice: Dice
    adds_strength: bool = False
    stabbing: bool = False
    polearm: bool = False  # A spear, a polearm or a staff.


@dataclass(frozen=True)
class Sheet(Traits):
    """A sheet as the rules read it. A foe has `hd` in place of a class, and may lack scores."""

    rulebook: Rulebook
    class_slug: str
    level: int
    abilities: Mapping[str, int]
    name: str = ""
    xp: int = 0
    weapons: tuple[Weapon, ...] = ()
    overrides: Mapping[str, int] = field(default_factory=dict)  # Keyed as DERIVABLE is.
    hd: HitDice | None = None
    typed_martial_levels: int | None = None  # For a character of several classes.

    @property
    def character_class(self) -> CharacterClass:
        return NO_CLASS if self.hd else self.rulebook.any_class(self.class_slug)

    @property
    def class_and_level(self) -> str:
        """Such as "Fighter 6", or "HD 4+1" for an NPC."""
        return f"HD {self.hd}" if self.hd else f"{self.character_class.name} {self.level}"

    @property
    def class_is_unknown(self) -> bool:
        return not (self.hd or self.class_slug in self.rulebook.all_classes)

    @property
    def martial_levels(self) -> int:
        if self.typed_martial_levels is not None:
            return self.typed_martial_levels
        if self.hd:
            return self.creature().hit_dice(self.rulebook)
        return self.level if self.character_class.martial else 0

    def derived(self) -> dict[str, Derived]:
        book = self._by_the_book()
        return {key: Derived(book.get(key), self.overrides.get(key)) for key in DERIVABLE}

    def _by_the_book(self) -> dict[str, int]:
        character_class = self.character_class
        book = {f"modifier_{a}": abilities.modifier(score) for a, score in self.abilities.items()}
        if row := character_class.row(self.level):
            if row.attack_bonus is not None:
                book["attack_bonus"] = row.attack_bonus
            book |= {f"save_{save}": n for save, n in zip(SAVES, row.saves, strict=False)}
        if following := character_class.row(self.level + 1):
            book["next_level_xp"] = following.xp
        return book

    @property
    def ready_to_level(self) -> bool:
        needed = self.derived()["next_level_xp"].value
        below_the_last = self.level < self.character_class.last_level
        return below_the_last and needed is not None and self.xp >= needed

    def modifier(self, ability: str) -> int:
        by_the_book = abilities.modifier(self.abilities.get(ability, abilities.AVERAGE_SCORE))
        return self.overrides.get(f"modifier_{ability}", by_the_book)

    def damage(self, weapon: Weapon) -> Dice:
        return weapon.dice.plus(self.modifier("str") if weapon.adds_strength else 0)

    def creature(self) -> Creature:
        """The character as it stands in a fight, with its first weapon in hand."""
        numbers = {**self._by_the_book(), **self.overrides}
        overridden = [a for a in abilities.ABILITIES if f"modifier_{a}" in self.overrides]
        return Creature(
            name=self.name,
            hd=self.hd or HitDice.of(self.level),
            level=None if self.hd else self.level,
            abilities=self.abilities,
            modifiers={a: self.modifier(a) for a in overridden},
            saves={s: n for s in SAVES if (n := numbers.get(f"save_{s}")) is not None},
            attack_bonus=numbers.get("attack_bonus", 0),
            damage=self.damage(self.weapons[0]) if self.weapons else UNARMED,
            **{key: getattr(self, key) for key in TRAITS},
        )

    def problems(self) -> list[Refusal]:
        """What the class does not allow. A referee may waive an ability requirement."""
        character_class = self.character_class
        name, last = character_class.name, character_class.last_level
        problems = []
        if not self.hd and self.class_slug not in self.rulebook.classes:
            problems.append(self.rulebook.lack_of_class(self.class_slug))
        if self.level > last:
            problems.append(Refusal("above_max_level", f"The {name} class ends at level {last}."))
        for ability, least in character_class.minimum_scores.items():
            if self.abilities[ability] < least:
                message = (
                    f"The {name} class needs {ability.upper()} {least} or more, "
                    "unless the referee waives it."
                )
                problems.append(Refusal("ability_requirement", message))
        return problems
