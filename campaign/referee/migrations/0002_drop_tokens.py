from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("referee", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="award",
            name="one_award_a_tap",
        ),
        migrations.RemoveField(
            model_name="award",
            name="token",
        ),
    ]
