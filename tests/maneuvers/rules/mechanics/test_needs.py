import pytest

from maneuvers.rules.catalog import PROCEDURES
from maneuvers.rules.refusals import Refusal
from tests.maneuvers.rules.combat.playing import forecast
from tests.maneuvers.rules.martial.bouts import bout


@pytest.mark.parametrize(
    ("slug", "key", "words"),
    [
        ("shield-bash", "has_shield", "a shield"),
        ("spear-dance", "has_polearm", "a spear"),
        ("impalement", "has_stabbing_weapon", "a stabbing weapon"),
        ("bull-rush", "has_room", "room to charge"),
        ("pile-driver", "is_holder", "a grapple"),
        ("arm-break", "is_holder", "a grapple"),
        ("chokehold", "is_holder", "a grapple"),
        ("chokehold", "target_breathes", "a foe that breathes"),
    ],
)
def test_what_is_missing_is_a_reason_that_the_player_can_overrule(slug, key, words):
    procedure = PROCEDURES[slug]
    lacking = bout().told(procedure.asks, {key: False})
    with pytest.raises(Refusal, match=f"needs {words}"):
        forecast(slug, lacking)
    assert forecast(slug, lacking.told(procedure.asks, {key: True})) == forecast(slug, bout())


def test_the_unliving_are_taken_not_to_breathe():
    with pytest.raises(Refusal, match="breathes"):
        forecast("chokehold", bout(target_living=False))


def test_nobody_is_assumed_on_the_page_to_be_holding_a_foe():
    [question] = [q for q in PROCEDURES["arm-break"].asks if q.key == "is_holder"]
    assert question.suggestion is False
