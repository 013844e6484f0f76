"""Fill in the columns of the last migration, from the words that release 1 wrote in histories."""

import re
from collections.abc import Iterator
from typing import Any

from django.db import migrations

# A pick of a skill such as "Left hook" starts the same way.
LEFT = re.compile(r"Left (?!.* in a level \d+ \w+ slot)(?P<campaign>.*)")
JOINING = ("Joining ", "Asked for: Joining ")
FATES = ("Died", "Retired", "Came back into play")
BATCH = 500


def stays(events: list[Any]) -> Iterator[tuple[str | None, list[Any]]]:
    """A history, cut after each leaving, with the name of what was left. The last has none."""
    stay = []
    for event in events:
        stay.append(event)
        if left := LEFT.fullmatch(event.text):
            yield left["campaign"], stay
            stay = []
    yield None, stay


def place_the_history(apps: Any, editor: Any) -> None:
    characters, events, parties = (
        apps.get_model("characters", name).objects.using(editor.connection.alias)
        for name in ("Character", "Event", "Party")
    )

    def campaign_called(name: str, present: Any) -> int | None:
        """None if it has been renamed or deleted, or has a namesake."""
        keys = parties.exclude(approval="alone").filter(name=name).values_list("pk", flat=True)
        return present.pk if present.name == name else keys[0] if len(keys) == 1 else None

    def place(stay: list[Any], party: int | None) -> None:
        for start in range(0, len(stay), BATCH):
            events.filter(pk__in=[e.pk for e in stay[start : start + BATCH]]).update(party=party)

    for character in characters.select_related("party").defer("notes").iterator():
        history = list(events.filter(character=character).order_by("pk"))
        dead = False
        for left, stay in stays(history):
            party = character.party_id if left is None else campaign_called(left, character.party)
            joined = next((n for n, e in enumerate(stay) if e.text.startswith(JOINING)), 0)
            place(stay[:joined], character.own_party_id or party)
            place(stay[joined:], party)
            dead = next((e.text == "Died" for e in reversed(stay) if e.text in FATES), dead)
            if left and party and dead:
                character.died_in.add(party)

        texts = [event.text for event in stay]
        if character.owner_id and any(text.startswith("Claimed by ") for text in texts):
            characters.filter(pk=character.pk).update(claimed=True)
        if character.party.approval != "alone":
            earlier = [event.text for event in history[: len(history) - len(stay)]]
            for proposal in character.proposals.exclude(note=""):
                said = f"(“{proposal.note}”)"
                if any(said in t for t in earlier) and not any(said in t for t in texts):
                    proposal.note = ""  # Its owner can still read it in the history.
                    proposal.save(update_fields=["note"])


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_whose_it_is")]

    operations = [migrations.RunPython(place_the_history, migrations.RunPython.noop)]
