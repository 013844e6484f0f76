"""Adding a maneuver, rewording a standard one, and trying either out."""

from collections.abc import Iterator
from typing import Any

from django import forms

from campaign.house_rules.forms.base import EntryForm, line
from characters.forms.fields import MultilineField
from maneuvers.fields import NumberField, ParsedField
from maneuvers.rules.abilities import ABILITIES
from maneuvers.rules.auto_resolve import settle
from maneuvers.rules.creatures import Creature
from maneuvers.rules.dice import Cup, read_faces
from maneuvers.rules.hit_dice import HitDice
from maneuvers.rules.homebrew.card_text import MODIFIED
from maneuvers.rules.house.amendments import Amendments
from maneuvers.rules.house.maneuvers import (
    ICONS,
    LARGEST_MODIFIER,
    PLAIN_CONDITIONS,
    ManeuverEntry,
    Rewording,
)
from maneuvers.rules.house.mistakes import Mistake
from maneuvers.rules.ranks import Rank
from maneuvers.rules.records import Record
from maneuvers.rules.rulebook import PLAIN_ICON, Family, Maneuver, Rulebook
from maneuvers.rules.situations import Situation
from maneuvers.rules.standard import STANDARD

OWN = "own"
METHODS = {
    "attack": "An attack",
    "save": "The foe’s save",
    "contest": "A STR contest",
    "none": "No roll",
}
CONDITIONS = {
    "": "None",
    OWN: "A new one",
    **{slug: STANDARD.conditions[slug].name for slug in PLAIN_CONDITIONS},
}


def _modifier(label: str) -> NumberField:
    field = NumberField(label, -LARGEST_MODIFIER, LARGEST_MODIFIER, required=False)
    field.widget.attrs["placeholder"] = "0"
    return field


class WordsForm(EntryForm):
    summary = line("In a few words")
    needs = line("What it needs")
    text = MultilineField(
        label="Rules text",
        help_text="Markdown works: **bold**, *italic* and lists.",
        required=False,
        widget=forms.Textarea({"rows": 5}),
    )

    def preview(self) -> tuple[Rulebook, Maneuver]:
        """The maneuver as typed, in a game where nothing is switched off."""
        rulebook = self.amended(self.amendments).having(off={}).rulebook()
        return rulebook, rulebook.maneuver(self.slug_in(self.amendments))


class RewordingForm(WordsForm):
    section = "rewordings"

    def __init__(self, amendments: Amendments, slug: str, data: Any) -> None:
        self.standard = STANDARD.maneuver(slug)
        self.family = self.standard.family
        current = amendments.rewordings.get(slug, Rewording()).of(self.standard)
        initial = {key: getattr(current, key).strip() for key in Rewording.model_fields}
        super().__init__(amendments, slug, data, initial=initial)
        self.fields["text"].widget.attrs["rows"] = 10
        if STANDARD.rulings_in(self.standard):
            self.fields["text"].help_text += " A name in braces becomes your ruling’s sentence."

    def entry(self) -> dict[str, Any]:
        typed = self.cleaned_data
        return {
            key: text for key, text in typed.items() if text != getattr(self.standard, key).strip()
        }

    def amended(self, amendments: Amendments) -> Amendments:
        if not self.entry():
            return amendments.without(self.section, self.slug)
        return super().amended(amendments)


class ManeuverForm(WordsForm):
    section = "maneuvers"

    icon = forms.ChoiceField(
        choices=[(icon, icon.replace("-", " ").capitalize()) for icon in ICONS], initial=PLAIN_ICON
    )
    damage = line("Damage", "Dice such as 1d6, or “weapon”.", "none")
    success = line("On a success, say")
    failure = line("On a failure, say")
    condition = forms.ChoiceField(label="Condition", choices=CONDITIONS.items(), required=False)
    condition_on = forms.ChoiceField(
        label="Who is in it", choices=[("target", "The foe"), ("actor", "You")]
    )
    condition_rounds = line("For how many rounds", example="such as 1d4")
    condition_name = line("What it is called", example="as the maneuver")
    condition_text = line("What else it does")
    condition_until = line("What else ends it", example="such as: When it washes its eyes.")

    def __init__(self, amendments: Amendments, slug: str, family: Family, data: Any) -> None:
        super().__init__(amendments, slug, data, initial=_shown(amendments, slug))
        self.family = family
        self.fields |= _combat_fields() if family == "combat" else _martial_fields()
        margin = "{margin}, " if family == "combat" else ""
        blanks = f"It can use {margin}{{damage}}, {{rounds}} and dice such as {{1d6}}."
        self.fields["success"].help_text = blanks
        self.fields["text"].help_text += " The card gives the roll and its effects by itself."
        for what, words in MODIFIED.items():
            self.fields[f"condition_{what}"] = _modifier(f"To {words}")
        self.fields["condition_ac"].label = "To AC (+ is better)"

    def modifiers(self) -> Iterator[forms.BoundField]:
        return (self[f"condition_{what}"] for what in MODIFIED)

    def field_at(self, mistake: Mistake) -> str | None:
        if mistake.place[2:3] == ("condition",):
            name = f"condition_{mistake.place[-1]}"
            return name if name in self.fields else "condition"
        return super().field_at(mistake)

    def entry(self) -> dict[str, Any]:
        typed = {key: value for key, value in self.cleaned_data.items() if value is not None}
        entry = {key: value for key, value in typed.items() if not key.startswith("condition")}
        if entry.get("settled_by", "save") != "save":
            entry["ability"] = ""
        if chosen := typed["condition"]:
            keys = ("on", "rounds", *(("name", "text", "until") if chosen == OWN else ()))
            condition = {key: typed[f"condition_{key}"] for key in keys}
            if chosen == OWN:
                modifiers = {what: n for what in MODIFIED if (n := typed.get(f"condition_{what}"))}
                entry["condition"] = {**condition, "modifiers": modifiers}
            else:
                entry["condition"] = {**condition, "standard": chosen}
        return {**entry, "family": self.family}


def _combat_fields() -> dict[str, forms.Field]:
    return {
        "ability": forms.ChoiceField(label="Rolled with", choices=ABILITIES.items()),
        "modifier": _modifier("Its own modifier"),
        "penalty": line("Dice to subtract", example="none"),
        "against_hit_dice": forms.BooleanField(
            label="The target’s HD is subtracted", required=False, initial=True
        ),
    }


def _martial_fields() -> dict[str, forms.Field]:
    return {
        "settled_by": forms.ChoiceField(label="Settled by", choices=METHODS.items()),
        "ability": forms.ChoiceField(
            label="The save adds", choices={"": "No modifier", **ABILITIES}.items(), required=False
        ),
    }


def _shown(amendments: Amendments, slug: str) -> dict[str, Any]:
    """The form's initial data. A replacement starts from the standard rule's name and picture."""
    entry: ManeuverEntry | None = amendments.maneuvers.get(slug)
    if entry is None:
        ours = STANDARD.maneuvers.get(slug)
        keys = ("name", "icon", "summary", "needs", "ability", "against_hit_dice")
        return {key: getattr(ours, key) for key in keys} if ours else {}
    shown = {**dict(entry), "condition": ""}
    if condition := entry.condition:
        parts = {**dict(condition), **condition.modifiers}
        shown |= {f"condition_{key}": value for key, value in parts.items()}
        shown["condition"] = condition.standard or OWN
    return shown


class TrialForm(forms.Form):
    """A roll by an average person, which is kept nowhere."""

    prefix = "trial"
    use_required_attribute = False

    rank = forms.ChoiceField(
        choices=[(rank.slug, rank.label) for rank in Rank],
        initial=Rank.PROFICIENT.slug,
        required=False,
    )
    hd = ParsedField(HitDice.parse, label="Target HD", initial="1")
    faces = ParsedField(read_faces, label="Faces to try, the d20 first", required=False)

    def roll(self, rulebook: Rulebook, maneuver: Maneuver) -> Record:
        typed = self.cleaned_data
        ranks = {maneuver.slug: Rank[typed["rank"].upper()]} if typed["rank"] else {}
        situation = Situation(rulebook, target=Creature(hd=typed["hd"]), ranks=ranks)
        return Record(maneuver.name, *settle(situation, maneuver.slug, Cup(typed["faces"] or ())))
