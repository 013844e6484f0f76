from typing import Any

from django.apps import AppConfig
from django.db.models import F, Model
from django.db.models.signals import post_save


class TableConfig(AppConfig):
    name = "campaign.table"

    def ready(self) -> None:
        post_save.connect(_redraw_boards, sender="characters.Character")


def _redraw_boards(instance: Model, created: bool, raw: bool, **signal: Any) -> None:
    """A page redraws its board when the count of moves changes."""
    from campaign.members.models import Campaign

    if not (created or raw):
        fighting = Campaign.objects.filter(fights__seats__character=instance.pk)
        fighting.update(last_move=F("last_move") + 1)
