"""A roll as players see it while a foe's numbers are hidden."""

import re
from collections.abc import Collection
from dataclasses import replace

from maneuvers.rules.dice import Side
from maneuvers.rules.outcomes import Forecast, Sum
from maneuvers.rules.records import Record
from maneuvers.rules.rulebook import Rulebook

_CON_LEFT = re.compile(r", and has [0-9]+ left")


def veil(record: Record, hidden: Collection[Side], rulebook: Rulebook) -> Record:
    """What happened stays. The hidden sides' numbers and dice go, with all that adds them up."""
    in_plain_sight = {condition.name.lower() for condition in rulebook.conditions.values()}

    def veiled(line: Sum) -> Sum:
        terms = (t for t in line.terms if t.side not in hidden or t.label in in_plain_sight)
        own = line.terms[0].side not in hidden
        remarks = (remark for remark in line.remark.split("; ") if own and "advantage" in remark)
        return Sum(tuple(t for t in terms if t.value), None, line.label, "".join(remarks), True)

    outcome = record.outcome
    return Record(
        record.title,
        Forecast(),
        replace(
            outcome,
            summary=_CON_LEFT.sub("", outcome.summary),
            sums=tuple(line for line in map(veiled, outcome.sums) if line.terms),
            dice=tuple(throw for throw in outcome.dice if throw.side not in hidden),
            facts={},
            steps=(),
            needed=None,
            margin=None,
        ),
    )
