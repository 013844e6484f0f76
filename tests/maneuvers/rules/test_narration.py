"""Whatever is rolled, the players' copy holds none of a hidden creature's numbers."""

import json
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maneuvers.rules.catalog import PROCEDURES
from maneuvers.rules.creatures import Creature
from maneuvers.rules.dice import Cup
from maneuvers.rules.narration import Narrator
from maneuvers.rules.outcomes import Outcome
from maneuvers.rules.ranks import Rank
from maneuvers.rules.situations import Situation
from maneuvers.rules.standard import STANDARD
from tests.hidden_foe import MODIFIER, REASON, hidden_foe, secrets_in
from tests.maneuvers.rules.martial.bouts import STYLES

RANKS = dict.fromkeys(STANDARD.maneuvers, Rank.EXPERT)
EQUIPPED = dict.fromkeys(
    ["has_shield", "has_polearm", "has_stabbing_weapon", "has_room", "is_holder"], True
)
STEPS_NEED = {"hold": "held", "rounds_left": 3}
HELD_FAST = ("grapple.choke", "grapple.smother")


def situation_for(key, style, hidden, mighty):
    creatures = {"actor": Creature("Maud"), "target": Creature("Maud")}
    creatures[hidden] = hidden_foe(mighty=mighty)
    answers = {**EQUIPPED, **STEPS_NEED, **({"hold": "immobilized"} if key in HELD_FAST else {})}
    if hidden == "actor":
        answers |= {"modifier": MODIFIER, "reason": REASON}
    rulebook = STANDARD.ruled({"martial_attack": style})
    return Situation(rulebook, **creatures, ranks=RANKS, answers=answers)


@pytest.mark.parametrize("hidden", ["actor", "target"])
@pytest.mark.parametrize("key", PROCEDURES)
@settings(max_examples=12)
@given(style=st.sampled_from(STYLES), mighty=st.booleans(), seed=st.integers())
def test_the_players_copy_of_any_roll_holds_no_secret(key, hidden, style, mighty, seed):
    situation, chance = situation_for(key, style, hidden, mighty), random.Random(seed)
    # Half the d20s are naturals, without which little would get past such numbers.
    chance.randint = lambda low, high: chance.choice([high, chance.randrange(low, high + 1)])
    rolled = PROCEDURES[key].roll(situation, Cup((), chance))
    copy = Narrator.of(situation, [hidden]).record("A roll", *rolled)
    assert secrets_in(json.dumps(copy.to_json(), ensure_ascii=False)) == []
    assert not re.search(r"[][]", copy.outcome.summary + copy.outcome.detail)


def test_the_referees_copy_has_the_secrets_that_are_looked_for():
    situation = situation_for("attack", "opposed", "actor", mighty=True)
    whole = Narrator.of(situation).record("A roll", *PROCEDURES["attack"].roll(situation, Cup()))
    assert {"439", REASON, "83 referee"} <= set(secrets_in(str(whole.outcome.sums[0])))


def test_what_is_not_named_as_public_stays_out_of_the_players_copy():
    whole = Outcome(True, "It works.", facts={"feet": 431}, needed=431, margin=431)
    assert Narrator(hidden=["target"]).outcome(whole) == replace(
        whole, facts={}, needed=None, margin=None
    )
