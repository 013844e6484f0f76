"""The procedure of a homebrew maneuver, made from the same parts as the standard ones."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from maneuvers.rules.combat import roll as combat
from maneuvers.rules.dice import Cup, Dice
from maneuvers.rules.homebrew import card_text
from maneuvers.rules.martial.strikes import harmless_attack
from maneuvers.rules.mechanics.attacks import (
    DAMAGE_IN_TOTAL,
    TARGET_AR,
    TO_HIT_QUESTIONS,
    Wound,
    attack,
    through_armor,
)
from maneuvers.rules.mechanics.builders import Questions, decided_by, procedure, supposing
from maneuvers.rules.mechanics.checks import CONTEST_QUESTIONS, contest, save, save_questions
from maneuvers.rules.mechanics.d20 import Match, MatchResult, damage_term
from maneuvers.rules.outcomes import Effect, Outcome, Term
from maneuvers.rules.procedures import FightRules, Procedure, no_roll
from maneuvers.rules.questions import ACTOR_DAMAGE
from maneuvers.rules.recipes import Recipe, filled
from maneuvers.rules.sentences import verbatim
from maneuvers.rules.situations import Situation
from maneuvers.rules.wording import count, number

# What is said of a success and of a failure, where the referee wrote nothing.
_VERDICTS = {
    "maneuver": ("It works.", "It does not work."),
    "attack": ("[You] hit[s] [the foe].", "[You] miss[es] [the foe]."),
    "save": ("[The foe] fails its save.", "[The foe] saves."),
    "contest": ("[You] win[s] the contest.", "[You] [do|does] not win the contest."),
    "none": ("It is done.", ""),
}


@lru_cache(maxsize=512)
def homebrew_procedure(slug: str, recipe: Recipe, *, has_target: bool) -> Procedure:
    weapon: Questions = [ACTOR_DAMAGE] if recipe.damage == "weapon" else []

    def effect(situation: Situation, result: MatchResult | combat.Result, cup: Cup) -> Outcome:
        hit = result.damage.get("actor", ()) if isinstance(result, MatchResult) else ()
        return _concluded(recipe, situation, result.outcome(""), cup, hit)

    def at_once(situation: Situation, cup: Cup) -> Outcome:
        return _concluded(recipe, situation, Outcome(True, ""), cup)

    aimed = recipe.harms or (has_target and recipe.method != "none")
    fight = FightRules(attack=recipe.method == "attack", targets="one" if aimed else "none")
    deciding: Callable[[Situation], Match]
    match recipe.method:
        case "maneuver":
            return combat.one_roll(slug, effect, asks=weapon, fight=fight, has_target=has_target)
        case "none":
            return procedure(slug, no_roll, at_once, weapon, fight=fight)
        case "save":
            deciding = partial(save, ability=recipe.save_ability)
            asks = save_questions(recipe.save_ability)
        case "contest":
            deciding, asks = contest, CONTEST_QUESTIONS
        case "attack" if recipe.damage:
            deciding, asks = partial(_attack, recipe), [*TO_HIT_QUESTIONS, TARGET_AR]
        case "attack":
            deciding, asks = harmless_attack, [DAMAGE_IN_TOTAL, *TO_HIT_QUESTIONS]
    return decided_by(slug, deciding, effect, [*weapon, *asks], fight=fight)


def _attack(recipe: Recipe, situation: Situation) -> Match:
    return attack(supposing(situation, "actor", "damage", _damage(recipe, situation)))


def _damage(recipe: Recipe, situation: Situation) -> Dice:
    return recipe.damage if isinstance(recipe.damage, Dice) else situation.actor.damage


def _with_slots(typed: str) -> str:
    """Where a referee writes "the foe", a log gives its name."""
    return re.sub(r"\b[Tt]he foe\b", r"[\g<0>]", verbatim(typed))


def _concluded(
    recipe: Recipe, situation: Situation, rolled: Outcome, cup: Cup, hit: tuple[Term, ...] = ()
) -> Outcome:
    """After the deciding roll come the damage, the rounds, and last the dice in the sentence."""
    won, lost = _VERDICTS[recipe.method]
    facts: dict[str, int] = {}

    def fill(blank: str) -> str:
        known = {"margin": rolled.margin or 0, **facts}
        return number(known[blank] if blank in known else cup.roll(Dice.parse(blank), "effect"))

    if not rolled.success:
        return replace(rolled, summary=filled(_with_slots(recipe.failure), fill) or lost)
    news = []
    if recipe.damage:
        if hit:
            wound = through_armor(situation, "target", *hit)
        else:
            wound = Wound("target", (damage_term(_damage(recipe, situation), cup),))
        facts |= wound.facts
        rolled = replace(rolled, sums=(*rolled.sums, wound.sum))
        if "damage" not in recipe.stated:
            news.append(f"[The foe] takes {wound}.")
    if recipe.condition:
        rulebook, length = situation.rulebook, ""
        condition = rulebook.conditions[recipe.condition]
        if recipe.rounds:
            facts["rounds"] = cup.roll(recipe.rounds, "rounds")
            length = count(facts["rounds"], "round")
        news.append(card_text.suffering(condition, recipe.on, length))
        effect = Effect(condition.slug, recipe.on, facts.get("rounds"))
        rolled = replace(rolled, effects=(effect,), detail=rulebook.worded(condition.sentences))
    summary = " ".join([filled(_with_slots(recipe.success), fill), *news]).strip()
    return replace(rolled, summary=summary or won, facts=facts)
