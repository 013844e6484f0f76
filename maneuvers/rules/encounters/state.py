"""All that there is to know about a fight at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import TypeAdapter

from maneuvers.rules.combat.grapple import HELD, STAGES
from maneuvers.rules.creatures import Creature
from maneuvers.rules.outcomes import Effect
from maneuvers.rules.questions import Answer
from maneuvers.rules.ranks import Rank
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.sheets import Weapon

Camp = Literal["party", "foes"]
Phase = Literal["mustering", "declaring", "acting", "over"]
Initiative = Literal["side", "each"]
Presence = Literal["present", "fled", "dead"]

HOLDS = STAGES[HELD:]
SENSELESS = ("unconscious", "passed-out")
LASTING = ("broken-arm",)  # These go home on the sheet.


@dataclass(frozen=True)
class ActiveCondition:
    """A condition that someone is in. It ends with round `until`, if it is timed."""

    condition: str
    by: int | None = None
    until: int | None = None
    amount: int | None = None  # A rolled penalty, or how many feet away a weapon lies.
    bit_in: int = 0  # The last round in which a choke cost CON.
    slipping: bool = False  # The one held has broken a choke, and one more win frees it.
    weapons: tuple[str, ...] = ()  # Those that the disarmed have lost, by place in their list.


@dataclass(frozen=True)
class Modifier:
    value: int
    reason: str = ""
    standing: bool = False  # Otherwise it is spent on the next roll.


@dataclass(frozen=True)
class Declaration:
    """One of a combatant's options or, with no `option`, whatever `text` says."""

    text: str
    option: str = ""
    targets: tuple[int, ...] = ()
    answers: Mapping[str, Answer] = field(default_factory=dict)


@dataclass(frozen=True)
class Combatant:
    """`id` is given on joining. `character` is the key of its sheet, if it has one."""

    creature: Creature
    camp: Camp
    hp: int
    max_hp: int
    id: int = 0
    character: int | None = None
    band: str = ""  # "Goblin", for each of six goblins.
    hidden: bool = False
    ranks: Mapping[str, Rank] = field(default_factory=dict)
    martial: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()  # Their dice include STR.
    natural_armor: str = "worn"
    orders: Mapping[str, str] = field(default_factory=dict)  # The answer to each kind of prompt.

    presence: Presence = "present"
    marks: tuple[ActiveCondition, ...] = ()
    con_lost: int = 0
    modifier: Modifier | None = None
    last_in: int = 0  # The round in which a Stun makes it act last.

    # The rest is forgotten when the round ends.
    declaration: Declaration | None = None
    initiative: int | None = None
    turn: Literal["waiting", "begun", "done"] = "waiting"
    used: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.creature.name

    @property
    def down(self) -> bool:
        return self.hp <= 0

    @property
    def standing(self) -> bool:
        """Still in the fight, though perhaps senseless."""
        return self.presence == "present" and not self.down

    @property
    def able(self) -> bool:
        return self.standing and not self.mark(*SENSELESS)

    def mark(self, *conditions: str, by: int | None = None) -> ActiveCondition | None:
        for mark in self.marks:
            if mark.condition in conditions and by in (None, mark.by):
                return mark
        return None


@dataclass(frozen=True)
class Attempt:
    """A procedure that is about to be rolled, with what was said about it.

    Some procedures are written for whoever caused a condition, though it is the sufferer who rolls.
    Those are `turned`: `actor` is the one who rolls, and stands in the procedure as its target.
    """

    actor: int
    procedure: str
    title: str
    targets: tuple[int, ...] = ()
    answers: Mapping[str, Answer] = field(default_factory=dict)
    turned: bool = False
    faces: tuple[int, ...] = ()
    purpose: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Blow:
    """What a hit will do to its victim, unless a reaction stops it."""

    attacker: int
    victim: int
    damage: int
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class PromptChoice:
    key: str
    label: str
    attempt: Attempt | None = None


@dataclass(frozen=True)
class Prompt:
    """A choice or a reaction that waits on `chooser`. Left unanswered, it goes to `default`."""

    topic: str
    chooser: int
    other: int
    text: str
    choices: tuple[PromptChoice, ...]
    default: str
    blow: Blow | None = None
    id: int = 0


@dataclass(frozen=True)
class Encounter:
    initiative: Initiative = "side"
    declarations: bool = True
    phase: Phase = "mustering"
    round: int = 0
    combatants: tuple[Combatant, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    last_id: int = 0  # Of combatants and prompts alike.
    version: Literal[1] = 1

    @staticmethod
    def from_json(data: Any) -> "Encounter":
        return _JSON.validate_python(data)

    def to_json(self) -> Any:
        return _JSON.dump_python(self, mode="json")

    def __getitem__(self, who: int) -> Combatant:
        for combatant in self.combatants:
            if combatant.id == who:
                return combatant
        raise Refusal("not_here", "That combatant is not in this fight.")

    @property
    def under_way(self) -> bool:
        return self.phase not in ("mustering", "over")

    @property
    def order(self) -> list[Combatant]:
        """Best initiative first."""
        return sorted(self.combatants, key=self._place)

    @property
    def up(self) -> list[Combatant]:
        """Whose turn it is. Those who tie act together."""
        to_act = [each for each in self.order if each.able and each.turn != "done"]
        if self.phase != "acting":
            return []
        return [each for each in to_act if self._place(each) == self._place(to_act[0])]

    @property
    def awaited(self) -> list[Combatant]:
        """Whose move it is. Foes need not declare, so a round never waits for them to."""
        if self.prompts:
            return [self[who] for who in dict.fromkeys(p.chooser for p in self.prompts)]
        if self.phase == "declaring":
            party = (each for each in self.combatants if each.camp == "party")
            return [each for each in party if each.able and not each.declaration]
        return self.up

    def hold(self, holder: int, held: int) -> str:
        """The stage at which one holds the other."""
        mark = self[held].mark(*HOLDS, by=holder)
        return mark.condition if mark else STAGES[0]

    def marked_by(self, who: int, *conditions: str) -> list[Combatant]:
        return [each for each in self.combatants if each.mark(*conditions, by=who)]

    def _place(self, combatant: Combatant) -> tuple[bool, bool, int]:
        slowed = 0 < combatant.last_in == self.round
        return slowed, combatant.initiative is None, -(combatant.initiative or 0)


_JSON = TypeAdapter(Encounter)
