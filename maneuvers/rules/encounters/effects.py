"""Damage and conditions: how they begin, and when they end."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain

from maneuvers.rules.encounters.scenes import Scene
from maneuvers.rules.encounters.situations import usable
from maneuvers.rules.encounters.state import HOLDS, ActiveCondition, Blow
from maneuvers.rules.limits import LEAST_HIT_POINTS
from maneuvers.rules.outcomes import Effect, Outcome

STANCES = ("defensive-stance", "bloody-aura", "wounded-feint", "spear-dance", "spoiling-attack")
UNTIL_ITS_TURN = ("prone", "bloody-aura", "wounded-feint", "spoiling-attack")
UNTIL_ATTACKED = ("exposed", "overextended")
# Each foe's is a separate one, where other conditions just begin anew.
BETWEEN_TWO = (*HOLDS, "choked", "impaled")


def hurt(scene: Scene, who: int, damage: int) -> None:
    """Negative damage heals, though never past the maximum."""
    before = scene[who]
    hp = min(before.hp - damage, max(before.max_hp, before.hp))
    scene.change(who, hp=max(hp, LEAST_HIT_POINTS))
    if scene[who].down != before.down:
        scene.say(f"{before.name} is {'up again' if before.down else 'down'}.")
        loosen_grips(scene)


def begin(scene: Scene, who: int, effect: Effect, by: int | None, weapon: str = "") -> None:
    """An effect of so many rounds covers that many of its bearer's turns.

    Whoever is disarmed loses the `weapon` that it threw, or else the one that it would use.
    """
    bearer, now, slug = scene[who], scene.encounter.round, effect.condition
    until = None
    if effect.rounds is not None:
        until = max(now, 1) + effect.rounds - (bearer.turn != "done")
    kin = HOLDS if slug in HOLDS else (slug,)
    old = bearer.mark(*kin, by=by if slug in BETWEEN_TWO else None)
    if old and slug in HOLDS and HOLDS.index(old.condition) > HOLDS.index(slug):
        return
    if old and until is not None:
        until = None if old.until is None else max(until, old.until)
    mark = ActiveCondition(slug, by, until, effect.amount, bit_in=now if slug == "choked" else 0)
    if slug == "disarmed":
        lost = old.weapons if old else ()
        kept = (str(n) for n in range(len(bearer.weapons)) if str(n) not in lost)
        mark = replace(mark, weapons=(*lost, weapon or next(chain(usable(bearer), kept), "0")))
    scene.change(who, marks=(*(each for each in bearer.marks if each is not old), mark))
    if slug == "dazed" and scene.rulebook.reading("stun_acts_last") == "yes":
        scene.change(who, last_in=now + 1)


def amend(scene: Scene, who: int, mark: ActiveCondition, amended: ActiveCondition) -> None:
    scene.change(who, marks=tuple(amended if m == mark else m for m in scene[who].marks))


def end(scene: Scene, who: int, *conditions: str, by: int | None = None) -> None:
    def is_over(mark: ActiveCondition) -> bool:
        theirs = mark.condition not in BETWEEN_TWO or by in (None, mark.by)
        return mark.condition in conditions and theirs

    scene.change(who, marks=tuple(mark for mark in scene[who].marks if not is_over(mark)))


def lapse(scene: Scene, who: int, is_over: Callable[[ActiveCondition], bool]) -> None:
    """End conditions that no roll has spoken of, and so say that they ended."""
    bearer = scene[who]
    if over := [mark for mark in bearer.marks if is_over(mark)]:
        scene.change(who, marks=tuple(mark for mark in bearer.marks if mark not in over))
        for mark in over:
            name = scene.rulebook.any_condition(mark.condition).name
            scene.say(f"{name} ends for {bearer.name}.")


def begin_turn(scene: Scene, who: int) -> None:
    if scene[who].turn == "waiting":
        scene.change(who, turn="begun")
        lapse(scene, who, lambda mark: mark.condition in UNTIL_ITS_TURN and mark.until is None)


def apply(scene: Scene, outcome: Outcome, actor: int | None, target: int | None) -> None:
    """Do what an outcome says. A side that is None has left the fight, or was never in it."""
    sides = (("actor", actor, target, "damage_taken"), ("target", target, actor, "damage"))
    for side, who, other, damage in sides:
        if who is None:
            continue
        end(scene, who, *(each.condition for each in outcome.ended if each.on == side), by=other)
        for effect in outcome.effects:
            if effect.on == side:
                begin(scene, who, _with_distance(effect, outcome), other)
        hurt(scene, who, outcome.facts.get(damage, 0))
    if target is not None and (lost := outcome.facts.get("con_lost")):
        scene.change(target, con_lost=scene[target].con_lost + lost)
    loosen_grips(scene)


def land(scene: Scene, blow: Blow) -> None:
    outcome = Outcome(True, "", facts={"damage": blow.damage}, effects=blow.effects)
    apply(scene, outcome, blow.attacker, blow.victim)


def on_side(effects: Iterable[Effect], side: str) -> tuple[Effect, ...]:
    return tuple(effect for effect in effects if effect.on == side)


def loosen_grips(scene: Scene) -> None:
    """End the holds, chokes and stances that nobody is left to keep up."""
    for combatant in scene.encounter.combatants:
        if combatant.marks:
            _loosen_grips_on(scene, combatant.id)


def _loosen_grips_on(scene: Scene, who: int) -> None:
    def unheld(mark: ActiveCondition) -> bool:
        if mark.condition in HOLDS:
            return not (scene[who].standing and mark.by and scene[mark.by].able)
        return mark.condition in STANCES and not scene[who].able

    lapse(scene, who, unheld)
    lapse(scene, who, lambda m: m.condition == "choked" and not scene[who].mark(*HOLDS, by=m.by))


def _with_distance(effect: Effect, outcome: Outcome) -> Effect:
    if effect.condition == "disarmed":
        return replace(effect, amount=outcome.facts.get("feet"))
    return effect
