import pytest

from maneuvers.rules.standard import STANDARD

SHOVE = {
    "maneuver": "force-back",
    "rank": "expert",
    "actor": {"abilities": {"str": 16}, "damage": "1d8+2"},
    "target": {"hd": "6"},
}


@pytest.mark.parametrize("style", ["with_damage", "opposed", "armor_class"])
def test_every_maneuver_rolls_with_nothing_but_its_slug(post, style):
    for slug, maneuver in STANDARD.maneuvers.items():
        reply = post("rolls", {"maneuver": slug, "rulings": {"martial_attack": style}})
        assert reply["success"] in (True, False)
        assert 0 < reply["chance"] < 1
        assert reply["dice"]
        assert reply.get("needed") == (20 if maneuver.family == "combat" else None)


def test_the_dice_of_a_reply_repeat_its_roll(post):
    for slug in STANDARD.maneuvers:
        first = post("rolls", {"maneuver": slug, "rank": "expert"})
        assert post("rolls", {"maneuver": slug, "rank": "expert", "dice": first["dice"]}) == first


@pytest.mark.parametrize(
    ("choice", "dice", "facts"),
    [
        (None, [19], {"feet": 10}),
        ("retreat", [19], {"feet": 10}),
        ("stand", [19, 7], {"damage": 4}),
    ],
)
def test_a_foe_forced_back_retreats_unless_it_chooses_to_stand(post, choice, dice, facts):
    reply = post("rolls", SHOVE | {"choice": choice, "dice": dice})
    assert (reply["needed"], reply["margin"], reply["chance"]) == (9, 10, 0.6)
    assert (reply["dice"], reply["facts"]) == (dice, facts)


def test_a_failed_force_back_rolls_no_damage(post):
    reply = post("rolls", SHOVE | {"choice": "stand", "dice": [8, 7]})
    assert (reply["success"], reply["dice"], reply["facts"]) == (False, [8], {})


def test_the_referees_modifier_counts(post):
    assert post("rolls", SHOVE | {"target": {"hd": "10"}, "modifier": -6})["needed"] == 19


def test_dice_that_are_not_given_are_rolled(post):
    reply = post("rolls", {"maneuver": "knock-out", "dice": [20]})
    assert reply["facts"] == {"damage": 1, "rounds": reply["dice"][2]}


def test_a_ruling_holds_for_its_own_call_only(post):
    wolf = SHOVE | {"maneuver": "trip", "target": {"hd": "2", "legs": 4}}
    assert post("rolls", wolf | {"rulings": {"trip_legs": "past_two"}})["needed"] == 9
    assert post("rolls", wolf)["needed"] == 13


def test_other_spellings_give_the_same_roll(post):
    typed = {
        "Maneuver": "Force Back",
        "rank": "EXPERT",
        "actor": {"name": "Ysolde", "abilities": {"STR": "16"}, "damage": "2 + D8"},
        "target": {"hd": 6, "size": "Medium", "save": None},
        "choice": "Stand",
        "rulings": {"Trip_Legs": "Past_Two"},
    }
    dice = {"dice": [19, 7]}
    assert post("rolls", typed | dice) == post("rolls", SHOVE | dice | {"choice": "stand"})


@pytest.mark.parametrize(
    ("body", "chance"),
    [
        ({"maneuver": "disarming-strike"}, 0.5226),
        ({"maneuver": "reckless-attack", "rulings": {"martial_attack": "opposed"}}, 0.69125),
        ({"maneuver": "bull-rush"}, 0.6699),
        ({"maneuver": "leaping-strike", "target": {"shield": True}}, 0.3627),
        # The foe fails a save of 13 on twelve faces, and one of 5 on four.
        ({"maneuver": "bull-rush", "choice": "save"}, 0.6),
        ({"maneuver": "impalement", "choice": "save", "target": {"save": 5}}, 0.2),
        ({"maneuver": "crushing-blow"}, 0.475),
        ({"maneuver": "bloody-aura", "target": {"hd": "4"}}, 0.45),
        ({"maneuver": "wounded-feint"}, 15 / 36),
        (
            {
                "maneuver": "throw-weapon",
                "actor": {"attack_bonus": 2},
                "target": {"ac": 15},
                "rulings": {"martial_attack": "armor_class"},
            },
            0.4,
        ),
    ],
)
def test_a_martial_chance_is_that_of_the_first_deciding_roll(post, body, chance):
    assert post("rolls", body)["chance"] == pytest.approx(chance, abs=0.00005)


def test_a_stance_meets_one_attack(post):
    reply = post("rolls", {"maneuver": "wounded-feint", "dice": [5, 2]})
    assert (reply["success"], reply["facts"]) == (True, {"damage": 5})


def test_armor_rating_comes_off_a_hit(post):
    throw = {"maneuver": "throw-weapon", "target": {"ar": 2}, "dice": [20, 5, 1, 1]}
    assert post("rolls", throw)["facts"] == {"damage": 3}


@pytest.mark.parametrize(
    ("changes", "code", "words"),
    [
        ({"maneuver": None}, "invalid", "maneuver:"),
        ({"maneuver": "somersault"}, "unknown_maneuver", "somersault"),
        ({"maneuver": "force-back.stand"}, "unknown_maneuver", "force-back.stand"),
        ({"maneuver": "grapple", "target": {"size": "huge"}}, "too_large", "double"),
        ({"rank": "master"}, "invalid", "expert"),
        ({"choice": "save", "dice": [1]}, "bad_choice", "retreat or stand"),
        ({"maneuver": "bull-rush", "choice": "stand"}, "bad_choice", "defend or save"),
        ({"dice": [21]}, "bad_face", "1 to 20"),
        ({"dice": [True]}, "invalid", "dice.0:"),
        ({"dice": [1] * 101}, "invalid", "100"),
        ({"modifer": 2}, "invalid", "modifer:"),
        ({"target": {"hd": "3-5"}}, "bad_hit_dice", "target.hd:"),
        ({"actor": {"damage": "9999999d999999"}}, "bad_dice", "actor.damage:"),
        ({"actor": {"abilities": {"str": 19}}}, "bad_score", "3 to 18"),
        ({"actor": {"abilities": {"luck": 9}}}, "invalid", "actor.abilities.luck:"),
        ({"rulings": {"trip_legs": "all"}}, "unknown_reading", "past_two"),
    ],
)
def test_a_roll_that_cannot_be_made_is_refused_with_the_reason(refusal, changes, code, words):
    problem = refusal("rolls", SHOVE | changes)
    assert problem["code"] == code
    assert words in problem["message"]
