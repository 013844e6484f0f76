"""Taking a recorded step through the pages, and comparing what came of it with the record."""

import re

from tests.tabs import words


def loaded_die(chance, low, high):
    """Stands in for `randint`, so that a die which nobody types shows a 3."""
    return min(3, high)


def take(tab, fight, step):
    """Press a button on the fight's page, or roll one of the options of combatant `who`."""
    typed = step.get("typed", {})
    if "option" in step:
        tab.go(f"{fight}{step['who']}/act/?offer={step['option']}&target={step.get('at', '')}")
        return tab.press("Roll", **typed)
    return tab.go(fight).press(step["press"], step.get("beside", ""), **typed)


def board(tab):
    """The round, each combatant's hit points and tags, and the answers that are waited for."""
    cards = {
        words(card.select_one(".what b")): " | ".join(
            words(each) for each in card.select(".odds b, .tag")
        )
        for card in tab.page.select("#cards summary.tile")
    }
    answers = [each["value"] for each in tab.page.select(".prompt button[name=do]")]
    return {
        "round": tab.page.select_one("#more [name=number]")["value"],
        **cards,
        "answers": answers,
    }


def numbers(text):
    return sorted(set(re.findall(r"\d+", text)))


def lost(old, new, path=""):
    """The places where `new` lacks or differs from `old`. It may have more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [at for key in old for at in lost(old[key], new.get(key), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            at
            for n, pair in enumerate(zip(old, new, strict=True))
            for at in lost(*pair, f"{path}.{n}")
        ]
    return [] if old == new or path == ".version" else [path]
