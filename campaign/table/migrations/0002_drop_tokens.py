from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="move",
            name="one_move_a_tap",
        ),
        migrations.RemoveField(
            model_name="move",
            name="token",
        ),
    ]
