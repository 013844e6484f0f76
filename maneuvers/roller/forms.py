"""The roller's form, made from the questions that its procedures ask."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms

from maneuvers.fields import Flat, ParsedField, Stepper
from maneuvers.rules.dice import read_faces
from maneuvers.rules.questions import Answer, Question
from maneuvers.rules.refusals import Refusal

Options = Sequence[tuple[str, str]]

MAIN = "roller"  # Any other roller shares its form, and puts its own name before each field's.
HALF_A_PHONE = 19  # Characters.


class Tick(Flat, forms.CheckboxInput):
    """A checkbox that also posts when clear, so that "no" differs from "not asked"."""

    template_name = "widgets/tick.html"


class Menu(Flat, forms.Select):
    template_name = "widgets/menu.html"


class AnswerField(forms.Field):
    """Checks an answer by its question, and leaves it as typed."""

    def __init__(self, question: Question[Any], options: Options = ()) -> None:
        super().__init__(label=question.label, help_text=question.hint, required=False)
        # Given to `__init__`, it would be deep-copied.
        self.widget = _widget(question, options or list(question.options.items()))
        self.question = question
        words = [question.label, *question.options.values()]
        self.wide = max(map(len, words)) > HALF_A_PHONE or len(question.hint) > 2 * HALF_A_PHONE

    def validate(self, value: Answer) -> None:
        try:
            self.question.read(value)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message, refusal.code) from None


def _widget(question: Question[Any], options: Options) -> forms.Widget:
    if options:
        return Menu({"class": "form-select"}, choices=options)
    if question.kind == "flag":
        return Tick({"class": "form-check-input"})
    if question.kind == "hit_dice":
        return Stepper(question.label, 0, 99, keypad=False)
    if question.bounds:
        return Stepper(question.label, *question.bounds)
    return forms.TextInput({"class": "form-control", "autocomplete": "off"})


class AnswersForm(forms.Form):
    # It is checked as it is typed in, and an error must not take the focus then.
    bound_field_class = forms.BoundField

    faces = ParsedField(read_faces, label="Your dice", required=False)

    def __init__(
        self,
        questions: Iterable[Question[Any]],
        answers: Mapping[str, Answer],
        options: Mapping[str, Options],
        name: str,
    ) -> None:
        prefix = None if name == MAIN else name
        data = {f"{prefix}-{key}" if prefix else key: value for key, value in answers.items()}
        super().__init__(data, auto_id="%s" if prefix else f"{name}-%s", prefix=prefix)
        for question in questions:
            self.fields[question.key] = AnswerField(question, options.get(question.key, ()))

    def forget_faces(self) -> None:
        """Left in their box, real dice would count for the next roll too."""
        self.data = {**self.data, "faces": ""}
