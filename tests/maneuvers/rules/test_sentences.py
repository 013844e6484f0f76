import pytest

from maneuvers.rules.sentences import fill, secret, verbatim

BLOW = "[You] [are|is] quick: [you] pass[es] [the foe] and hit[s] it with [your] fist."


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ((), "You are quick: you pass the foe and hit it with your fist."),
        (("Maud", "Ogre"), "Maud is quick: Maud passes Ogre and hits it with Maud’s fist."),
        (("", "Ogre"), "You are quick: you pass Ogre and hit it with your fist."),
    ],
)
def test_one_sentence_serves_every_reader(names, words):
    assert fill(BLOW, *names) == words


def test_a_secret_part_is_left_out_only_while_its_side_is_hidden():
    sentence = f"It loses 3 CON{secret('target', ', and has 14 left')}."
    assert fill(sentence, hidden=["actor"]) == "It loses 3 CON, and has 14 left."
    assert fill(sentence, hidden=["target"]) == "It loses 3 CON."


@pytest.mark.parametrize("text", ["[You]", "[a|b]", "[[", "[target:x]", "]["])
def test_what_someone_typed_is_never_taken_for_a_slot(text):
    assert fill(f"[You] see[s] {verbatim(text)}", text, hidden=["target"]) == f"{text} sees {text}"
