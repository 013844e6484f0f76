"""Form fields that read input as the rules do."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.forms.utils import flatatt

from maneuvers.rules import limits
from maneuvers.rules.questions import read_number
from maneuvers.rules.refusals import Refusal


def read_id(text: str) -> int | None:
    """A row's id or place, as a page sends it back. None unless a database could hold it."""
    return int(text) if text.isdecimal() and len(text) < 18 else None


class Flat(forms.Widget):
    """A widget drawn by one template, which is quicker than Django's nest of three."""

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        return {**context, "attrs": flatatt(context["widget"]["attrs"])}


class Stepper(Flat, forms.TextInput):
    """A number between − and + buttons, because a phone's keypad has no minus."""

    template_name = "widgets/stepper.html"

    def __init__(self, label: str, low: int, high: int, *, keypad: bool = True) -> None:
        attrs = {"data-low": low, "data-high": high, "autocomplete": "off"}
        super().__init__({**attrs, "inputmode": "numeric" if keypad else "text"})
        self.label = label

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return {**super().get_context(name, value, attrs), "label": self.label}


class ParsedField(forms.CharField):
    """Text that one of the rules' readers turns into a value. Its refusal is the field's error."""

    def __init__(self, parse: Callable[[str], Any], **kwargs: Any) -> None:
        super().__init__(**{"max_length": limits.DICE_TEXT_LENGTH, **kwargs})
        self.parse = parse

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self.parse(text) if text else None
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message, refusal.code) from None


class NumberField(forms.Field):
    """A whole number, with any kind of minus and with or without thousands separators."""

    def __init__(self, label: str, low: int, high: int, *, steps: bool = True, **kwargs: Any):
        plain = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
        widget = Stepper(label, low, high) if steps else plain
        super().__init__(label=label, widget=widget, **kwargs)
        self.bounds = (low, high)

    def to_python(self, value: Any) -> int | None:
        typed = "" if value is None else str(value).strip()
        if not typed and not self.required:
            return None
        try:
            return read_number(typed, *self.bounds)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message, refusal.code) from None
