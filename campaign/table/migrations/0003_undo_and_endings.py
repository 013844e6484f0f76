from typing import Any

from django.db import migrations, models


def shed_snapshots(apps: Any, schema_editor: Any) -> None:
    """A finished fight keeps the state before its last move, and an undone move keeps none."""
    moves = apps.get_model("table", "Move").objects.using(schema_editor.connection.alias)
    later = moves.filter(fight=models.OuterRef("fight"), number__gt=models.OuterRef("number"))
    finished = models.Q(models.Exists(later), fight__over=True)
    moves.filter(finished | models.Q(undone=True)).update(before=None)


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0002_drop_tokens"),
    ]

    operations = [
        migrations.AddField(
            model_name="move",
            name="ending_length",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="move",
            name="ending_rolls",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="move",
            name="left",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.RunPython(shed_snapshots, migrations.RunPython.noop),
    ]
