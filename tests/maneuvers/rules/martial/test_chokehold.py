from tests.maneuvers.rules.combat.playing import play
from tests.maneuvers.rules.martial.bouts import begun, bout, ended, follow, offered


def choked():
    return play("chokehold", bout(), 15, 5, 4)


def test_a_choke_costs_con_at_once_from_the_foes_score_or_else_ten():
    assert choked().facts == {"con_lost": 4, "con_left": 6}
    assert begun(choked()) == [("choked", "target")]
    assert play("chokehold", bout(target_con=16), 15, 5, 4).facts["con_left"] == 12


def test_a_choke_that_is_not_won_can_be_tried_again():
    outcome = play("chokehold", bout(), 9, 9)
    assert (outcome.success, outcome.effects, offered(outcome)) == (False, (), ["again"])


def test_the_foe_weakens_round_by_round_and_passes_out_at_zero():
    tied = follow(choked(), "struggle", bout(), 9, 9, 3)
    assert tied.facts["con_left"] == 3
    out = follow(tied, "squeeze", bout(), 5)
    assert out.summary == "The foe loses 3 CON, and passes out."
    assert (begun(out), out.steps) == ([("passed-out", "target")], ())


def test_the_foe_needs_one_win_to_breathe_and_another_to_get_free():
    loose = follow(choked(), "struggle", bout(), 9, 10)
    assert (loose.success, loose.facts, ended(loose)) == (True, {}, ["choked"])
    still_held = follow(loose, "escape", bout(), 9, 9)
    assert still_held.ended == ()
    free = follow(still_held, "escape", bout(), 9, 10)
    assert "held" in ended(free)
    assert free.steps == ()


def test_a_second_choke_starts_from_the_con_that_was_left():
    loose = follow(choked(), "struggle", bout(), 9, 10)
    assert follow(loose, "again", bout(), 15, 5, 1).facts["con_left"] == 5


def test_a_foe_that_broke_the_choke_keeps_its_chance_of_escape_when_a_new_one_fails():
    loose = follow(choked(), "struggle", bout(), 9, 10)
    assert offered(follow(loose, "again", bout(), 9, 9)) == ["escape", "again"]


def test_the_choke_ends_when_the_foe_passes_out():
    assert ended(follow(choked(), "squeeze", bout(), 6)) == ["choked"]
