"""A creature's title: what it is called, and how many of it there are."""

import re

from maneuvers.rules import limits
from maneuvers.rules.stat_blocks.figures import Unclear

_LONGEST_TITLE = 3 * limits.NAME_LENGTH
_MOST_WORDS = 10
_FURTHEST_TITLE = 50  # Lines above the block, which leaves room for a description.
_PUNCTUATION = ' #|/:;,.-=(["“”'
_WORDS_OF_PROSE = re.compile(
    r"^(?:Its?|They|Their|If|When|While) "
    r"|\b(?:its?|is|are|was|has|have|they|their|gives?|grants?|gains?|can|if|when|while)\b"
)
_NUMBERING = re.compile(r"^(?:\d{1,3}[a-z]?[.):] |(?:name|monster|creature) ?[:|] ?)", re.I)
_SENTENCE_END = re.compile(r"(?<=[a-z]{3})[.!?] ")
_ARTICLE = re.compile(r"^(?:(?:and|or|plus|with) )?(?:an? )?")

_HOW_MANY = r"(?P<count>\d{1,4}(?:[d-]\d{1,3}(?:\+\d{1,2})?)?)"
_COUNTED = (
    re.compile(rf"(?P<name>.+?) ?\([x×]? ?{_HOW_MANY}[x×]?\)", re.I),  # Orcs (6)
    re.compile(rf"(?P<name>.+?)(?: x| ?×) ?{_HOW_MANY}", re.I),  # Orc ×6
    re.compile(rf"{_HOW_MANY}(?: ?[x×])? (?P<name>\D.*)", re.I),  # 6 orcs
)
_COUNT_IN_PROSE = re.compile(r"\b(?!level)[a-z]{2,12} (\d[\dd-]{0,5} [^\d.]{2,40}s)$")

# The word that takes the plural is the last, unless more is said of it: "men-at-arms".
_HEAD = re.compile(r"[^\W\d]+(?=$|,| \(|[ -](?:of|at|in|on|with|from)[ -])", re.I)
_ENDINGS = [
    (re.compile(f"{plural}$", re.I), one)
    for plural, one in (
        # A plural left as it is reads better than a name cut short, so -is and -os are trusted
        # only where they are known.
        ("(yeti|efreeti|djinni|hippo|rhino|dingo|gecko|mosquito|armadillo)s", r"\1"),
        ("(ss|us|is|os|ops|aurochs|species|^omen|specimen)", r"\1"),
        ("(cyclop)es", r"\1s"),
        ("(zomb|[pn]ix|brown|valkyr|gen|kelp|selk|faer|magp)ies", r"\1ie"),
        ("ies", "y"),
        ("(kni|wi)ves", r"\1fe"),
        ("(l|ar|ie|oo)ves", r"\1f"),
        ("(axe)s", r"\1"),
        ("(ch|sh|ss|x|[pbr]us|ceros|hero|mosquito)es", r"\1"),
        ("(g)eese", r"\1oose"),
        ("(m)en", r"\1an"),
        ("(m|^l)ice", r"\1ouse"),
        ("(ox|child)r?en", r"\1"),
        ("(..)s", r"\1"),
    )
]


def singular(several: str) -> str:
    """What one of several is called, by the plain English endings."""

    def one_of(word: re.Match[str]) -> str:
        for ending, one in _ENDINGS:
            if ending.search(word[0]):
                changed = ending.sub(one, word[0])
                return changed.upper() if word[0].isupper() else changed
        return word[0]

    return _HEAD.sub(one_of, several, count=1)


def has_word(text: str) -> bool:
    """Whether there is more here than numbers, dice, saves and punctuation."""
    return bool(re.search(r"[^\W\d]{2}|(?<!\w)[^\W\d](?!\w)", text.replace(" x ", " ")))


def is_sentence(text: str) -> bool:
    return text.count(" ") > _MOST_WORDS or bool(_WORDS_OF_PROSE.search(text))


def is_title(line: str) -> bool:
    """Whether a line that holds no stat could be a creature's title."""
    if not has_word(line) or is_sentence(line) or line.endswith((".", ",", ";")):
        return False
    return not re.search(r"[:|]", _bare(line))  # Such as "Diet: carrion".


def choose_title(lines: list[str]) -> str:
    """The nearest heading or line In Capitals above a block, or else the nearest short line."""
    titles = [line for line in lines[-_FURTHEST_TITLE:] if is_title(line)]
    in_capitals = [t for t in titles if t.startswith("#") or not re.search(r"\b[a-z]{4}", t)]
    return (in_capitals or titles or [""])[-1]


def name(title: str) -> str | None:
    words, _ = _name_and_count(title)
    if len(words) > limits.NAME_LENGTH:
        raise Unclear(f"What is its name, in at most {limits.NAME_LENGTH} characters?")
    return words or None


def count(title: str) -> int:
    _, printed = _name_and_count(title)
    if not printed.isdecimal() or not 1 <= int(printed) <= limits.FILE_ROWS:
        raise Unclear(f"How many are there, from 1 to {limits.FILE_ROWS}? It says “{printed}”.")
    return int(printed)


def _name_and_count(title: str) -> tuple[str, str]:
    words = _bare(_SENTENCE_END.split(_bare(title[-_LONGEST_TITLE:]))[-1])
    if counted_in_prose := _COUNT_IN_PROSE.search(words):  # The cave holds 6 orcs
        words = counted_in_prose[1]
    words = _ARTICLE.sub("", words)
    for pattern in _COUNTED:
        if counted := pattern.fullmatch(words):
            return _bare(counted["name"]), counted["count"]
    return words, "1"


def _bare(title: str) -> str:
    return _NUMBERING.sub("", title.strip(_PUNCTUATION)).strip(_PUNCTUATION)
