"""Forms for what is written on a sheet."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django import forms

from characters.forms.fields import (
    ac_field,
    ar_field,
    first_hit_points_field,
    hit_dice_field,
    hit_points_field,
    legs_field,
    martial_levels_field,
    player_name_field,
    score_fields,
    size_field,
)
from characters.models import Character
from characters.operations.sheets import ChangedMeanwhile
from maneuvers.fields import NumberField
from maneuvers.rules import limits
from maneuvers.rules.abilities import ABILITIES
from maneuvers.rules.creatures import DESCENDING_AC_RANGE, flip_armor_class
from maneuvers.rules.experience import BONUS_RANGE
from maneuvers.rules.limits import MOST_HIT_POINTS
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.rulebook import Rulebook
from maneuvers.rules.sheets import DERIVABLE, MOST_XP
from maneuvers.rules.wording import number


class NotesField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def _career_fields(rulebook: Rulebook, holder: Character | None = None) -> dict[str, forms.Field]:
    """A character may stay in a class, and at a level, that the rules have stopped offering."""
    classes = list(rulebook.classes.values())
    if holder and holder.class_slug not in rulebook.classes:
        classes.append(rulebook.any_class(holder.class_slug))
    highest = max(holder.level if holder else 1, *(each.last_level for each in classes))
    return {
        "class_slug": forms.ChoiceField(label="Class", choices=[(c.slug, c.name) for c in classes]),
        "level": NumberField("Level", 1, highest),
        "xp": NumberField("XP", 0, MOST_XP, steps=False, required=False),
        "waived": forms.BooleanField(
            label="The referee waives the class’s minimum scores", required=False
        ),
    }


class EntriesForm(forms.Form):
    """What every form with a name and scores can do."""

    use_required_attribute = False  # An empty score is rolled, and folded fields cannot be shown.

    name = forms.CharField(max_length=limits.NAME_LENGTH)

    def scores(self) -> Iterator[forms.BoundField]:
        return (self[ability] for ability in ABILITIES)

    def refuse(self, refusal: Refusal) -> None:
        field = {"above_max_level": "level", "ability_requirement": "waived"}.get(refusal.code)
        self.add_error(field, refusal.message)

    @property
    def offers_waiver(self) -> bool:
        return "waived" in self.fields and bool(self["waived"].errors or self["waived"].value())


class NewCharacterForm(EntriesForm):
    max_hp = first_hit_points_field()

    def __init__(self, rulebook: Rulebook, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields |= _career_fields(rulebook) | score_fields(required=True)
        self.fields["max_hp"].widget.attrs["placeholder"] = "rolled if empty"
        for ability in ABILITIES:
            self.fields[ability].widget.attrs["placeholder"] = "3d6"
        self.rulebook = rulebook

    def clean(self) -> None:
        chosen = self.rulebook.classes.get(self.cleaned_data.get("class_slug", ""))
        if chosen and chosen.hit_die is None and self.cleaned_data.get("max_hp", 0) is None:
            self.add_error("max_hp", f"The {chosen.name} class has no hit die to roll. Type them.")


class SheetForm(EntriesForm):
    """Each field carries the value that the page showed, so that only what was changed is saved."""

    hp = hit_points_field()
    max_hp = NumberField("Maximum hit points", 1, MOST_HIT_POINTS)
    ac_descending = NumberField("Descending AC", *DESCENDING_AC_RANGE)
    ac = ac_field()
    ar = ar_field()
    shield = forms.BooleanField(label="Carries a shield", required=False)
    size = size_field()
    martial_levels = martial_levels_field(required=False)
    notes = NotesField(
        max_length=limits.TEXT_LENGTH, required=False, widget=forms.Textarea({"rows": 6})
    )

    def __init__(self, character: Character, data: Any = None) -> None:
        super().__init__(data)
        self.fields |= score_fields(required=not character.is_npc)
        rulebook = character.rulebook
        self.fields |= _npc_fields() if character.is_npc else _career_fields(rulebook, character)
        if not character.is_npc:
            self.fields["xp_bonus"] = NumberField("XP bonus (%)", *BONUS_RANGE, required=False)
        if not (character.is_npc or character.owner_id):
            self.fields["player_name"] = player_name_field()
        for key, derived in character.sheet().derived().items():
            limit = DERIVABLE[key]
            field = NumberField(
                limit.label, limit.low, limit.high, steps=key != "next_level_xp", required=False
            )
            if derived.by_the_book is not None:
                field.widget.attrs["placeholder"] = number(derived.by_the_book)
            self.fields[key] = field
        self.initial = {key: character.read(key) for key in self.fields if key != "ac_descending"}
        self.initial["ac_descending"] = flip_armor_class(character.ac)
        for each in self.fields.values():
            each.show_hidden_initial = True

    def overrides(self) -> Iterator[forms.BoundField]:
        return (self[key] for key in (*DERIVABLE, "martial_levels"))

    @property
    def overrides_need_a_look(self) -> bool:
        return any(field.errors or field.value() not in (None, "") for field in self.overrides())

    def clean(self) -> None:
        both = {"ac", "ac_descending"} <= set(self.changed_data) & self.cleaned_data.keys()
        if both and self.cleaned_data["ac"] != flip_armor_class(self.cleaned_data["ac_descending"]):
            self.add_error("ac", "The two ACs disagree. Change just one: the other will follow.")

    def clean_xp(self) -> int:
        return int(self.cleaned_data["xp"] or 0)

    def clean_xp_bonus(self) -> int:
        return int(self.cleaned_data["xp_bonus"] or 0)

    def changes(self) -> dict[str, Any]:
        changes = {key: self.cleaned_data[key] for key in self.changed_data}
        if "ac_descending" in changes:
            changes["ac"] = flip_armor_class(changes.pop("ac_descending"))
        return changes

    def seen(self) -> dict[str, Any]:
        """What the page showed for each entry that is being changed."""
        seen = {}
        for key in self.changes():
            if (shown := self[key].html_initial_name) in self.data:
                with suppress(forms.ValidationError):
                    seen[key] = self.fields[key].to_python(self.data[shown])
        return seen

    def refuse(self, refusal: Refusal) -> None:
        if not isinstance(refusal, ChangedMeanwhile):
            return super().refuse(refusal)
        # Having been told, the player may save over it.
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data[self[refusal.key].html_initial_name] = refusal.value
        if refusal.key == "ac" and "ac" not in self.changed_data:
            self.data["ac"] = refusal.value  # Or it would seem to have been typed too.
            return self.add_error("ac_descending", refusal.message)
        return self.add_error(refusal.key, refusal.message)


def _npc_fields() -> dict[str, forms.Field]:
    return {
        "hd": hit_dice_field(),
        "legs": legs_field(),
        "living": forms.BooleanField(label="A living thing", required=False),
        "reveal": forms.ChoiceField(label="Players see", choices=Character.Reveal.choices),
    }
