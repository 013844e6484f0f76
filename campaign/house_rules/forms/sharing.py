from django import forms

from maneuvers.rules import limits
from maneuvers.rules.house.amendments import Amendments
from maneuvers.rules.house.files import read_rulebook
from maneuvers.rules.refusals import Refusal


class ImportForm(forms.Form):
    """A rulebook file or, after the preview, what was read, so it need not be chosen twice."""

    file = forms.FileField(label="Rulebook file (.toml)", required=False)
    read = forms.CharField(required=False, widget=forms.HiddenInput)

    def incoming(self) -> Amendments:
        if file := self.cleaned_data["file"]:
            return read_rulebook(file.read(limits.FILE_BYTES + 1))
        if not self.cleaned_data["read"]:
            raise Refusal("no_file", "Choose a file first.")
        return Amendments.model_validate_json(self.cleaned_data["read"])
