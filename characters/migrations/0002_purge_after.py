from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="party",
            name="purge_after",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
