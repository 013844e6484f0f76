import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0002_purge_after"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="claimed",
            field=models.BooleanField(
                default=False,
                help_text="Its owner had it from this campaign, which can take it back.",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="died_in",
            field=models.ManyToManyField(blank=True, related_name="dead", to="characters.party"),
        ),
        migrations.AddField(
            model_name="event",
            name="party",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="characters.party",
            ),
        ),
    ]
