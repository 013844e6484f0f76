from collections import Counter
from typing import Any

from django.core.validators import RegexValidator
from django.db import migrations, models

import campaign.site.accounts.models
from characters.names import name_key


def store_name_keys(apps: Any, editor: Any) -> None:
    """Accounts whose names turn out to be alike are numbered, and each keeps its own spelling."""
    users = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    earlier: Counter[str] = Counter()
    for pk, name in list(users.order_by("pk").values_list("pk", "username")):
        key = name_key(name)
        users.filter(pk=pk).update(name_key=key, namesake=earlier[key])
        earlier[key] += 1


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AlterModelManagers(
            name="user", managers=[("objects", campaign.site.accounts.models.Accounts())]
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                max_length=100,
                unique=True,
                validators=[
                    RegexValidator(
                        "^[\\w .'‘’@+-]+\\Z",
                        "A name can have letters, digits, spaces and . ' @ + - _",
                    )
                ],
                verbose_name="name",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="name_key",
            field=models.TextField(default="", editable=False),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="user",
            name="namesake",
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
        migrations.RunPython(store_name_keys, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                fields=("name_key", "namesake"), name="one_account_a_name"
            ),
        ),
    ]
