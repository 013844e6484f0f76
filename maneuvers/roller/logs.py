"""Where rolls are kept, so that a later step can find the roll that offered it."""

from dataclasses import dataclass, replace
from typing import Any, Protocol

from django.core import signing

from maneuvers.rules.narration import Narrator
from maneuvers.rules.outcomes import Forecast, Outcome
from maneuvers.rules.records import Record
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.situations import Situation


@dataclass(frozen=True)
class RollResult:
    """A roll that is not yet worded. Its title is a sentence with slots too."""

    title: str
    situation: Situation
    forecast: Forecast
    outcome: Outcome

    def told_by(self, narrator: Narrator) -> Record:
        return narrator.record(narrator.say(self.title), self.forecast, self.outcome)

    def record(self) -> Record:
        """All of it, with what its steps will need."""
        told = self.situation
        record = self.told_by(Narrator.of(told))
        return replace(
            record, actor=told.actor, target=told.target, ranks=told.ranks, answers=told.answers
        )


@dataclass(frozen=True)
class LogEntry:
    record: Record
    reference: str
    number: int | None = None
    kept: Any = None  # The row, where the log has one.


@dataclass(frozen=True)
class LogPolicy:
    """What a log that keeps its rolls lets this user do with the next one."""

    real_dice: bool
    offers_secrecy: bool
    secret_at_first: bool = False


class Log(Protocol):
    def find(self, reference: str) -> LogEntry: ...

    def add(
        self, result: RollResult, *, after: LogEntry | None, purpose: str, secret: bool
    ) -> LogEntry: ...


def lost_roll() -> Refusal:
    return Refusal("no_such_roll", "That roll could not be found. Roll again.")


class PageLog:
    """Keeps nothing on the server: the page carries its last roll, signed."""

    SALT = "maneuvers.roller"

    def find(self, reference: str) -> LogEntry:
        try:
            return LogEntry(Record.from_json(signing.loads(reference, salt=self.SALT)), reference)
        except signing.BadSignature:
            raise lost_roll() from None

    def add(
        self, result: RollResult, *, after: LogEntry | None, purpose: str, secret: bool
    ) -> LogEntry:
        record = result.record()
        return LogEntry(record, signing.dumps(record.to_json(), salt=self.SALT, compress=True))
