"""One request to a roller: new odds, a roll, or a step after a roll."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from maneuvers.roller.logs import Entry, Log, lost_roll
from maneuvers.roller.rollers import Prospect, Roller
from maneuvers.rules.outcomes import Forecast
from maneuvers.rules.refusals import Refusal

UPDATES = "roller/roller.html#updates"


@dataclass
class Turn:
    """What the roller's templates show."""

    roller: Roller
    entry: Entry | None = None
    steps: Roller | None = None
    rolled: bool = False
    stepping: bool = False
    refusal: str = ""
    foreseen: Forecast | None = None  # The odds, if rolling has worked them out already.
    # The same token posted twice is one roll: a double tap, or a retry after a lost reply.
    token: str = field(default_factory=secrets.token_urlsafe)

    def show(self, entry: Entry) -> None:
        self.entry = entry
        self.steps = self.roller.after(entry.record) if entry.record.outcome.steps else None

    @property
    def outlook(self) -> Prospect:
        """The odds that stand over the Roll button, or what is wrong."""
        chosen = self.roller.chosen
        if reason := ("" if self.stepping else self.refusal) or self.roller.complaint:
            return Prospect(chosen, reason=reason)
        return Prospect(chosen, self.foreseen) if self.foreseen else self.roller.prospect

    @property
    def asks_anew(self) -> bool:
        """Whether another offer was chosen, whose questions must replace those on the page."""
        return not self.stepping and self.roller.posted.get("shown") != self.roller.chosen.key


def take_turn(roller: Roller, log: Log, posted: Mapping[str, Any]) -> Turn:
    turn = Turn(roller, stepping="after" in posted)
    try:
        if turn.stepping:
            turn.show(log.find(posted["after"]))
            if turn.steps is None:
                raise lost_roll()
            turn.steps = active = turn.steps.given(posted)
        else:
            turn.roller = active = roller.given(posted)
        if "odds" not in posted:
            record = active.roll()
            turn.show(log.add(record, token=posted.get("token", ""), after=turn.entry))
            turn.rolled, turn.foreseen = True, None if turn.stepping else record.forecast
            active.form.forget_faces()
    except Refusal as refusal:
        turn.refusal = refusal.message
    return turn
