"""A waiting sheet change says how much more is wanted, where it held the number to be reached."""

from typing import Any

from django.db import migrations, models

AMOUNTS = ("level", "xp", "max_hp")


def as_intention(character: Any, values: dict[str, Any]) -> dict[str, Any]:
    now = {**vars(character), **character.abilities, **character.overrides}
    entries = {k: new for k, new in values.items() if k not in AMOUNTS and new != now.get(k)}
    more = {key: values[key] - now[key] for key in AMOUNTS if key in values}
    worths = {}
    if more.get("level") and "max_hp" in more:
        sign, settled = (1 if more["level"] > 0 else -1), character.hp_by_level
        low, high = sorted((character.level, values["level"]))
        levels = [str(level) for level in range(low + 1, high + 1)]
        unsettled = [level for level in levels if level not in settled]
        rest = sign * more["max_hp"] - sum(settled.get(level, 0) for level in levels)
        if rest > 0:
            worths = {level: (rest + n) // len(unsettled) for n, level in enumerate(unsettled)}
        more["max_hp"] = sign * (rest - sum(worths.values()))
    return {"entries": entries, "more": {k: n for k, n in more.items() if n}, "worths": worths}


def keep_intentions(apps: Any, schema_editor: Any) -> None:
    proposals = apps.get_model("characters", "Proposal").objects
    waiting = proposals.using(schema_editor.connection.alias).filter(kind="sheet")
    for proposal in waiting.select_related("character"):
        proposal.details = as_intention(proposal.character, proposal.details)
        if proposal.details["entries"] or proposal.details["more"]:
            proposal.save()
        else:
            proposal.delete()


def start_courses_by_today(apps: Any, schema_editor: Any) -> None:
    """Undoing an award could leave a course's first day ahead of the calendar."""
    alias = schema_editor.connection.alias
    courses = apps.get_model("characters", "Course").objects.using(alias).filter(learned=False)
    for course in courses.select_related("character__party"):
        course.first_day = min(course.first_day, course.character.party.game_day)
        course.save()
    asked = apps.get_model("characters", "Proposal").objects.using(alias).filter(kind="course")
    for proposal in asked.filter(details__learned=False).select_related("character__party"):
        today = proposal.character.party.game_day
        proposal.details["first_day"] = min(proposal.details["first_day"], today)
        proposal.save()


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_drop_tokens")]

    operations = [
        migrations.AddField("character", "hp_spared", models.PositiveSmallIntegerField(default=0)),
        migrations.RunPython(keep_intentions),
        migrations.RunPython(start_courses_by_today, migrations.RunPython.noop),
    ]
