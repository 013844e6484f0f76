from typing import Any

from django.apps import AppConfig
from django.core import checks
from django.db import connections
from django.db.models.signals import post_migrate


class HostingConfig(AppConfig):
    name = "campaign.site.hosting"

    def ready(self) -> None:
        from campaign.site.hosting.checks import check_settings
        from campaign.site.hosting.rates import count_print_job
        from maneuvers.printing.typesetter import typesetting

        checks.register(check_settings)
        typesetting.connect(count_print_job)
        post_migrate.connect(_make_tallies, sender=self)


def _make_tallies(using: str, **signal: Any) -> None:
    from campaign.site.hosting.models import Tally

    tallies = Tally.objects.using(using)
    migrated = Tally._meta.db_table in connections[using].introspection.table_names()
    if migrated and not tallies.exists():
        tallies.bulk_create(Tally(pk) for pk in range(Tally.ROWS))
