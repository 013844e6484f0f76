"""Giving several classes, or all of them, one schedule of skill slots."""

from statistics import mode
from typing import Any

from django import forms

from campaign.house_rules.forms.base import RuleForm, line
from maneuvers.rules.house.amendments import Amendments
from maneuvers.rules.house.schedules import read_schedule, write_schedule
from maneuvers.rules.rulebook import Rulebook
from maneuvers.rules.wording import count


def usual_skill_slots(rulebook: Rulebook) -> tuple[int, ...]:
    """The schedule that most of a game's classes have."""
    return mode(each.skill_slots for each in rulebook.classes.values())


class SkillSlotsForm(RuleForm):
    skill_slots = line(
        "Skill slots",
        "Write them like “3 at 1st, then every 2 levels”, or “none”. Left empty, each standard "
        "class gets its standard slots back.",
    )

    def __init__(self, amendments: Amendments, data: Any) -> None:
        super().__init__(amendments, data)
        self.classes = self.rulebook.all_classes
        self.fields["classes"] = forms.MultipleChoiceField(
            label="Classes",
            choices=[(slug, each.name) for slug, each in self.classes.items()],
            widget=forms.CheckboxSelectMultiple({"class": "form-check-input"}),
            error_messages={"required": "Tick at least one class."},
        )
        usual = write_schedule(usual_skill_slots(self.rulebook))
        self.initial = {"skill_slots": usual, "classes": list(self.classes)}

    def options(self) -> list[tuple[Any, tuple[int, ...]]]:
        """Each class's box, with the schedule that it has now."""
        schedules = (each.skill_slots for each in self.classes.values())
        return list(zip(self["classes"], schedules, strict=True))

    def amended(self, amendments: Amendments) -> Amendments:
        typed = self.cleaned_data
        return amendments.with_skill_slots(typed["classes"], typed["skill_slots"])

    def news(self) -> str:
        """A message saying what was understood, since a schedule is free text."""
        typed, slugs = self.cleaned_data["skill_slots"], set(self.cleaned_data["classes"])
        if not typed:
            return "The standard classes that you ticked have their standard skill slots again."
        levels = read_schedule(typed, max(self.classes[slug].last_level for slug in slugs))
        return f"Skill slots for {count(len(slugs), 'class', 'classes')}: {write_schedule(levels)}."
