"""Characters that no font on this machine can draw. Typst would print a box, and say nothing."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import lru_cache
from itertools import islice

import typst

from maneuvers.printing.typesetter import fonts

MOST_NAMED = 8

# PDF/A forbids a missing glyph, which turns typst's silence into an error.
_PROOF = b"#set document(date: datetime.today())\n#sys.inputs.text"
_COMPLAINT = "could not be displayed"
_AT_ONCE = 256


def unprintable(job: object) -> list[str]:
    """The first few characters, anywhere in `job`, that would not print."""
    used = {character for text in _strings(job, set()) for character in text}
    doubtful = "".join(sorted(c for c in used if not (c.isascii() or c.isspace())))
    batches = (doubtful[start : start + _AT_ONCE] for start in range(0, len(doubtful), _AT_ONCE))
    return list(islice((c for batch in batches for c in _missing(batch)), MOST_NAMED))


def _missing(characters: str) -> Iterator[str]:
    if _all_print(characters):
        return
    if len(characters) == 1:
        yield characters
        return
    half = len(characters) // 2
    yield from _missing(characters[:half])
    yield from _missing(characters[half:])


@lru_cache(maxsize=1024)
def _all_print(characters: str) -> bool:
    inputs = {"text": " ".join(characters)}
    try:
        typst.compile(_PROOF, font_paths=fonts(), sys_inputs=inputs, pdf_standards="a-2b")
    except typst.TypstError as error:
        return _COMPLAINT not in error.diagnostic
    return True


def _strings(value: object, seen: set[int]) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif is_dataclass(value):
        # Every owner in a party has the same rulebook.
        if id(value) not in seen:
            seen.add(id(value))
            yield from _strings([getattr(value, field.name) for field in fields(value)], seen)
    elif isinstance(value, Mapping | list | tuple):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from _strings(each, seen)
