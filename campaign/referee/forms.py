from typing import Any

from django import forms

from characters.forms.fields import (
    AC_DIRECTIONS,
    first_hit_points_field,
    sheet_field,
    tables_ac_field,
)
from characters.models import Party
from maneuvers.fields import ParsedField
from maneuvers.rules import limits
from maneuvers.rules.creatures import UNARMORED
from maneuvers.rules.damage import read_damage
from maneuvers.rules.rulebook import Rulebook


class ReturnForm(forms.Form):
    note = forms.CharField(max_length=limits.REASON_LENGTH, required=False)


def approval_field() -> forms.ChoiceField:
    choices = [choice for choice in Party.Approval.choices if choice[0] != Party.Approval.ALONE]
    return forms.ChoiceField(choices=choices, widget=forms.RadioSelect)


class SettingsForm(forms.Form):
    name = forms.CharField(label="Campaign’s name", max_length=limits.NAME_LENGTH)
    approval = approval_field()
    one_lesson_a_day = forms.BooleanField(
        label="A student gets one lesson a day in all, not one for each maneuver", required=False
    )
    real_dice = forms.BooleanField(label="The faces of real dice may be typed in", required=False)
    seen = forms.JSONField(widget=forms.HiddenInput, required=False)

    def __init__(self, party: Party, data: Any = None) -> None:
        shown = {name: getattr(party, name) for name in self.base_fields if name != "seen"}
        super().__init__(data, initial={**shown, "seen": shown})

    def changes(self) -> dict[str, Any]:
        """Only what differs from the page as it was opened, so a stale tab reverts nothing."""
        typed = dict(self.cleaned_data)
        seen = typed.pop("seen")
        shown = seen if isinstance(seen, dict) else {}
        return {name: value for name, value in typed.items() if value != shown.get(name)}


class NpcForm(forms.Form):
    use_required_attribute = False

    name = sheet_field("name")
    hd = sheet_field("hd")
    max_hp = first_hit_points_field()
    ac = sheet_field("ac")  # Holds the place of the table’s own.
    attack_bonus = sheet_field("attack_bonus")
    damage = ParsedField(read_damage, required=False)

    def __init__(self, rulebook: Rulebook, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["ac"] = ac = tables_ac_field(rulebook, required=False)
        hints = {
            "hd": "4+1",
            "max_hp": "by HD",
            "ac": ac.prepare_value(UNARMORED),
            "attack_bonus": "by HD",
            "damage": "1d6",
        }
        for name, hint in hints.items():
            self.fields[name].widget.attrs["placeholder"] = hint


class PastedNpcForm(NpcForm):
    skip = forms.BooleanField(label="Leave this one out", required=False)

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound and self.cleaned_data.get("skip"):
            self.errors.clear()


class PasteForm(forms.Form):
    # The reader enforces the limit on length, and names it.
    text = forms.CharField(label="Stat blocks", widget=forms.Textarea({"rows": 8}), strip=False)
    direction = forms.ChoiceField(
        label="Where a block gives just one AC, it is",
        choices=AC_DIRECTIONS,
    )
