"""A character's decided numbers, and those that follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from maneuvers.rules import abilities
from maneuvers.rules.classes import CharacterClass
from maneuvers.rules.creatures import SAVES, UNARMED, UNARMORED, Creature
from maneuvers.rules.dice import Dice
from maneuvers.rules.hit_dice import HitDice
from maneuvers.rules.limits import ATTACK_BONUS_RANGE
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.rulebook import Rulebook

MOST_XP = 99_999_999
NO_CLASS = CharacterClass("", "NPC", class_slots=(), skill_slots=())


@dataclass(frozen=True)
class Derivable:
    """A number that the tables supply and a table may override."""

    label: str
    low: int
    high: int


DERIVABLE = {
    "attack_bonus": Derivable("Attack bonus", *ATTACK_BONUS_RANGE),
    **{f"save_{save}": Derivable(f"Save against {save}", 2, 20) for save in SAVES},
    **{f"modifier_{a}": Derivable(f"{a.upper()} modifier", -10, 10) for a in abilities.ABILITIES},
    "next_level_xp": Derivable("XP for the next level", 0, MOST_XP),
}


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
class Sheet:
    """A foe has `hd` in place of a class, and only such scores as it was given."""

    rulebook: Rulebook
    class_slug: str
    level: int
    abilities: Mapping[str, int]
    name: str = ""
    xp: int = 0
    ac: int = UNARMORED
    size: str = "medium"
    weapons: tuple[Weapon, ...] = ()
    overrides: Mapping[str, int] = field(default_factory=dict)  # Keyed as DERIVABLE is.
    shield: bool = False
    ar: int = 0
    hd: HitDice | None = None
    legs: int = 2
    living: bool = True
    typed_martial_levels: int | None = None  # For a character of several classes.

    @property
    def character_class(self) -> CharacterClass:
        return NO_CLASS if self.hd else self.rulebook.any_class(self.class_slug)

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
            size=self.size,
            attack_bonus=numbers.get("attack_bonus", 0),
            damage=self.damage(self.weapons[0]) if self.weapons else UNARMED,
            ac=self.ac,
            ar=self.ar,
            shield=self.shield,
            legs=self.legs,
            living=self.living,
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
