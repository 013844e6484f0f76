"""Release 1 numbered martial homebrew by name. It now goes by its order in the stored rules."""

import json
from typing import Any

from django.db import migrations


def put_in_order_of_name(apps: Any, schema_editor: Any) -> None:
    for rules in apps.get_model("maneuvers", "HouseRules").objects.iterator(chunk_size=20):
        data = json.loads(rules.source)
        entries = list(data.get("maneuvers", {}).items())
        by_name = sorted(entries, key=lambda item: (item[1]["name"].casefold(), item[0]))
        if by_name != entries:
            data["maneuvers"] = dict(by_name)
            rules.source = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
            rules.save(update_fields=["source"])


class Migration(migrations.Migration):
    dependencies = [("maneuvers", "0001_initial")]

    operations = [migrations.RunPython(put_in_order_of_name, migrations.RunPython.noop)]
