"""What a combatant can try, and what stands in the way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from maneuvers.rules.combat import grapple
from maneuvers.rules.combat.blows import DROPPED, WITHIN_REACH
from maneuvers.rules.encounters import minor_actions
from maneuvers.rules.encounters.effects import STANCES
from maneuvers.rules.encounters.situations import (
    KNOWN,
    has_lost,
    in_hand,
    is_cramped,
    is_pinned,
    is_too_long,
    weapon_place,
    weapon_question,
)
from maneuvers.rules.encounters.state import HOLDS, ActiveCondition, Attempt, Combatant, Encounter
from maneuvers.rules.martial import stances, strikes, stun
from maneuvers.rules.mechanics import needs
from maneuvers.rules.mechanics.attacks import SPOILED_BY
from maneuvers.rules.mechanics.checks import edge_question
from maneuvers.rules.procedures import Procedure
from maneuvers.rules.questions import ACTOR_DAMAGE, Answer, Question
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.rulebook import Maneuver, Rulebook

REACTIONS = ("counterpunch",)
ONCE_A_ROUND = ("precise-shot", "counterpunch")
AT_SEVERAL = ("overrun", "whirlwind-strike")

_SHOTS = ("long-shot", "precise-shot.attack")
_HANDLING_A_WEAPON = ("chore.stoop", "impalement.pull")  # Free, but more than moving.
_NO_TARGET = (*STANCES, "save", "dice")


@dataclass(frozen=True)
class Option:
    """A `maneuver` must be declared. An `action` need not be, and takes the turn just the same.

    What is `free` takes no turn, and an `aside` can be rolled at any time, in any state.
    """

    key: str
    procedure: str
    label: str
    kind: Literal["maneuver", "action", "free", "aside"] = "action"
    icon: str = ""
    settled: Mapping[str, Answer] = field(default_factory=dict)
    targets: tuple[int, ...] | None = None  # Where there is no choosing them.
    turned: bool = False

    @property
    def takes_the_turn(self) -> bool:
        return self.kind in ("maneuver", "action")

    def attempt(self, who: int, targets: Sequence[int], answers: Mapping[str, Answer]) -> Attempt:
        aimed = tuple(dict.fromkeys(targets))[: None if self.procedure in AT_SEVERAL else 1]
        if self.targets is not None or self.procedure in _NO_TARGET:
            aimed = self.targets or ()
        answers = {**answers, **self.settled}
        return Attempt(who, self.procedure, self.label, aimed, answers, self.turned)


def options_of(encounter: Encounter, rulebook: Rulebook, who: int) -> list[Option]:
    """What its conditions allow comes first, then its attack and its maneuvers, best first."""
    me = encounter[who]
    combat = sorted(rulebook.family("combat"), key=lambda each: -me.ranks.get(each.slug, 0))
    martial = [m for m in rulebook.family("martial") if m.slug in me.martial]
    wrestles = any(_needs_a_hold(minor_actions.procedure(rulebook, m.slug)) for m in martial)
    return [
        *_from_its_conditions(encounter, me),
        *_from_those_it_caused(encounter, me),
        Option("attack", "attack", "Attack", icon="crossed-swords"),
        *(_maneuver(each) for each in combat if each.slug in me.ranks),
        *(_maneuver(each) for each in martial if each.slug not in REACTIONS),
        *([Option("seize", "chore.seize", "Seize by a contest", icon="grab")] if wrestles else []),
        *(_maneuver(each) for each in combat if each.slug not in me.ranks),
        *(Option(key, key, key.title(), "aside") for key in ("save", "contest", "dice")),
    ]


def option_of(encounter: Encounter, rulebook: Rulebook, who: int, key: str) -> Option:
    for option in options_of(encounter, rulebook, who):
        if option.key == key:
            return option
    raise Refusal("not_on_offer", f"{encounter[who].name} cannot try that any more.")


def is_attack(rulebook: Rulebook, key: str) -> bool:
    """Whether it has an attack roll. A combat maneuver's roll takes the place of one."""
    asked = minor_actions.procedure(rulebook, key).questions(rulebook)
    return key in _SHOTS or edge_question("actor", "attack") in asked


def foes_choice(procedure: Procedure) -> Question[Any] | None:
    return next((each for each in procedure.asks if each.key.startswith("choice")), None)


def open_questions(
    encounter: Encounter, rulebook: Rulebook, attempt: Attempt
) -> list[Question[Any]]:
    """What the encounter cannot know, and so asks of whoever rolls."""
    procedure, me = minor_actions.procedure(rulebook, attempt.procedure), encounter[attempt.actor]
    asked = () if attempt.turned else procedure.questions(rulebook)
    questions = [
        question
        for question in asked
        if not (question.trait or question.key in KNOWN or question is foes_choice(procedure))
    ]
    if ACTOR_DAMAGE in asked and me.weapons:
        questions.insert(0, weapon_question(me))
    dancing = any(encounter[who].mark("spear-dance") for who in attempt.targets)
    if dancing and is_attack(rulebook, attempt.procedure):
        questions.append(replace(stances.FOE_SHOOTS, label="I attack from a distance"))
    return questions


def check_aim(encounter: Encounter, rulebook: Rulebook, attempt: Attempt) -> None:
    procedure = minor_actions.procedure(rulebook, attempt.procedure)
    aimed = any(each.trait and each.trait[0] == "target" for each in procedure.asks)
    if recipe := rulebook.any_maneuver(attempt.procedure).recipe:
        aimed |= recipe.harms  # Homebrew can hurt a foe without asking anything about it.
    if aimed and not (attempt.targets or attempt.turned):
        raise Refusal("no_target", "Choose a target first.")
    if attempt.actor in attempt.targets and attempt.procedure != "chore.tend":
        raise Refusal("no_target", "Choose someone else as the target.")
    _, most = strikes.FOES_IN_REACH.bounds or (1, 1)
    if attempt.procedure == "whirlwind-strike" and len(attempt.targets) > most:
        raise Refusal("too_many_foes", f"A Whirlwind Strike reaches {most} foes at most.")
    for who in attempt.targets:
        if encounter[who].presence != "present" and not attempt.turned:
            raise Refusal("target_gone", f"{encounter[who].name} is gone. Choose another target.")


def check(
    encounter: Encounter, rulebook: Rulebook, option: Option, attempt: Attempt, *, by_referee: bool
) -> None:
    """Refuse what may not be rolled now. The referee can give anyone a second action."""
    check_aim(encounter, rulebook, attempt)
    if option.kind == "aside":
        return
    me = encounter[attempt.actor]
    # Those who tie for initiative act at once, so one who has just fallen may still strike.
    falling = by_referee and me.turn == "begun" and me.presence == "present" and me.down
    if not (me.able or falling):
        raise Refusal("unable", f"{me.name} is in no state to act.")
    if encounter.phase != "acting":
        raise Refusal("too_soon", "Actions wait until the referee has rolled initiative.")
    if option.procedure in me.used:
        raise Refusal("once_a_round", f"{option.label} can be tried only once a round.")
    acts = option.takes_the_turn or option.procedure in _HANDLING_A_WEAPON
    if acts and me.mark("stunned") and option.key != "shake-off":
        raise Refusal("stunned", f"{me.name} is stunned, and can only try to shake it off.")
    if option.takes_the_turn:
        if me.turn == "done" and not by_referee:
            raise Refusal("acted", f"{me.name} has acted this round.")
        _check_declared(encounter, rulebook, option, attempt, by_referee=by_referee)
        _check_unhindered(encounter, rulebook, option, attempt)


def _check_it_holds(foe: Combatant, to_drop: Answer) -> None:
    """Refuse only on what the whole table knows, and leave the rest to the referee.

    A monster may have a shield, and anyone a first weapon, that nobody wrote down.
    """
    if to_drop == "shield":
        open_sheet = foe.character and foe.camp == "party" and not foe.hidden
        if foe.mark("shieldless") or (open_sheet and not foe.creature.shield):
            raise Refusal("nothing_to_drop", f"{foe.name} has no shield to drop.")
    elif not foe.hidden and all(has_lost(foe, str(n)) for n in range(len(foe.weapons) or 1)):
        raise Refusal("nothing_to_drop", f"{foe.name} has no weapon left to drop.")


def _check_declared(
    encounter: Encounter, rulebook: Rulebook, option: Option, attempt: Attempt, *, by_referee: bool
) -> None:
    me = encounter[attempt.actor]
    declared = me.declaration
    # What a condition calls for could not always have been foreseen.
    if option.targets is not None and option.kind != "maneuver":
        return
    if declared is None or not _is_on_offer(encounter, rulebook, me.id, declared.option):
        if encounter.declarations and option.kind == "maneuver" and not by_referee:
            raise Refusal("undeclared", f"{option.label} had to be declared before initiative.")
        return
    free_text = not declared.option and option.kind != "maneuver"
    left = {who for who in declared.targets if encounter[who].standing}
    same_aim = left <= set(attempt.targets) and len(attempt.targets) <= len(declared.targets)
    if not (free_text or (declared.option == option.key and same_aim)):
        raise Refusal(
            "declared_otherwise",
            f"{me.name} declared otherwise. Only the referee can reopen declarations.",
        )


def _is_on_offer(encounter: Encounter, rulebook: Rulebook, who: int, key: str) -> bool:
    return not key or any(each.key == key for each in options_of(encounter, rulebook, who))


def _check_unhindered(
    encounter: Encounter, rulebook: Rulebook, option: Option, attempt: Attempt
) -> None:
    me = encounter[attempt.actor]
    procedure = minor_actions.procedure(rulebook, option.procedure)
    struggles = option.turned or option.procedure == "grapple"
    if not struggles and is_pinned(encounter, rulebook, me.id):
        raise Refusal("immobilized", f"{me.name} is Immobilized, and too weak to do that.")
    if is_cramped(me) and not option.turned:
        asked = procedure.questions(rulebook)
        swung = ACTOR_DAMAGE in asked and is_too_long(me, weapon_place(me, attempt))
        if swung or needs.POLEARM.question in asked:
            message = f"{me.name} is held too close for anything larger than a dagger or truncheon."
            raise Refusal("too_close", f"{message} Choose another weapon, or bare hands.")
    if option.procedure == "throw-weapon" and in_hand(me, attempt) is None:
        raise Refusal("no_weapon", f"{me.name} has no such weapon in hand to throw.")
    if needs.SHIELD.question in procedure.asks and me.mark("shieldless"):
        raise Refusal(needs.SHIELD.code, f"{me.name} has dropped its shield.")
    holds = attempt.targets and encounter[attempt.targets[0]].mark(*HOLDS, by=me.id)
    if _needs_a_hold(procedure) and not holds:
        raise Refusal(needs.GRAPPLE.code, f"This needs {needs.GRAPPLE.what}.")
    if attempt.targets and (DROPPED in procedure.asks or option.procedure == "disarming-strike"):
        _check_it_holds(encounter[attempt.targets[0]], attempt.answers.get(DROPPED.key))


def _needs_a_hold(procedure: Procedure) -> bool:
    return needs.GRAPPLE.question in procedure.asks


def _maneuver(maneuver: Maneuver) -> Option:
    slug, targets = maneuver.slug, () if maneuver.touches_only_its_user else None
    return Option(slug, slug, maneuver.name, "maneuver", maneuver.icon, targets=targets)


def _from_its_conditions(encounter: Encounter, me: Combatant) -> Iterator[Option]:
    for mark in me.marks:
        cause = (mark.by,) if mark.by else ()
        for option in _answers_to(encounter, me, mark):
            yield replace(option, targets=cause if option.targets is None else option.targets)
    if me.mark(*STANCES):
        yield Option("relax", "chore.relax", "Drop the stance", "free", targets=())


def _answers_to(encounter: Encounter, me: Combatant, mark: ActiveCondition) -> Iterator[Option]:
    rounds = (mark.until or encounter.round + stun.A_MINUTE) - encounter.round + 1
    left: dict[str, Answer] = {stun.ROUNDS_LEFT.key: min(max(rounds, 1), stun.A_MINUTE)}
    if mark.condition == "stunned":
        label = "Shake off the stun"
        yield Option("shake-off", "shield-bash.recover", label, settled=left, turned=True)
    elif mark.condition == "spoiled":
        left[SPOILED_BY.key] = mark.amount or 1
        yield Option("recover", "spoiling-attack.recover", "Recover", settled=left, turned=True)
    elif mark.condition == "knocked-down":
        yield Option("stand-up", "chore.stand-up", "Stand up", "free", targets=())
    elif mark.condition == "disarmed" and mark.amount in range(WITHIN_REACH + 1):
        yield Option("pick-up", "chore.stoop", "Pick up the weapon", "free", targets=())
    elif mark.condition == "disarmed":
        yield Option("pick-up", "chore.fetch", "Fetch the weapon", targets=())
    elif mark.condition == "choked" and mark.bit_in < encounter.round:
        yield Option(f"gasp-{mark.by}", "chokehold.struggle", "Fight the choke", turned=True)
    elif mark.condition in HOLDS:
        loosen = {grapple.AIM.key: "loosen"}
        yield Option(f"break-out-{mark.by}", "grapple", "Break out", icon="grab", settled=loosen)
        if mark.slipping and not me.mark("choked", by=mark.by):
            yield Option(f"wrench-{mark.by}", "chokehold.escape", "Wrench free", turned=True)


def _from_those_it_caused(encounter: Encounter, me: Combatant) -> Iterator[Option]:
    for other in encounter.combatants:
        found = []
        if other.mark("immobilized", by=me.id):
            found += [
                Option(aim, "grapple", label, "maneuver", "grab", {grapple.AIM.key: aim})
                for aim, label in (("choke", "Choke"), ("smother", "Cut off air"))
            ]
            found.append(Option("drag", "chore.drag", "Drag", "free"))
        if other.mark(*HOLDS, by=me.id):
            found.append(Option("let-go", "chore.let-go", "Let go", "free"))
        if other.mark("impaled", by=me.id):
            found.append(Option("twist", "impalement.twist", "Twist the weapon"))
            found.append(Option("pull", "impalement.pull", "Pull the weapon out", "free"))
        if other.mark("bleeding") and other.camp == me.camp:
            found.append(Option("tend", "chore.tend", "Stop the bleeding"))
        for option in found:
            if other.presence == "present":
                yield replace(option, key=f"{option.key}-{other.id}", targets=(other.id,))
