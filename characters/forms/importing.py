"""Forms for bringing in a character that is already played."""

from typing import Any

from django import forms

from characters.files.importing import ImportedCharacter, from_ranks
from characters.files.uploads import UploadField
from characters.forms.fields import score_fields
from characters.forms.sheets import NameAndScoresForm
from maneuvers.fields import ParsedField
from maneuvers.rules import limits
from maneuvers.rules.abilities import ABILITIES, AVERAGE_SCORE
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.rulebook import Rulebook
from maneuvers.rules.shorthand import read_character, read_skills

EXAMPLE = "Fighter 6, Force Back Skilled, Disarm, Stun"


class RanksForm(NameAndScoresForm):
    def __init__(self, rulebook: Rulebook, data: Any = None) -> None:
        super().__init__(data)
        self.rulebook = rulebook
        self.fields["ranks"] = ParsedField(
            lambda text: read_character(text, rulebook),
            max_length=limits.TEXT_LENGTH,
            label="Class, level and maneuvers",
            help_text=f"Such as “{EXAMPLE}”. A maneuver with no rank is Proficient.",
            widget=forms.Textarea({"rows": 3}),
        )
        self.fields["skills"] = ParsedField(
            lambda text: read_skills(text, rulebook),
            max_length=limits.TEXT_LENGTH,
            label="Other skills",
            help_text="Each takes a skill slot. “Riding ×2” takes two.",
            required=False,
        )
        self.fields |= score_fields(required=False)
        for ability in ABILITIES:
            self.fields[ability].widget.attrs["placeholder"] = AVERAGE_SCORE

    def imported(self) -> ImportedCharacter | None:
        if not self.is_valid():
            return None
        data = self.cleaned_data
        character_class, level, known = data["ranks"]
        entries = {
            **{key: data[key] for key in ("name", "xp", "max_hp")},
            "class": character_class.slug,
            "level": level,
            "abilities": {ability: data[ability] or AVERAGE_SCORE for ability in ABILITIES},
        }
        try:
            return from_ranks(entries, known, data["skills"] or [], self.rulebook)
        except Refusal as refusal:
            self.add_error("ranks", refusal.message)
            return None


class CharacterFileForm(forms.Form):
    file = UploadField(limits.FILE_BYTES, ".json,application/json", label="Character file")
