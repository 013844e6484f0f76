"""The actions that move a round along: declarations, initiative, turns, and the next round."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from maneuvers.rules.conditions import condition_terms
from maneuvers.rules.dice import Cup, Side
from maneuvers.rules.encounters import actions, effects, narration, options
from maneuvers.rules.encounters.rolling import throw
from maneuvers.rules.encounters.scenes import Rolled, Scene
from maneuvers.rules.encounters.situations import situation_of
from maneuvers.rules.encounters.state import LASTING, Attempt, Combatant, Declaration
from maneuvers.rules.outcomes import Forecast, Outcome, Sum, Term, total
from maneuvers.rules.questions import Answer
from maneuvers.rules.records import Record
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.wording import listing

CAMPS = {"party": "The party", "foes": "The foes"}


def declare(
    scene: Scene,
    who: int,
    option: str = "",
    targets: Sequence[int] = (),
    answers: Mapping[str, Answer] | None = None,
    text: str = "",
) -> None:
    """Declare one of a combatant's options, or else free text."""
    encounter, me = scene.encounter, scene[who]
    if encounter.phase != "declaring":
        message = "Declarations are closed, and cannot change unless the referee reopens them."
        raise Refusal("declarations_closed", message)
    if not me.able:
        raise Refusal("unable", f"{me.name} is in no state to act.")
    declaration = Declaration(text)
    if option:
        chosen = options.option_of(encounter, scene.rulebook, who, option)
        attempt = chosen.attempt(who, targets, answers or {})
        options.check_aim(encounter, scene.rulebook, attempt)
        text = narration.title_of(encounter, attempt)
        declaration = Declaration(text, option, attempt.targets, answers or {})
    elif not text:
        raise Refusal("no_declaration", "Choose something to do, or type it.")
    scene.change(who, declaration=declaration)
    scene.say(f"{me.name} declares: {text}")
    scene.secret = me.hidden


def close_declarations(scene: Scene, round: int, faces: Sequence[int] = ()) -> None:
    """Initiative is rolled once a round, however often declarations are reopened."""
    _check_moment(scene, round, "declaring")
    scene.set(phase="acting")
    scene.say("Declarations are closed.")
    if all(each.initiative is None for each in scene.encounter.combatants):
        _roll_initiative(scene, Cup(faces, scene.chance))


def reopen_declarations(scene: Scene, round: int) -> None:
    _check_moment(scene, round, "acting")
    scene.set(phase="declaring")
    scene.say("Declarations are open again.")


def end_turn(scene: Scene, who: int) -> None:
    """For a turn spent on something that needs no roll here."""
    me = scene[who]
    if scene.encounter.phase != "acting" or me.turn == "done":
        raise Refusal("no_turn", f"{me.name} has no turn to end.")
    effects.begin_turn(scene, who)
    scene.change(who, turn="done")
    scene.say(f"{me.name} is done.")


def next_round(scene: Scene, round: int, faces: Sequence[int] = ()) -> None:
    """`round` is the one that ends, or 0 to start the fight. Nothing need be finished first."""
    _check_moment(scene, round, "acting" if round else "mustering")
    if not scene.encounter.combatants:
        raise Refusal("nobody_here", "Add someone to the fight first.")
    actions.answer_unasked(scene, all_of_them=True)
    for each in scene.encounter.combatants if round else ():
        effects.begin_turn(scene, each.id)
        _suffer(scene, each.id)
    for each in scene.encounter.combatants:
        effects.lapse(scene, each.id, lambda mark: mark.until is not None and mark.until <= round)
        effects.end(scene, each.id, "stooping")
        scene.change(each.id, declaration=None, initiative=None, turn="waiting", used=())
    scene.set(round=round + 1, phase="declaring" if scene.encounter.declarations else "acting")
    scene.say(f"Round {round + 1} begins.")
    if scene.encounter.phase == "acting":
        _roll_initiative(scene, Cup(faces, scene.chance))


def finish(scene: Scene) -> None:
    actions.answer_unasked(scene, all_of_them=True)
    for each in scene.encounter.combatants:
        lasting = tuple(mark for mark in each.marks if mark.condition in LASTING)
        scene.change(each.id, marks=lasting, declaration=None, modifier=None)
    scene.set(phase="over")
    scene.say("The fight is over.")


def _check_moment(scene: Scene, round: int, phase: str) -> None:
    if (scene.encounter.round, scene.encounter.phase) != (round, phase):
        raise Refusal("moved_on", "The fight has moved on since you looked. Here is how it stands.")


def _suffer(scene: Scene, who: int) -> None:
    """What bleeding and a choke cost each round."""
    for mark in scene[who].marks:
        bites = mark.condition == "choked" and mark.bit_in < scene.encounter.round
        if not ((bites or mark.condition == "bleeding") and scene[who].mark(mark.condition)):
            continue
        if scene[who].presence == "present":
            key = "chokehold.squeeze" if bites else "impalement.bleed"
            title = scene.rulebook.conditions[mark.condition].name
            attempt = Attempt(who, key, title, (mark.by,) if mark.by else (), turned=True)
            effects.apply(scene, throw(scene, attempt, Cup((), scene.chance)), mark.by, who)


def _roll_initiative(scene: Scene, cup: Cup) -> None:
    present = [each for each in scene.encounter.combatants if each.standing]
    if scene.encounter.initiative == "side":
        rolled = {camp: cup.die(6, f"{name}’s initiative") for camp, name in CAMPS.items()}
        sums = [Sum((Term("", rolled[camp]),), label=name) for camp, name in CAMPS.items()]
        for each in present:
            scene.change(each.id, initiative=rolled[each.camp] + total(_hindrances(scene, each)))
        ahead = rolled["party"] - rolled["foes"]
        summary = "The party goes first." if ahead > 0 else "The foes go first."
        summary = summary if ahead else "Both sides act at once."
    else:
        sums = [_own_initiative(scene, each, cup) for each in present]
        for each, line in zip(present, sums, strict=True):
            scene.change(each.id, initiative=line.total)
        order = (each.name for each in scene.encounter.order if each.standing)
        summary = f"The order is {listing(order, 'then')}."
    outcome = Outcome(None, summary, sums=tuple(sums), dice=tuple(cup.thrown))
    record, veiled = Record("Initiative", Forecast(), outcome), None
    if any(line.terms[0].side == "target" for line in sums):
        seen = tuple(line for line in sums if line.terms[0].side != "target")
        dice = tuple(throw for throw in cup.thrown if throw.side != "target")
        veiled = replace(record, outcome=replace(outcome, sums=seen, dice=dice))
    scene.rolls.append(Rolled(None, record, veiled))


def _own_initiative(scene: Scene, combatant: Combatant, cup: Cup) -> Sum:
    side: Side = "target" if combatant.hidden else "actor"
    face = Term("", cup.die(20, f"{combatant.name}’s initiative", side), side)
    dexterity = Term("DEX", combatant.creature.modifier("dex"), side)
    return Sum((face, dexterity, *_hindrances(scene, combatant)), label=combatant.name)


def _hindrances(scene: Scene, combatant: Combatant) -> list[Term]:
    situation = situation_of(scene.encounter, scene.rulebook, Attempt(combatant.id, "", ""))
    return condition_terms(situation, "actor", "initiative")
