"""Users' text as one line of a wiki's or a forum's markup, in which it stays text."""

import re

_FIGURE = r"[-−+]?[0-9]+\]"  # An AC such as 5 [14] is no tag or link.
# Anywhere: tags, links, templates, tables, emphasis, signatures and switches such as __TOC__.
# The spaces and colons would make links of "ISBN 123" and "mailto:x"; the rest start lists.
_MEDIAWIKI = re.compile(
    rf"(\[{_FIGURE})|"
    r"""["&'<=>\[\]{|};!~_]|:(?! )|(?<=ISBN) |(?<=PMID) |(?<=RFC) |^[-+*#:]"""
)
# Older dialects show the backslash before marks that mean nothing, so those are left alone.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~]|&(?=#?\w+;)|^[-+=]|!$")
_MARKDOWN_NUMBERED = re.compile(r"^([0-9]+)([.)])")
_BBCODE_TAG = re.compile(rf"\[(?!{_FIGURE})")
_MENTION = re.compile(r"@(?=\S)")


def escape_mediawiki(text: str) -> str:
    return _MEDIAWIKI.sub(lambda mark: mark[1] or f"&#{ord(mark[0])};", _one_line(text))


def escape_markdown(text: str) -> str:
    escaped = _MARKDOWN.sub(r"\\\g<0>", _without_mentions(_one_line(text)))
    return _MARKDOWN_NUMBERED.sub(r"\1\\\2", escaped)


def escape_bbcode(text: str) -> str:
    """Text with its tags spoiled by an unseen space, since forums share no way to escape them."""
    return _BBCODE_TAG.sub("[\N{ZERO WIDTH SPACE}", _without_mentions(_one_line(text)))


def _without_mentions(text: str) -> str:
    """Text in which @everyone calls nobody. On Discord a backslash would not stop it."""
    return _MENTION.sub("@\N{ZERO WIDTH SPACE}", text)


def _one_line(text: str) -> str:
    return " ".join(text.split())
