"""Adding a class, or changing one."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django import forms

from campaign.house_rules.forms.base import EntryForm, line
from characters.forms.fields import score_fields
from maneuvers.fields import NumberField
from maneuvers.rules import limits
from maneuvers.rules.abilities import ABILITIES
from maneuvers.rules.classes import LAST_HIT_DIE_LEVEL, CharacterClass, LevelRow
from maneuvers.rules.house.amendments import Amendments
from maneuvers.rules.house.classes import MOST_FLAT_HIT_POINTS, ClassEntry
from maneuvers.rules.house.level_tables import completed, read_level_table, write_level_table
from maneuvers.rules.house.schedules import write_schedule
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.wording import count, listing


class ClassForm(EntryForm):
    section = "classes"
    noun = "class"

    last_level = NumberField("Last level", 1, limits.LAST_LEVEL)
    hit_die = line("Hit die", "Such as d8. With none, players type their hit points.")
    flat_hit_points = NumberField(
        f"Hit points a level past {LAST_HIT_DIE_LEVEL}", 0, MOST_FLAT_HIT_POINTS
    )
    martial = forms.BooleanField(label="Martial: its levels count in lessons", required=False)
    class_slots = line(
        "Class slots", "For combat maneuvers only. Write them like “3 at 1st, then 5, 9, 13”."
    )
    skill_slots = line("Skill slots", "For maneuvers or other skills. A good INT adds more.")
    table = forms.CharField(
        label="Level table",
        help_text="Paste it from a spreadsheet with its headings: Level, XP, Attack bonus or "
        "THAC0, and the saves D, W, P, B, S. XP alone will do. With none, players type these.",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "wrap": "off", "spellcheck": "false"}),
    )

    def __init__(self, amendments: Amendments, slug: str, model: CharacterClass, data: Any) -> None:
        """`model` is the class as it stands, or the one that a new class starts from."""
        initial = {
            **asdict(model),
            **model.minimum_scores,
            "name": model.name if slug else "",
            "hit_die": f"d{model.hit_die}" if model.hit_die else "",
            "class_slots": write_schedule(model.class_slots) if model.class_slots else "",
            "skill_slots": write_schedule(model.skill_slots),
            "table": write_level_table(model.table),
        }
        super().__init__(amendments, slug, data, initial=initial)
        self.model = model
        self.fields |= score_fields(required=False)

    def scores(self) -> Iterator[forms.BoundField]:
        return (self[ability] for ability in ABILITIES)

    def names(self, amendments: Amendments) -> dict[str, str]:
        book = amendments.rulebook()
        return {slug: each.name for slug, each in book.all_classes.items()}

    def clean_table(self) -> tuple[LevelRow, ...]:
        try:
            return completed(read_level_table(self.cleaned_data["table"]), self.model.table)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message, refusal.code) from None

    def news(self) -> str:
        """A message saying what was understood, since schedules and tables are free text."""
        saved = ClassEntry.model_validate(self.entry()).character_class(self.slug)
        news = (
            f"Saved {saved.name}. Class slots: {write_schedule(saved.class_slots)}. "
            f"Skill slots: {write_schedule(saved.skill_slots)}."
        )
        if not saved.table:
            return news
        last = saved.table[-1]
        parts = [
            "XP",
            *["attack bonus"] * (last.attack_bonus is not None),
            *["saves"] * bool(last.saves),
        ]
        return f"{news} Its table gives {listing(parts)} for {count(len(saved.table), 'level')}."

    def entry(self) -> dict[str, Any]:
        typed = dict(self.cleaned_data)
        scores = {ability: least for ability in ABILITIES if (least := typed.pop(ability))}
        return {**typed, "minimum_scores": scores, "table": list(map(asdict, typed["table"]))}
