"""People's names, compared as people type them."""

from unicodedata import normalize

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'"))


def name_key(name: str) -> str:
    """What is left of a name without its case, spacing, Unicode form and style of apostrophe.

    Accounts store it, so a change here needs a migration that stores it again.
    """
    folded = normalize("NFKC", normalize("NFKC", name.translate(_APOSTROPHES)).casefold())
    # Turkish pairs İ with i, and I with ı, which casefold() cannot know.
    dotted = folded.replace("i\N{COMBINING DOT ABOVE}", "i").replace("ı", "i")
    return " ".join(dotted.split())


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)
