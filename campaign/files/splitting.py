"""Finding where the entries of a large JSON object's lists lie, without parsing any of them.

Parsed and validated, a campaign takes twenty times the memory of its file. So the file is only
measured here, and each entry is parsed when it is wanted. Syntax is left to that parser.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from characters.files.reading import CUT_SHORT, parsed
from maneuvers.rules import limits
from maneuvers.rules.caps import Cap
from maneuvers.rules.refusals import Refusal

_TOKEN = re.compile(rb'("[^"]*")|([\[{])|([\]}])|,')
_NEXT_BRACKET = re.compile(rb'(?:[^"\[\]{}]++|"[^"]*+")*+(?:([\[{])|[\]}])')
_STRING, _OPENING, _CLOSING = 1, 2, 3


class Outline(NamedTuple):
    """`rest` is the file with its long lists emptied, and `lists` has their entries' places."""

    rest: bytes
    lists: dict[str, list[slice]]


def outline(content: bytes, caps: Mapping[str, Cap]) -> Outline:
    """Split UTF-8 JSON at the top-level lists that `caps` names, refusing any that is too long."""
    # With the escapes overwritten, every quotation mark opens or closes a string.
    plain = content.replace(rb"\\", b"__").replace(rb"\"", b"__")
    lists: dict[str, list[slice]] = {}
    rest, key, inside = bytearray(), slice(0), ""
    depth = start = outside = 0  # `outside` counts the bytes that are in no long list.

    def part(end: int, more: int = 0) -> slice:
        if end - start + more > limits.CAMPAIGN_PART_BYTES:
            most = limits.CAMPAIGN_PART_BYTES // 10**6
            what = f"An entry of “{inside}”" if inside else "What is outside this file’s lists"
            raise Refusal("too_large", f"{what} can take {most} MB at most.")
        return slice(start, end)

    at = 0
    while token := _TOKEN.search(plain, at):
        kind, at = token.lastindex, token.end()
        depth += (kind == _OPENING) - (kind == _CLOSING)
        if depth > 2:
            depth, at = 2, _past_its_end(plain, at)
            part(at)
        elif inside and (kind is None or depth == 1):
            entry = part(token.start())
            if kind is None or lists[inside] or content[entry].strip():
                lists[inside].append(entry)
                caps[inside].check(len(lists[inside]))
            rest += b"\n" * content.count(b"\n", start, entry.stop)  # For the lines of mistakes.
            start, inside = (token.end(), inside) if kind is None else (token.start(), "")
        elif not inside:
            before = part(token.end(), outside)
            if kind == _STRING:
                key = slice(*token.span())
            elif token[0] == b"[" and depth == 2 and (name := _name(content, key)) in caps:
                if name in lists:
                    raise Refusal("invalid", f"“{name}” is given twice.")
                rest += content[before]
                outside += before.stop - start
                start, inside, lists[name] = token.end(), name, []
    if inside:
        raise Refusal(*CUT_SHORT.args)
    return Outline(bytes(rest) + content[part(len(content), outside)], lists)


def _past_its_end(plain: bytes, start: int) -> int:
    """Where the list or object that has just opened ends, or else as far as was searched."""
    depth, at, stop = 1, start, min(start + limits.CAMPAIGN_PART_BYTES + 1, len(plain))
    while bracket := _NEXT_BRACKET.match(plain, at, stop):
        depth, at = depth + (1 if bracket[1] else -1), bracket.end()
        if not depth:
            return at
    return stop


def _name(content: bytes, key: slice) -> str:
    short = 0 < len(content[key]) < limits.NAME_LENGTH
    return str(parsed(content, key)).strip().lower() if short else ""
