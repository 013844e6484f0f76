"""A procedure speaks of "you" and "the foe". A whole table reads the log, so it needs names."""

import re
from dataclasses import replace

from maneuvers.rules.encounters.situations import modifier_of, roles
from maneuvers.rules.encounters.state import Attempt, Encounter
from maneuvers.rules.outcomes import Forecast, Outcome, Sum
from maneuvers.rules.wording import listing

_PEOPLE = re.compile(r"\b(?:[Tt]he foe|Foe(?=’s)|[Yy]our|You (?:hit|miss)|(?<=to )you)\b")
_WHOSE_CHANCE = ". The chance shown is that it fails"


def title_of(encounter: Encounter, attempt: Attempt) -> str:
    others = [encounter[who].name for who in attempt.targets if who != attempt.actor]
    if attempt.turned or not others:
        return attempt.title
    return f"{attempt.title} → {listing(others)}"


def named(encounter: Encounter, attempt: Attempt, text: str, *, wholly: bool = False) -> str:
    """Whoever rolled can stay "you", which they are not when the attempt is turned."""
    actor, target = roles(encounter, attempt)
    names: dict[str, str] = {}
    if target:
        names |= dict.fromkeys(("the foe", "foe"), target.name)
    if actor:
        names |= {"you hit": f"{actor.name} hits", "you miss": f"{actor.name} misses"}
    if actor and (wholly or attempt.turned):
        names |= {"your": f"{actor.name}’s", "you": actor.name}
    return _PEOPLE.sub(lambda words: names.get(words[0].lower(), words[0]), text)


def told_forecast(encounter: Encounter, attempt: Attempt, forecast: Forecast) -> Forecast:
    note = named(encounter, attempt, forecast.note, wholly=True)
    if attempt.turned and forecast.chance is not None:
        return Forecast(1 - forecast.chance, note=note.replace(_WHOSE_CHANCE, ""))
    return replace(forecast, note=note.replace(" referee", f" {_referee(encounter, attempt)}"))


def told_outcome(encounter: Encounter, attempt: Attempt, outcome: Outcome) -> Outcome:
    """Its steps go too: in a fight they are prompts and options, and not the log's to offer."""

    def told(line: Sum) -> Sum:
        terms = tuple(
            replace(term, label=_referee(encounter, attempt)) if term.label == "referee" else term
            for term in line.terms
        )
        return replace(line, terms=terms, label=named(encounter, attempt, line.label, wholly=True))

    success = outcome.success
    if attempt.turned and success is not None:
        success = not success
    return replace(
        outcome,
        success=success,
        summary=named(encounter, attempt, outcome.summary),
        detail=named(encounter, attempt, outcome.detail),
        sums=tuple(map(told, outcome.sums)),
        steps=(),
    )


def _referee(encounter: Encounter, attempt: Attempt) -> str:
    reason = modifier_of(encounter, attempt).reason
    return f"referee ({reason})" if reason else "referee"
