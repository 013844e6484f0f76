"""The numbers that a foe has when its referee gives nothing but its Hit Dice (all ours)."""

from maneuvers.rules.dice import Cup, Dice, d
from maneuvers.rules.hit_dice import HitDice

HIT_DIE = 8
_LAST_FULL_STEP = 7


def monster_attack_bonus(hit_dice: HitDice) -> int:
    """+1 for each die past the first, a plus counting as a die; past 7 HD, +1 for every two."""
    dice = hit_dice.dice + (hit_dice.plus > 0)
    beyond = max(dice - _LAST_FULL_STEP, 0)
    return max(dice - beyond - 1, 0) + (beyond + 1) // 2


def roll_monster_hit_points(hit_dice: HitDice, cup: Cup) -> int:
    text = hit_dice.text
    if text.endswith("hp"):
        least, _, most = text.removesuffix("hp").rpartition("-")
        if least:
            dice = d(max(int(most) - int(least) + 1, 1)).plus(int(least) - 1)
        else:
            dice = Dice.parse(most)
    elif "/" in text:
        dice = d(HIT_DIE // int(text.removeprefix("1/")))
    else:
        minus = int(text.partition("-")[2] or 0)
        dice = d(HIT_DIE, count=hit_dice.dice).plus(hit_dice.plus - minus)
    return max(cup.roll(dice, "hit points"), 1)
