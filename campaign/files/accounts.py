"""All that is kept about one account, as an archive of files that can be brought in again."""

import json
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder

from campaign.files.exporting import export
from characters.access import User
from characters.careers import Career
from characters.files import reading
from characters.files.format import CharacterFile
from characters.models import Character
from maneuvers.printing.responses import file_name

FORMAT = "tiltyard-account"
VERSION = 1


def archive_of(user: User) -> bytes:
    """A ZIP of the user's data. Of a campaign that they only play in, it has what they can see."""
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        characters, campaigns = [], []
        for number, character in enumerate(user.characters.with_careers().order_by("pk"), 1):
            path = _path("characters", number, character.name)
            archive.writestr(path, reading.write(CharacterFile.of(Career(character))))
            characters.append({"file": path, **_history_of(character)})
        for number, member in enumerate(user.memberships.select_related("campaign__party"), 1):
            entry = {"name": str(member.campaign), "referee": member.is_referee}
            if member.is_referee:
                entry["file"] = path = _path("campaigns", number, str(member.campaign))
                archive.writestr(path, export(member.campaign))
            campaigns.append(entry)
        account = {
            "format": FORMAT,
            "version": VERSION,
            "name": str(user),
            "email": user.email,
            "joined": user.date_joined,
            "last_signed_in": user.last_login,
            "campaigns": campaigns,
            "characters": characters,
        }
        text = json.dumps(account, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
        archive.writestr("account.json", text)
    return content.getvalue()


def _path(folder: str, number: int, name: str) -> str:
    """A path in the archive. File systems allow a name 255 bytes, and a letter can take four."""
    return f"{folder}/{number} {file_name(name[:50])}.json"


def _history_of(character: Character) -> dict[str, Any]:
    return {
        "campaign": character.party.name or None,
        "archived": character.archived,
        "history": list(character.events.order_by("pk").values("at", "text", "as_referee")),
        "rolls": list(_rolls_of(character)),
    }


def _rolls_of(character: Character) -> Iterator[dict[str, Any]]:
    for roll in character.rolls.seen().order_by("pk").iterator():
        record = roll.shown
        yield {
            **{key: getattr(roll, key) for key in ("number", "at", "purpose", "undone")},
            "title": record.title,
            "summary": record.outcome.summary,
            "dice": [throw.face for throw in record.outcome.dice],
            "arithmetic": [str(line) for line in record.outcome.sums],
        }
