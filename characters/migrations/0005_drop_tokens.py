from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_place_the_history"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="roll",
            name="one_roll_a_tap",
        ),
        migrations.RemoveField(
            model_name="roll",
            name="token",
        ),
    ]
