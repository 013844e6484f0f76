"""The rulebook file, which carries house rules between campaigns. docs/house-rules.md has it."""

import re
import tomllib

import tomli_w
from pydantic import ValidationError

from maneuvers.rules import limits
from maneuvers.rules.house.amendments import Amendments
from maneuvers.rules.house.mistakes import mistakes_in, namesakes
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.wording import as_slug

FORMAT = "tiltyard-rulebook"

# A comment, or any of the four kinds of string. One that is never closed runs as far as it can.
_TEXT = re.compile(
    r'#.*|"""(?:[^"\\]+|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]+|\\.)*+"?'
    r"|'''[\s\S]*?(?:'{3,5}|\Z)|'[^'\n]*'?"
)
_DEEP_KEY = re.compile(rf"(?:\.[^.=,\n]*){{{limits.RULEBOOK_KEY_PARTS}}}")
_HEADING = "# House rules for Tiltyard. Whatever is not named here is as in the standard rules.\n"


def write_rulebook(amendments: Amendments) -> str:
    """A rulebook file, with every setting, so that a reader sees what can be changed."""
    rulebook = amendments.rulebook()
    settings = {
        "ascending_ac": amendments.ascending_ac,
        "rulings": {key: rulebook.reading(key) for key in rulebook.rulings},
        "rank_numbers": dict(amendments.rank_numbers),
        "off": dict(amendments.off),
    }
    data = {"format": FORMAT, "version": amendments.version, **settings}
    data |= {key: value for key, value in amendments.to_data().items() if key not in data}
    return _HEADING + tomli_w.dumps(data, multiline_strings=True)


def read_rulebook(content: bytes) -> Amendments:
    """The house rules in a file, or a Refusal with a line for each mistake."""
    if len(content) > limits.FILE_BYTES:
        raise _bad(f"A rulebook file can be {limits.FILE_BYTES // 1_000_000} MB at most.")
    try:
        data = tomllib.loads(_measured(content.decode("utf-8-sig")))
    except UnicodeDecodeError:
        raise _bad("This is not UTF-8 text. Save the file again as plain text in UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise _bad(f"This is not valid TOML. {error}.") from None
    except (RecursionError, ValueError):
        raise _bad("This file nests too deeply, or holds too long a number.") from None
    formats = [data.pop(key) for key in list(data) if as_slug(key) == "format"]
    if [as_slug(name) for name in formats] != [FORMAT]:
        raise _bad(f'This is not a rulebook file, which starts with format = "{FORMAT}".')
    try:
        amendments = Amendments.model_validate(data)
    except ValidationError as error:
        mistakes = mistakes_in(error)
    else:
        if not (mistakes := list(namesakes(amendments))):
            return amendments
    # In a file of another version, the other mistakes may be none.
    lines = [str(m) for m in mistakes if m.place == ("version",)] or list(map(str, mistakes))
    if more := lines[limits.MOST_PROBLEMS :]:
        lines[limits.MOST_PROBLEMS :] = [f"And {len(more)} more."]
    raise _bad("\n".join(lines))


def _measured(text: str) -> str:
    """TOML that is fit to parse: tomllib's work grows with the square of a key's depth."""
    bare = _TEXT.sub("", text)
    if sum(map(bare.count, "=,[.")) > limits.RULEBOOK_VALUES:
        raise _bad(f"A rulebook file can have {limits.RULEBOOK_VALUES:,} keys and values at most.")
    if _DEEP_KEY.search(bare):
        raise _bad(f"A key can have {limits.RULEBOOK_KEY_PARTS} parts at most, joined by dots.")
    return text


def _bad(message: str) -> Refusal:
    return Refusal("bad_rulebook", message)
