"""The campaign file. docs/files.md describes it."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from campaign.files.base import StoredRow, all_present, no_repeats
from campaign.files.log import AwardEntry, FightEntry, LessonTry, RollEntry, ScoreSetEntry
from campaign.files.people import Person
from characters.files.fields import ANY_CASE, WHOLE, Day, HouseRules, Name, problem
from characters.files.reading import check_heading
from maneuvers.rules import limits
from maneuvers.rules.house.amendments import Amendments

FORMAT = "tiltyard-campaign"
VERSION = 1

_MANY = Field(fail_fast=True)


class CampaignFile(StoredRow):
    """A Tiltyard campaign. Its parts refer to characters by `id`, and to rolls by `number`."""

    format: Annotated[Literal["tiltyard-campaign"], ANY_CASE]
    version: Annotated[int, Field(ge=1, le=VERSION), WHOLE]
    name: Name
    approval: Literal["referee", "automatic"] = "referee"
    game_day: Day = 1
    one_lesson_a_day: bool = False
    real_dice: bool = True
    house_rules: HouseRules = Amendments()
    characters: Annotated[list[Person], _MANY, Field(max_length=limits.CHARACTERS_A_FILE)] = []
    score_sets: Annotated[list[ScoreSetEntry], _MANY] = []
    awards: Annotated[list[AwardEntry], _MANY] = []
    lessons: Annotated[list[LessonTry], _MANY] = []
    fights: Annotated[list[FightEntry], _MANY] = []
    rolls: Annotated[list[RollEntry], _MANY] = []

    @classmethod
    def check_first(cls, data: dict[str, Any]) -> None:
        check_heading(data, FORMAT, VERSION)

    @model_validator(mode="after")
    def _characters_agree(self) -> Self:
        ids = [person.id for person in self.characters]
        no_repeats("characters", (f"id {each}" for each in ids))
        seats = [seat for fight in self.fights for seat in fight.seats]
        no_repeats("fights", (f"a seat for character {each}" for each in seats))
        parts: list[Any] = [*self.score_sets, *self.lessons, *self.rolls]
        parts += [share for award in self.awards for share in award.shares]
        parts += [each for fight in self.fights for each in fight.data.combatants]
        others = [other for person in self.characters for other in person.others()]
        all_present("character", [*(part.character for part in parts), *seats, *others], ids)
        for fight in self.fights:
            fighting = {each.character or 0 for each in fight.data.combatants}
            all_present("a combatant for character", fight.seats, fighting)
        employers = {person.id: person.employer for person in self.characters}
        for person in self.characters:
            if person.employer and employers[person.employer] == person.id:
                raise problem("invalid", f"{person.name} is its own retainer’s retainer")
        return self

    @model_validator(mode="after")
    def _the_log_agrees(self) -> Self:
        numbers = [roll.number for roll in self.rolls]
        earlier = [roll.after for roll in self.rolls if roll.after]
        lessons = [lesson.roll for lesson in self.lessons]
        no_repeats("rolls", (f"number {each}" for each in numbers))
        no_repeats("rolls", (f"a step after roll {each}" for each in earlier))
        no_repeats("lessons", (f"roll {each}" for each in lessons))
        no_repeats("lessons", ((each.character, each.maneuver, each.day) for each in self.lessons))
        all_present("roll", [*earlier, *lessons], numbers)
        moves = [move for fight in self.fights for move in fight.moves]
        undone = [move.undoes for move in moves if move.undoes]
        no_repeats("fights", (f"move {move.number}" for move in moves))
        no_repeats("fights", (f"the undoing of move {each}" for each in undone))
        for fight in self.fights:
            all_present("move", (m.undoes for m in fight.moves), (m.number for m in fight.moves))
        return self
