"""Entries that several forms ask for, each with the one range that it may have."""

from typing import Any

from django import forms

from maneuvers.fields import NumberField, ParsedField
from maneuvers.rules import limits
from maneuvers.rules.abilities import ABILITIES, HIGHEST_SCORE, LOWEST_SCORE
from maneuvers.rules.creatures import DESCENDING_AC_RANGE, SIZES, flip_armor_class
from maneuvers.rules.hit_dice import HitDice
from maneuvers.rules.limits import AC_RANGE, LEAST_HIT_POINTS, MOST_HIT_POINTS
from maneuvers.rules.rulebook import Rulebook
from maneuvers.rules.sheets import DERIVABLE


def hit_points_field(label: str = "Hit points now", **kwargs: Any) -> NumberField:
    return NumberField(label, LEAST_HIT_POINTS, MOST_HIT_POINTS, **kwargs)


def first_hit_points_field() -> NumberField:
    """For someone new, whose hit points are rolled if none are typed."""
    return NumberField("Hit points", 1, MOST_HIT_POINTS, steps=False, required=False)


def ac_field(**kwargs: Any) -> NumberField:
    return NumberField("Ascending AC", *AC_RANGE, **kwargs)


class DescendingAcField(NumberField):
    """Typed and shown descending, though its value is ascending like every other."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__("Descending AC", *DESCENDING_AC_RANGE, **kwargs)

    def to_python(self, value: Any) -> int | None:
        typed = super().to_python(value)
        return None if typed is None else flip_armor_class(typed)

    def prepare_value(self, value: Any) -> Any:
        return flip_armor_class(value) if isinstance(value, int) else value


def tables_ac_field(rulebook: Rulebook, **kwargs: Any) -> NumberField:
    return ac_field(**kwargs) if rulebook.ascending_ac else DescendingAcField(**kwargs)


def ar_field() -> NumberField:
    return NumberField("Armor rating (AR)", 0, 20)


def attack_bonus_field(**kwargs: Any) -> NumberField:
    bonus = DERIVABLE["attack_bonus"]
    return NumberField(bonus.label, bonus.low, bonus.high, **kwargs)


def martial_levels_field(**kwargs: Any) -> NumberField:
    return NumberField("Martial levels", 0, 99, **kwargs)


def size_field() -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(size, size.title()) for size in SIZES])


def legs_field() -> NumberField:
    return NumberField("Legs", 0, 100)


def hit_dice_field(**kwargs: Any) -> ParsedField:
    return ParsedField(lambda text: HitDice.parse(text).text, label="Hit Dice", **kwargs)


def player_name_field(**kwargs: Any) -> forms.CharField:
    return forms.CharField(label="Player", max_length=limits.NAME_LENGTH, required=False, **kwargs)


def score_fields(*, required: bool) -> dict[str, forms.Field]:
    return {
        ability: NumberField(
            ability.upper(), LOWEST_SCORE, HIGHEST_SCORE, steps=False, required=required
        )
        for ability in ABILITIES
    }
