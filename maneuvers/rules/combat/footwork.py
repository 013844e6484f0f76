"""Defensive Stance and Overrun: holding ground, and crossing it."""

import re
from dataclasses import replace
from fractions import Fraction
from math import prod

from maneuvers.rules.combat.roll import ManeuverRoll, Result, attempt, one_roll
from maneuvers.rules.creatures import SIZES, Creature
from maneuvers.rules.dice import Cup
from maneuvers.rules.hit_dice import HitDice
from maneuvers.rules.outcomes import Effect, Forecast, Outcome
from maneuvers.rules.procedures import Answers, FightRules, Matchup, Procedure
from maneuvers.rules.questions import DAZED, MODIFIER, TARGET_HD, TARGET_SIZE, text
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.situations import Situation
from maneuvers.rules.wording import count, listing

LONGEST_LINE = 20

_SIZE = re.compile(rf"\(?({'|'.join(SIZES)})\)?")


def defensive_stance(situation: Situation, roll: Result, cup: Cup) -> Outcome:
    if not roll.success:
        return roll.outcome(
            "[You] [do|does] not find [your|a] guard, and make[s] no attack this round."
        )
    return roll.outcome(
        "[You] [are|is] in a defensive stance, and make[s] no attack this round.",
        detail=situation.rulebook.conditions["defensive-stance"].sentences,
        effects=(Effect("defensive-stance", on="actor"),),
    )


def read_foes(typed: str) -> list[Creature]:
    """A line of foes such as "2, 1 small, 4+1 large": Hit Dice, and a size unless medium."""
    entries = [entry.strip() for entry in re.split("[,;\n]", typed) if entry.strip()]
    if len(entries) >= LONGEST_LINE:
        raise Refusal("bad_foes", f"A line can hold {LONGEST_LINE} foes at most.")
    foes = []
    for entry in entries:
        size = _SIZE.search(entry.lower())
        try:
            hit_dice = HitDice.parse(_SIZE.sub(" ", entry.lower(), count=1))
        except Refusal:
            raise Refusal(
                "bad_foes",
                f"“{entry}” is not a foe. Put commas between foes, and give each its "
                f"HD and, if you like, a size: {listing(SIZES, 'or')}.",
            ) from None
        foes.append(Creature(hd=hit_dice, size=size[1] if size else "medium"))
    return foes


MORE_FOES = text(
    "more_foes",
    "Foes behind it, in order",
    read_foes,
    hint="HD and size, like: 2, 1 small, 4 large",
)


def line_of_foes(situation: Situation) -> dict[int, ManeuverRoll]:
    """The rolls to make, by the place in the line at which each is made."""
    foes = dict(enumerate([situation.target, *situation[MORE_FOES]], start=1))
    smaller = [place for place, foe in foes.items() if foe.sizes_above(situation.actor) < 0]
    rolls = {}
    for place, foe in foes.items():
        if place in smaller[1:]:
            continue
        label = f"Foe {place}" if len(foes) > 1 else ""
        if place in smaller and len(smaller) > 1:
            foe = max((foes[p] for p in smaller), key=lambda f: f.hit_dice(situation.rulebook))
            label = f"Smaller foes {listing(map(str, smaller))}"
        rolls[place] = replace(attempt(replace(situation, target=foe), "overrun"), label=label)
    return rolls


def forecast_overrun(situation: Situation) -> Forecast:
    first, *later = forecasts = [roll.forecast() for roll in line_of_foes(situation).values()]
    if not later:
        return first
    chance = prod((forecast.chance or Fraction() for forecast in forecasts), start=Fraction(1))
    then = tuple(forecast.needed for forecast in later if forecast.needed)
    return Forecast(chance, first.needed, f"To pass them all takes {len(forecasts)} rolls", then)


def overrun(situation: Situation, cup: Cup) -> Outcome:
    sums = []
    for place, roll in line_of_foes(situation).items():
        result = roll.throw(cup)
        sums.append(result.sum)
        if not result.success:
            summary = "[You] [are|is] stopped before the first foe."
            if place > 1:
                passed = count(place - 1, "foe")
                summary = f"[You] pass[es] {passed}, and [are|is] stopped before foe {place}."
            break
    else:
        summary = "[You] [are|is] through, and may move up to [your full movement|a full move]."
    return replace(result.outcome(summary), sums=tuple(sums))


def foes_behind(matchup: Matchup) -> Answers:
    foes = (each.creature for each in matchup.others)
    return {MORE_FOES.key: ",".join(f"{c.hit_dice(matchup.rulebook)} {c.size}" for c in foes)}


PROCEDURES = (
    one_roll("defensive-stance", defensive_stance, has_target=False),
    Procedure(
        "overrun",
        (TARGET_HD, MODIFIER, TARGET_SIZE, MORE_FOES, DAZED),
        forecast_overrun,
        overrun,
        FightRules(targets="several", knows=foes_behind),
    ),
)
