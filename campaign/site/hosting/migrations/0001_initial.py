from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.PositiveSmallIntegerField(primary_key=True, serialize=False)),
                ("whose", models.CharField(blank=True, max_length=16)),
                ("count", models.PositiveIntegerField(default=0)),
                ("until", models.FloatField(default=0, help_text="Unix time.")),
            ],
        ),
    ]
