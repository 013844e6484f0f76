from functools import partial
from typing import Any

from django.apps import AppConfig
from django.db import transaction
from django.db.models import F, Model
from django.db.models.signals import post_save


class TableConfig(AppConfig):
    name = "campaign.table"

    def ready(self) -> None:
        post_save.connect(_sheet_saved, sender="characters.Character")


def _sheet_saved(instance: Model, created: bool, raw: bool, **signal: Any) -> None:
    """Afterwards, because the campaign's lock comes before a character's."""
    if not (created or raw):
        transaction.on_commit(partial(_redraw_boards, instance.pk), robust=True)


def _redraw_boards(character: int) -> None:
    """A page redraws its board when the count of moves changes."""
    from campaign.members.models import Campaign

    Campaign.objects.filter(fights__seats__character=character).update(last_move=F("last_move") + 1)
