"""The rulings and the switches, which share one page."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms

from campaign.house_rules.forms.base import RuleForm
from campaign.referee.forms import approval_field
from characters.models import Party
from maneuvers.fields import NumberField
from maneuvers.rules.house.amendments import (
    HIGHEST_RANK_NUMBER,
    LOWEST_RANK_NUMBER,
    Amendments,
    RankNumbers,
)
from maneuvers.rules.house.mistakes import Mistake
from maneuvers.rules.rulebook import FAMILIES, Family, Ruling

DIRECTIONS = {
    "descending": "Descending: lower is better",
    "ascending": "Ascending: higher is better",
}


class RulingsForm(RuleForm):
    """The rulings and switches. Only changed fields are saved, so a stale tab undoes nothing."""

    approval = approval_field()
    direction = forms.ChoiceField(
        label="Armor class",
        help_text="Both are always shown. This one comes first, and is the one that you type.",
        choices=DIRECTIONS.items(),
        widget=forms.RadioSelect,
    )

    def __init__(self, party: Party, data: Any = None) -> None:
        amendments = party.amendments
        super().__init__(amendments, data)
        book = self.rulebook
        self.initial = {
            "approval": party.approval,
            "direction": "ascending" if book.ascending_ac else "descending",
            **{key: book.reading(key) for key in book.rulings},
            **dict(amendments.rank_numbers),
        }
        for key, ruling in book.rulings.items():
            choices = [(reading.key, reading.label) for reading in ruling.readings]
            self.fields[key] = forms.ChoiceField(label=ruling.title, choices=choices)
        for rank in RankNumbers.model_fields:
            self.fields[rank] = NumberField(rank.title(), LOWEST_RANK_NUMBER, HIGHEST_RANK_NUMBER)
        self.maneuvers = book.all_maneuvers
        self._switches("families", {family: f"Use {family} maneuvers" for family in FAMILIES})
        self._switches("maneuvers", {slug: each.name for slug, each in self.maneuvers.items()})
        classes = book.all_classes
        self._switches("classes", {slug: each.name for slug, each in classes.items()})
        for field in self.fields.values():
            field.show_hidden_initial = True

    def rulings(self) -> Iterator[tuple[Ruling, forms.BoundField]]:
        return ((each, self[key]) for key, each in self.rulebook.rulings.items())

    def ranks(self) -> Iterator[forms.BoundField]:
        return (self[rank] for rank in RankNumbers.model_fields)

    def families(self) -> Iterator[tuple[Family, forms.BoundField, list[forms.BoundField]]]:
        for family in FAMILIES:
            slugs = [slug for slug, each in self.maneuvers.items() if each.family == family]
            yield family, self[f"families.{family}"], [self[f"maneuvers.{s}"] for s in slugs]

    def classes(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("classes.")]

    def changes(self) -> dict[str, Any]:
        """The changed values, less any field that the page lacked, such as a newer class."""
        shown = (name for name in self.changed_data if self[name].html_initial_name in self.data)
        return {name: self.cleaned_data[name] for name in shown}

    def columns(self) -> dict[str, Any]:
        return {name: value for name, value in self.changes().items() if name == "approval"}

    def amended(self, amendments: Amendments) -> Amendments:
        changes = self.changes()
        off = {kind: set(slugs) for kind, slugs in amendments.off}
        for name, on in changes.items():
            kind, _, slug = name.partition(".")
            if kind in off:
                off[kind] = off[kind] - {slug} if on else off[kind] | {slug}
        rulings = {key: changes[key] for key in self.rulebook.rulings if key in changes}
        direction = changes.get("direction")
        return amendments.having(
            ascending_ac=direction == "ascending" if direction else amendments.ascending_ac,
            rulings={**amendments.rulings, **rulings},
            rank_numbers={rank: changes.get(rank, n) for rank, n in amendments.rank_numbers},
            off={kind: sorted(slugs) for kind, slugs in off.items()},
        )

    def field_at(self, mistake: Mistake) -> str | None:
        return None if mistake.place[:1] == ("off",) else super().field_at(mistake)

    def _switches(self, kind: str, labels: Mapping[str, str]) -> None:
        for slug, label in labels.items():
            box = forms.CheckboxInput({"class": "form-check-input"})
            name = f"{kind}.{slug}"
            self.fields[name] = forms.BooleanField(label=label, required=False, widget=box)
            self.initial[name] = slug not in getattr(self.amendments.off, kind)
