import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from maneuvers.markup import escape_bbcode, escape_markdown, escape_mediawiki

MARKS = [*"\\`*_{}[]()<>#+-=.!|~&;:'\"/ \n", "a", "1", "amp", "b", "Ź", "http://x.y", "ISBN "]
texts = st.lists(st.sampled_from(MARKS), min_size=1).map("".join).filter(str.strip)
GITHUB_STYLE = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.mark.parametrize("place", ["{}", "# {}", "- {}", "| {} |\n|---|"])
@given(text=texts)
def test_a_markdown_reader_shows_the_text_as_it_was_typed(place, text):
    tokens = GITHUB_STYLE.parse(place.format(escape_markdown(text)))
    [line] = [token for token in tokens if token.type == "inline"]
    assert [(part.type, part.content) for part in line.children] == [
        ("text", " ".join(text.split()))
    ]


@given(texts)
def test_a_wiki_is_left_nothing_but_entities_that_spell_the_text(text):
    escaped = escape_mediawiki(text)
    assert html.unescape(escaped) == " ".join(text.split())
    bare = re.sub(r"&#[0-9]+;|\[[-+]?1+\]", "e", escaped)
    assert not re.search(r"[\[\]{}<>|&\n]|''|~~~|__|!!|://|ISBN |^[-*#:;= ]", bare)


@given(texts)
def test_a_forum_finds_no_tag_and_shows_the_same_letters(text):
    escaped = escape_bbcode(text)
    assert not re.search(r"\[\s*[a-z/*]", escaped)
    assert escaped.replace("\N{ZERO WIDTH SPACE}", "") == " ".join(text.split())


@pytest.mark.parametrize("escape", [escape_bbcode, escape_markdown, escape_mediawiki])
def test_ordinary_words_stay_readable(escape):
    words = "Źdźisław of the Fen, Magic-User 3: 1d6+1 (45%)."
    assert escape(words) == words


@pytest.mark.parametrize("escape", [escape_bbcode, escape_mediawiki])
def test_so_does_an_armor_class(escape):
    assert escape("AC 5 [14]") == "AC 5 [14]"


@pytest.mark.parametrize("escape", [escape_bbcode, escape_markdown])
@pytest.mark.parametrize("name", ["@everyone", "Sir @here", "<@&165511591545143296>", "@@Robin"])
def test_a_name_calls_nobody_in_a_chat(escape, name):
    escaped = escape(name)
    assert not re.search("@(?!\N{ZERO WIDTH SPACE})", escaped)
    assert re.sub("[\N{ZERO WIDTH SPACE}\\\\]", "", escaped) == name
