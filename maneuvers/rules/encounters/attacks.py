"""An attack in a fight: the stances that meet it, and the reaction that may answer it."""

from dataclasses import replace

from maneuvers.rules.dice import Cup
from maneuvers.rules.encounters import effects, minor_actions
from maneuvers.rules.encounters.rolling import Resolve, SweepingCup, throw
from maneuvers.rules.encounters.scenes import Scene
from maneuvers.rules.encounters.situations import is_pinned, weapon_place
from maneuvers.rules.encounters.state import Attempt, Blow, Prompt, PromptChoice
from maneuvers.rules.martial import counterpunch, stances, strikes
from maneuvers.rules.mechanics.d20 import MatchResult
from maneuvers.rules.outcomes import Outcome, Term, total
from maneuvers.rules.situations import Situation

_FROM_AFAR = ("long-shot", "precise-shot.attack", "throw-weapon")


def strike(scene: Scene, attempt: Attempt, cup: Cup, resolve: Resolve | None = None) -> Outcome:
    """Roll and apply an attack on one target. Gives the roll that decided it."""
    attacker, victim = attempt.actor, attempt.targets[0]
    if stopped := _meet_stances(scene, attempt, cup):
        return replace(stopped, steps=())
    outcome = throw(scene, attempt, cup, resolve)
    effects.end(scene, victim, *effects.UNTIL_ATTACKED)
    blow = Blow(
        attacker,
        victim,
        outcome.facts.get("damage", 0),
        effects.on_side(outcome.effects, "target"),
    )
    spoiling = scene[victim].mark("spoiling-attack")
    if spoiling:
        blow = replace(blow, damage=_spoil(scene, blow, hit=bool(outcome.success)))
    rest = {fact: value for fact, value in outcome.facts.items() if fact != "damage"}
    for own in effects.on_side(outcome.effects, "actor"):
        effects.begin(scene, attacker, own, victim, weapon_place(scene[attacker], attempt))
    if not (outcome.success and can_counter(scene, victim) and _attack_total(outcome) is not None):
        whole = replace(outcome, facts={**rest, "damage": blow.damage}, effects=blow.effects)
        effects.apply(scene, whole, attacker, victim)
        return outcome
    effects.apply(scene, replace(outcome, facts=rest, effects=()), attacker, victim)
    _offer_counter(scene, outcome, blow)
    return outcome


def sweep(scene: Scene, attempt: Attempt) -> None:
    """A Whirlwind Strike is one throw, which each foe meets with numbers of its own."""
    cup = SweepingCup(attempt.faces, scene.chance)
    answers = {**attempt.answers, strikes.FOES_IN_REACH.key: len(attempt.targets)}
    for victim in attempt.targets:
        cup.rewind()
        strike(scene, replace(attempt, targets=(victim,), answers=answers), cup, strikes.one_share)


def can_counter(scene: Scene, who: int) -> bool:
    me = scene[who]
    ready = me.able and "counterpunch" in me.martial and "counterpunch" not in me.used
    return ready and not (me.mark("stunned") or is_pinned(scene.encounter, scene.rulebook, who))


def counter(scene: Scene, attempt: Attempt, blow: Blow) -> None:
    who = attempt.actor
    scene.change(who, used=(*scene[who].used, "counterpunch"))

    def resolve(situation: Situation, cup: Cup) -> Outcome:
        # The blow is already settled, so armor takes off just what it took then.
        armor = (situation[counterpunch.HIT_DAMAGE] or 0) - blow.damage
        situation = replace(situation, actor=replace(situation.actor, ar=armor))
        return minor_actions.procedure(scene.rulebook, "counterpunch").resolve(situation, cup)

    outcome = throw(scene, attempt, Cup(attempt.faces, scene.chance), resolve)
    effects.end(scene, who, "defensive-stance")
    effects.end(scene, blow.attacker, *effects.UNTIL_ATTACKED)
    if outcome.success:
        effects.apply(scene, outcome, who, blow.attacker)
    else:
        effects.land(scene, blow)


def _meet_stances(scene: Scene, attempt: Attempt, cup: Cup) -> Outcome | None:
    """The roll that ends the attack before it is made, if there is one."""
    attacker, victim = attempt.actor, attempt.targets[0]
    shoots = attempt.procedure in _FROM_AFAR or attempt.answers.get(stances.FOE_SHOOTS.key)
    for slug in filter(scene[victim].mark, minor_actions.WARDS):
        title = f"Save against {scene[victim].name}’s {scene.rulebook.conditions[slug].name}"
        answers = {stances.FOE_SHOOTS.key: bool(shoots)}
        save = replace(attempt, procedure=f"{slug}.save", title=title, answers=answers, turned=True)
        outcome = throw(scene, save, cup)
        if outcome.success:
            effects.apply(scene, outcome, victim, attacker)
            return outcome
    if not scene[victim].mark("wounded-feint"):
        return None
    feint = Attempt(victim, "wounded-feint.foe", "Wounded Feint", (attacker,))
    outcome = throw(scene, feint, Cup((), scene.chance))
    effects.end(scene, victim, *effects.UNTIL_ATTACKED)
    effects.apply(scene, outcome, victim, attacker)
    return outcome


def _spoil(scene: Scene, blow: Blow, *, hit: bool) -> int:
    """Gives the damage that is left."""

    def resolve(situation: Situation, cup: Cup) -> Outcome:
        bare = replace(situation, actor=replace(situation.actor, ar=0))  # Armor has had its say.
        defense = MatchResult(not hit, 0, (), {"target": (Term("", blow.damage, None),)})
        return stances.spoiling_attack(bare, defense, cup)

    spoiling = Attempt(blow.victim, "spoiling-attack.foe", "Spoiling Attack", (blow.attacker,))
    outcome = throw(scene, spoiling, Cup((), scene.chance), resolve, odds=False)
    effects.apply(scene, replace(outcome, facts={}), blow.victim, blow.attacker)
    return outcome.facts.get("damage_taken", 0)


def _attack_total(outcome: Outcome) -> int | None:
    """None where the hit came of a failed save, and there is no attack roll to beat."""
    first = outcome.dice[0] if outcome.dice else None
    attacked = first and first.side == "actor" and first.purpose in ("attack", "maneuver")
    return outcome.sums[0].total if attacked else None


def _offer_counter(scene: Scene, outcome: Outcome, blow: Blow) -> None:
    terms = (term for line in outcome.sums if line.label == "Damage" for term in line.terms)
    before_armor = total(term for term in terms if term.label != "AR" or term.value > 0)
    softened_by = outcome.facts.get("damage", 0) - blow.damage
    answers = {
        counterpunch.HIT_TOTAL.key: _attack_total(outcome),
        counterpunch.HIT_DAMAGE.key: max(before_armor - softened_by, blow.damage),
    }
    reply = Attempt(blow.victim, "counterpunch", "Counterpunch", (blow.attacker,), answers)
    choices = (
        PromptChoice("counter", "Counterpunch", reply),
        PromptChoice("take", "Take the blow"),
    )
    text = f"{scene[blow.attacker].name} hits {scene[blow.victim].name}."
    scene.ask(Prompt("counterpunch", blow.victim, blow.attacker, text, choices, "take", blow))
