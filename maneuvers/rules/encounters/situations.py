"""The situation of an attempt, filled in from the encounter."""

from dataclasses import replace
from typing import Any

from maneuvers.rules import abilities, limits
from maneuvers.rules.combat import footwork, grapple
from maneuvers.rules.creatures import UNARMED, Creature
from maneuvers.rules.encounters.state import Attempt, Combatant, Encounter, Modifier
from maneuvers.rules.martial import impalement, strikes, stun
from maneuvers.rules.mechanics import attacks, needs
from maneuvers.rules.questions import MODIFIER, Answer, Question, choice, text
from maneuvers.rules.ranks import Rank
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.rulebook import Rulebook
from maneuvers.rules.sheets import Weapon
from maneuvers.rules.situations import Situation

WEAPON_KEY, BARE_HANDS = "weapon", "unarmed"


def _read_reason(typed: str) -> str:
    reason = " ".join(typed.split())
    if len(reason) > limits.NAME_LENGTH or "\0" in reason:
        raise Refusal("bad_reason", f"Give it in {limits.NAME_LENGTH} plain characters at most.")
    return reason


REASON = text("reason", "Its reason", _read_reason)

# What a hold does to attacks, unarmed and armed: for the one held, and for the holder.
_HELD = {"held": (0, -2), "clinch": (-2, -5), "immobilized": (-2, -5)}
_HOLDING = {"held": (0, -2), "clinch": (0, -2), "immobilized": (-2, -5)}

# Questions that the encounter answers, beside those about a creature.
KNOWN = frozenset(
    question.key
    for question in (
        *(grapple.HOLD, grapple.FOES_HOLD, grapple.AIM, grapple.FOES_AIM, grapple.FOES_RANK),
        *(grapple.PROVOKED, needs.GRAPPLE.question, footwork.MORE_FOES, attacks.SPOILED_BY),
        *(strikes.FOES_IN_REACH, strikes.NATURAL_ARMOR, strikes.TARGET_POLEARM),
        *(impalement.HEALERS_COG, stun.ROUNDS_LEFT, MODIFIER),
    )
)


def weapon_question(combatant: Combatant) -> Question[str]:
    options = {str(n): f"{each.name} {each.dice}" for n, each in enumerate(combatant.weapons)}
    return choice(WEAPON_KEY, "With", {**options, BARE_HANDS: f"Unarmed {UNARMED}"})


def equipment_of(combatant: Combatant) -> dict[str, Answer]:
    """What to suggest that it uses. A foe is taken to have whatever its maneuvers need."""
    listed = needs.equipment(list(usable(combatant).values()), shield=has_shield(combatant))
    held = {key: has or combatant.camp == "foes" for key, has in listed.items()}
    return {**held, WEAPON_KEY: weapon_place(combatant)}


def roles(encounter: Encounter, attempt: Attempt) -> tuple[Combatant | None, Combatant | None]:
    """Who stands in the procedure as its actor, and who as its target."""
    roller = encounter[attempt.actor]
    other = encounter[attempt.targets[0]] if attempt.targets else None
    return (other, roller) if attempt.turned else (roller, other)


def modifier_of(encounter: Encounter, attempt: Attempt) -> Modifier:
    """The referee's: what was set beforehand, and what was typed for this very roll."""
    if attempt.turned:
        return Modifier(0)
    before = encounter[attempt.actor].modifier or Modifier(0)
    typed = MODIFIER.read(attempt.answers.get(MODIFIER.key, 0))
    reasons = (before.reason, REASON.read(attempt.answers.get(REASON.key)) if typed else "")
    low, high = MODIFIER.bounds or (0, 0)
    return Modifier(min(max(before.value + typed, low), high), ", ".join(filter(None, reasons)))


def situation_of(encounter: Encounter, rulebook: Rulebook, attempt: Attempt) -> Situation:
    actor, target = roles(encounter, attempt)
    conditions, creatures = dict(rulebook.conditions), []
    for combatant in (actor, target):
        if combatant is None:
            creatures.append(Creature())
            continue
        weapon = in_hand(combatant, attempt if combatant.id == attempt.actor else None)
        armed = weapon is not None and attempt.procedure != "mountain-hammer"
        slugs = [*dict.fromkeys(m.condition for m in combatant.marks if m.condition in conditions)]
        # A penalty whose size varies becomes a condition of its own, and so a named term.
        for slug, name, penalty in _penalties(encounter, rulebook, combatant, armed=armed):
            slugs.append(f"{slug}/{combatant.id}")
            modifiers = {"attack": penalty}
            conditions[slugs[-1]] = replace(conditions[slug], name=name, modifiers=modifiers)
        damage = weapon.dice if weapon else UNARMED
        creature = replace(_weakened(combatant), damage=damage, conditions=tuple(slugs))
        creatures.append(creature.having("shield", has_shield(combatant)))
    answers = {**_known(encounter, rulebook, attempt), **attempt.answers}
    answers[MODIFIER.key] = modifier_of(encounter, attempt).value
    ranks = actor.ranks if actor else {}
    if len(conditions) > len(rulebook.conditions):
        rulebook = replace(rulebook, conditions=conditions)
    return Situation(rulebook, creatures[0], creatures[1], ranks, answers)


def usable(combatant: Combatant) -> dict[str, Weapon]:
    """By place in its list: the weapons that it has not lost, and has room for."""
    listed = ((str(n), weapon) for n, weapon in enumerate(combatant.weapons))
    return {
        place: weapon
        for place, weapon in listed
        if not (has_lost(combatant, place) or is_too_long(combatant, place))
    }


def weapon_place(combatant: Combatant, attempt: Attempt | None = None) -> str:
    """Unless its `attempt` names one, it draws the first weapon that it can use."""
    named = attempt.answers.get(WEAPON_KEY) if attempt else None
    return str(named or next(iter(usable(combatant)), BARE_HANDS))


def in_hand(combatant: Combatant, attempt: Attempt | None = None) -> Weapon | None:
    """None is bare hands."""
    return usable(combatant).get(weapon_place(combatant, attempt))


def has_lost(combatant: Combatant, place: str) -> bool:
    disarmed = combatant.mark("disarmed")
    return disarmed is not None and place in disarmed.weapons


def has_shield(combatant: Combatant) -> bool:
    return combatant.creature.shield and not combatant.mark("shieldless")


def is_cramped(combatant: Combatant) -> bool:
    """From a Clinch on, the one held can use nothing larger than a dagger or truncheon."""
    return combatant.mark("clinch", "immobilized") is not None


def is_too_long(combatant: Combatant, place: str) -> bool:
    """A sheet gives no weapon's size, but any spear, polearm or staff is larger than a dagger."""
    long = (str(n) for n, weapon in enumerate(combatant.weapons) if weapon.polearm)
    return is_cramped(combatant) and place in long


def is_pinned(encounter: Encounter, rulebook: Rulebook, who: int) -> bool:
    """Whether it is Immobilized, and lacks the STR to attack."""
    me = encounter[who]
    pin = me.mark("immobilized")
    if not (pin and pin.by):
        return False
    against = situation_of(encounter, rulebook, Attempt(who, "grapple", "", (pin.by,)))
    return "str" not in me.creature.abilities or not grapple.strong_enough(against, "actor")


def _weakened(combatant: Combatant) -> Creature:
    creature = combatant.creature
    if not combatant.con_lost:
        return creature
    left = max(creature.abilities.get("con", abilities.AVERAGE_SCORE) - combatant.con_lost, 0)
    return creature.having("abilities.con", left).having("modifiers.con", None)


def _penalties(
    encounter: Encounter, rulebook: Rulebook, combatant: Combatant, *, armed: bool
) -> list[tuple[str, str, int]]:
    """Of several holds only the worst counts."""
    names = {slug: rulebook.conditions[slug].name for slug in (*_HELD, "spoiled")}
    stages = [
        encounter.hold(combatant.id, other.id) for other in encounter.combatants if other.marks
    ]
    holds = [(stage, names[stage], _HELD[stage][armed]) for stage in _HELD if combatant.mark(stage)]
    holds += [(stage, "holding", _HOLDING[stage][armed]) for stage in stages if stage in _HOLDING]
    penalties = sorted(holds, key=lambda hold: hold[2])[:1]
    if spoiled := combatant.mark("spoiled"):
        penalties.append(("spoiled", names["spoiled"], -(spoiled.amount or 1)))
    return penalties


def _known(encounter: Encounter, rulebook: Rulebook, attempt: Attempt) -> dict[str, Any]:
    actor, target = roles(encounter, attempt)
    if actor is None or target is None:
        return {}
    behind = [encounter[who].creature for who in attempt.targets[1:]]
    foes_weapon = in_hand(target)
    return {
        grapple.HOLD.key: encounter.hold(actor.id, target.id),
        grapple.FOES_HOLD.key: encounter.hold(target.id, actor.id),
        grapple.FOES_RANK.key: target.ranks.get("grapple", Rank.UNSKILLED).slug,
        footwork.MORE_FOES.key: ",".join(f"{c.hit_dice(rulebook)} {c.size}" for c in behind),
        strikes.FOES_IN_REACH.key: len(attempt.targets),
        strikes.NATURAL_ARMOR.key: target.natural_armor,
        strikes.TARGET_POLEARM.key: bool(foes_weapon and foes_weapon.polearm),
        impalement.HEALERS_COG.key: actor.creature.modifier("int"),
    }
