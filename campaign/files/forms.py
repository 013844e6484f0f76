from django import forms

from characters.files.spreadsheets import as_text
from characters.files.uploads import UploadField
from characters.forms.fields import AC_DIRECTIONS
from maneuvers.rules import limits
from maneuvers.rules.refusals import Refusal


class SpreadsheetForm(forms.Form):
    cells = forms.CharField(
        label="Paste the cells",
        required=False,
        strip=False,  # A tab at the start is an empty first cell.
        widget=forms.Textarea({"rows": 7, "class": "cells", "spellcheck": "false"}),
    )
    file = UploadField(
        limits.FILE_BYTES, ".csv,.tsv,.txt,text/csv", label="Or choose a CSV file", required=False
    )
    direction = forms.ChoiceField(
        label="Where an AC could be read either way, it is",
        choices=[("", "Ask me"), *AC_DIRECTIONS],
        required=False,
    )

    def text(self) -> str:
        """The cells as text. A file's are also put in the box, where a mistake can be mended."""
        text, content = self.cleaned_data["cells"], self.cleaned_data["file"]
        if content:
            text = as_text(content)
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["cells"] = text if len(content) <= limits.PASTE_BYTES // 2 else ""
        elif len(text.encode()) > limits.PASTE_BYTES:
            most = limits.PASTE_BYTES // 1000
            raise Refusal("too_large", f"Pasted cells can be {most} KB at most. Choose a file.")
        if not text.strip():
            raise Refusal("empty", "Paste some cells, or choose a file that has some.")
        return str(text)

    def ascending(self) -> bool | None:
        return {"ascending": True, "descending": False}.get(self.cleaned_data["direction"])


class CampaignFileForm(forms.Form):
    file = UploadField(limits.CAMPAIGN_FILE_BYTES, ".json,application/json", label="Campaign file")
