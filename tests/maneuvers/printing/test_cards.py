import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from maneuvers.printing import typesetter
from maneuvers.printing.cards import Deck
from maneuvers.printing.documents import deck_of
from maneuvers.rules.ranks import Rank
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.standard import STANDARD
from tests.maneuvers.printing import reading
from tests.maneuvers.printing.players import AWKWARD, fighter, homebrew, printed
from tests.maneuvers.printing.reading import squeezed


def own_cards(profile):
    return [card.text for card in reading.cards(typesetter.pdf(deck_of(profile.owner)))]


def in_order(wanted, found):
    remaining = iter(found)
    return all(each in remaining for each in wanted)


def test_the_real_fighters_cards_read_14_8_and_13():
    disarm, force_back, stun = own_cards(fighter())

    assert disarm.startswith("Disarm Proficient · DEX +1 14+ before HD")
    assert force_back.startswith("Force Back Skilled · STR +2 8+ before HD")
    assert stun.startswith("Stun Proficient · STR +2 13+ before HD")
    assert all("Maud of the Fen" in card for card in (disarm, force_back, stun))


def test_a_card_gives_the_face_needed_by_hit_dice_and_never_more_than_20():
    disarm, force_back, _ = own_cards(fighter())

    assert "HD 1 2 3 4 5 6 7 8 9 10 d20 9 10 11 12 13 14 15 16 17 18" in force_back
    assert "d20 15 16 17 18 19 20 20 20 20 20" in disarm


def test_knock_out_has_a_range_and_defensive_stance_ignores_hit_dice():
    ranks = {"knock-out": Rank.SKILLED, "defensive-stance": Rank.EXPERT}
    stance, knock_out = own_cards(fighter(ranks=ranks))

    assert "10–13 before HD" in knock_out  # 10, less 1 for DEX, plus 1d4.
    assert "Needs. A living foe" in knock_out
    assert "5+ on a d20" in stance
    assert "HD 1 2" not in stance


def test_what_is_not_yet_approved_says_so_and_gives_the_number_that_stands():
    waiting = {"stun": Rank.SKILLED, "trip": Rank.PROFICIENT, "disarm": Rank.PROFICIENT}
    disarm, _, stun, trip, rush = own_cards(
        fighter(proposed_ranks=waiting, proposed_martial=("bull-rush",))
    )

    assert "Not yet approved" not in disarm
    assert "Skilled · STR +2 8+ before HD Not yet approved. Until then: Proficient, 13+" in stun
    assert "Not yet approved. Until then: Unskilled, 20" in trip
    assert "Not yet approved" in rush


def test_someone_with_no_maneuvers_gets_the_ten_that_anyone_may_try():
    cards = own_cards(fighter(ranks={}))

    assert sum("Unskilled" in card and "20 natural" in card for card in cards) == 10


def test_a_card_for_anyone_has_a_row_for_each_rank():
    (card,) = reading.cards(printed(Deck(STANDARD, maneuvers=("trip",))))

    assert "16 17 18 19 20 20 20 20 20 20 11 12 13 14 15 16 17 18 19 20 6 7 8" in card.text


@pytest.mark.parametrize("size", ["poker", "tarot", "index"])
def test_every_word_of_every_rule_is_on_its_cards_at_7_points_or_more(size):
    deck = Deck(STANDARD, (), tuple(STANDARD.maneuvers), ("martial",), tuple(STANDARD.conditions))
    cards = reading.cards(printed(deck, size=size))

    for rule in (*STANDARD.maneuvers.values(), STANDARD.chapters["martial"]):
        own = " ".join(card.text for card in cards if card.text.startswith(rule.name))
        wanted = " ".join([getattr(rule, "needs", ""), rule.text, *rule.ours])
        assert in_order(re.findall(r"\w+", STANDARD.worded(wanted)), re.findall(r"\w+", own))
    for condition in STANDARD.conditions.values():
        wanted = f"{condition.name} {STANDARD.worded(condition.text)} Ends. {condition.ends}"
        assert any(squeezed(wanted) in squeezed(card.text) for card in cards)
    assert min(letter.points for card in cards for letter in card.ink) >= 6.999


def test_grapple_shrinks_to_7_points_and_then_continues_on_a_numbered_card():
    first, second = reading.cards(printed(Deck(STANDARD, maneuvers=("grapple",))))

    assert first.text.endswith("Card 1 of 2")
    assert second.text.startswith("Grapple continued")
    assert second.text.endswith("Card 2 of 2")
    assert second.ink[100].points == pytest.approx(7)


def test_a_text_shrinks_before_it_continues():
    book = homebrew("word " * 20, "word " * 125)
    short, long = reading.cards(printed(Deck(book, maneuvers=("a", "b"))))

    assert 7 <= long.ink[50].points < short.ink[50].points


def test_our_own_rules_are_set_apart_from_the_authors():
    (card,) = reading.cards(printed(Deck(STANDARD, maneuvers=("force-back",))))

    assert "only then. Tiltyard adds: Half damage is rounded down" in card.text


def test_markup_of_any_kind_prints_as_typed_and_spoils_no_later_card():
    book = homebrew(AWKWARD, name=AWKWARD)
    owner = fighter(AWKWARD, rulebook=book, martial=("a",)).owner
    odd, later = reading.cards(printed(Deck(book, ((owner, "a"),), ("trip",))))

    assert squeezed(odd.text).count(squeezed(AWKWARD)) == 3
    assert later.text == reading.cards(printed(Deck(book, maneuvers=("trip",))))[0].text


def test_every_kind_of_markdown_keeps_its_words():
    text = (
        "# one\n\n> two *three* **four**\n\n7. five\n8. six\n   - seven\n\n- - eight\n\n"
        "`nine` [ten](eleven)\n\n---\n\n    twelve\n\n```\nthirteen\n```"
    )
    (card,) = reading.cards(printed(Deck(homebrew(text), maneuvers=("a",))))

    assert (
        "one two three four 7. five 8. six • seven • • eight nine ten (eleven) twelve thirteen"
        in card.text
    )


_LETTERS = "WMmil019ŹłЖщΩ—$%"
_words = st.text(_LETTERS, min_size=1, max_size=12) | st.text("WЖ", min_size=13, max_size=300)
_emphasis = st.sampled_from(["x{}x", "**x{}x**", "*x{}x*", "x**x{}x**x"])
_lines = st.builds(
    lambda lead, words, times: lead + " ".join(words * times),
    st.sampled_from(["", "", "- ", "- - - ", "# ", "> "]),
    st.lists(st.builds(str.format, _emphasis, _words), min_size=1, max_size=6),
    st.integers(1, 25),
)
# Names are in letters that the text never has, so that the two can be told apart on the card.
_names = st.text("QO ", min_size=1, max_size=100).filter(str.strip)


@pytest.mark.proof
@settings(max_examples=15)
@given(
    text=st.lists(_lines, min_size=1, max_size=5).map("\n\n".join).map(lambda t: t[:4000]),
    name=_names,
    size=st.sampled_from(["poker", "tarot", "index"]),
)
@example(text="W" * 3000, name="Q" * 100, size="poker")
def test_no_word_of_any_text_is_lost_or_outside_its_card(text, name, size):
    book = homebrew(text, name=name, family="combat")
    owner = fighter(name, rulebook=book, proposed_ranks={"a": Rank.EXPERT}).owner
    pages = reading.pages(printed(Deck(book, ((owner, "a"),)), size=size))
    cards = [card for page in pages for card in page.cards]

    def only(letters, words):
        return [character for character in words if character in letters]

    # The rest of a card has none of these letters, and a letter counts only if inside the frame.
    telling = "WMŹłЖщΩ—$%"
    assert only(telling, "".join(card.text for card in cards)) == only(telling, text)
    assert in_order(only(_LETTERS + "x", text), "".join(card.text for card in cards))
    for card in cards:
        assert only("QO", card.text) == only("QO", name) * 2
        assert min(letter.points for letter in card.ink) >= 6.999
        body = [letter.box for letter in card.ink if letter.character in telling]
        *_, last_of_title = (named := [c.box for c in card.ink if c.character in "QO"])[
            : len(named) // 2
        ]
        first_of_holder = named[len(named) // 2]
        assert all(last_of_title.bottom < b.top and b.bottom < first_of_holder.top for b in body)


def test_a_wide_list_number_stays_clear_of_its_text():
    (card,) = reading.cards(printed(Deck(homebrew("10. Жук"), maneuvers=("a",))))

    first = next(index for index, letter in enumerate(card.ink) if letter.character == "Ж")
    assert card.ink[first - 1].box.right < card.ink[first].box.left


def test_sixty_ws_leave_the_number_clear():
    book = homebrew("Text.", name="W" * 60, family="combat")
    owner = fighter(rulebook=book, ranks={"a": Rank.SKILLED}).owner
    (card,) = reading.cards(typesetter.pdf(deck_of(owner)))

    eight = next(letter for letter in card.ink if letter.character == "8")
    title = [letter for letter in card.ink if letter.character == "W"]
    assert len(title) == 60
    assert max(letter.box.right for letter in title) < eight.box.left


def test_blank_cards_have_nothing_on_them_but_a_table_to_fill_in():
    cards = reading.cards(printed(Deck(STANDARD, blanks=2)))

    assert [card.text for card in cards] == ["HD 1 2 3 4 5 6 7 8 9 10 d20 Tiltyard Maneuver"] * 2


def test_a_job_is_300_cards_at_most():
    assert len(Deck(STANDARD, blanks=300)) == 300
    with pytest.raises(Refusal, match="300 cards at most"):
        Deck(STANDARD, maneuvers=("trip",), blanks=300)


def test_the_cards_that_a_text_continues_on_count_towards_the_limit():
    with pytest.raises(Refusal, match="300 cards at most"):
        printed(Deck(STANDARD, maneuvers=("grapple",) * 151))


def test_a_sheet_of_cards_credits_the_rules_on_it_and_no_others():
    text = reading.text(printed(Deck(STANDARD, maneuvers=("trip",))))

    assert "Basilisk Hill" in text
    assert "game-icons.net" in text
    assert "remixesandrevelations" not in text
