"""A maneuver of a referee's own making, the condition that it leaves, and a rewording of ours."""

from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from maneuvers.rules import odds
from maneuvers.rules.conditions import Condition
from maneuvers.rules.dice import Dice, Side
from maneuvers.rules.homebrew import card_text
from maneuvers.rules.house.values import (
    GIVEN,
    TO_FIRST_MISTAKE,
    AbilityOrNone,
    DiceText,
    Entry,
    Sentence,
    Text,
    Title,
    mistake,
    one_of,
    read_dice,
    whole,
)
from maneuvers.rules.recipes import Recipe, blanks_in
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.rulebook import FAMILIES, PLAIN_ICON, Family, Maneuver
from maneuvers.rules.sentences import verbatim
from maneuvers.rules.standard import STANDARD
from maneuvers.rules.wording import as_slug, listing

LARGEST_MODIFIER = 20
METHODS = ("attack", "save", "contest", "none")
ICONS = sorted({PLAIN_ICON, *(maneuver.icon for maneuver in STANDARD.maneuvers.values())})
# The others make sense only with the steps of the maneuver that they belong to.
PLAIN_CONDITIONS = ("dazed", "prone", "knocked-down", "disarmed", "stunned", "unconscious")
# A recipe cannot say what the rest do, as holds, stances, shots or blows at several foes.
REPLACEABLE = (
    *("disarm", "force-back", "knock-out", "stun", "trip"),
    *("reckless-attack", "bull-rush", "shield-bash", "disarming-strike", "pile-driver"),
    *("impalement", "arm-break", "crushing-blow", "leaping-strike", "clashing", "hip-throw"),
)

_TIMED = ("dazed", "stunned", "unconscious")
_ONLY_FOR = {"modifier": "combat", "penalty": "combat", "against_hit_dice": "combat"}
_ONLY_FOR |= {"settled_by": "martial"}

Modifier = Annotated[int, whole(-LARGEST_MODIFIER, LARGEST_MODIFIER)]


def _read_damage(typed: Any) -> str:
    return "weapon" if as_slug(typed) == "weapon" else read_dice(typed)


def _dice(text: str) -> Dice | None:
    return Dice.parse(text) if text else None


class ConditionEntry(Entry):
    """Either one of the `standard` conditions, or a new one with a name and modifiers."""

    standard: Annotated[str, one_of(PLAIN_CONDITIONS, or_none=True)] = ""
    name: Title = ""
    on: Annotated[Side, one_of(("target", "actor"))] = "target"
    rounds: DiceText = ""
    until: Sentence = ""
    text: Sentence = ""
    modifiers: Annotated[
        dict[Annotated[str, one_of(card_text.MODIFIED)], Modifier], TO_FIRST_MISTAKE
    ] = {}

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if self.standard and (self.name or self.text or self.until or self.modifiers):
            raise mistake("A standard condition takes only “on” and “rounds”", "standard")
        if self.standard in _TIMED and not self.rounds:
            raise mistake(f"Say for how many rounds it is {self.standard}", "rounds")
        if self.rounds and min(odds.ways(Dice.parse(self.rounds))) < 1:
            raise mistake(f"{self.rounds} can come to less than one round", "rounds")
        return self


class ManeuverEntry(Entry):
    name: Annotated[Title, GIVEN]
    family: Annotated[Family, one_of(FAMILIES)]
    icon: Annotated[str, one_of(ICONS)] = PLAIN_ICON
    summary: Sentence = ""
    needs: Sentence = ""
    text: Text = ""
    ability: AbilityOrNone = ""  # The actor's for a combat maneuver, and the foe's for a save.
    against_hit_dice: bool = True
    modifier: Modifier = 0
    penalty: DiceText = ""
    settled_by: Annotated[Literal["attack", "save", "contest", "none"], one_of(METHODS)] = "attack"
    damage: Annotated[str, BeforeValidator(_read_damage)] = ""
    success: Sentence = ""
    failure: Sentence = ""
    condition: ConditionEntry | None = None

    @model_validator(mode="after")
    def _fits_its_family(self) -> Self:
        for key, family in _ONLY_FOR.items():
            if family != self.family and getattr(self, key) != type(self).model_fields[key].default:
                raise mistake(f"Only a {family} maneuver has this", key)
        if self.family == "combat" and not self.ability:
            raise mistake("A combat maneuver is rolled with an ability. Choose one", "ability")
        if self.family == "martial" and self.ability and self.settled_by != "save":
            raise mistake("A martial maneuver names an ability only for a save", "ability")
        if self.penalty and min(odds.ways(Dice.parse(self.penalty))) < 0:
            raise mistake("These dice are subtracted, so write them without a minus", "penalty")
        return self

    @model_validator(mode="after")
    def _blanks_can_be_filled(self) -> Self:
        numbers = {
            "margin": self.family == "combat",
            "damage": self.damage,
            "rounds": self.condition and self.condition.rounds,
        }
        known = [name for name, has in numbers.items() if has]
        for key, names in (("success", known), ("failure", [])):
            for blank in blanks_in(getattr(self, key)):
                try:
                    if blank not in names:
                        Dice.parse(blank)
                except Refusal:
                    allowed = listing([*(f"{{{n}}}" for n in names), "dice such as {1d6}"], "or")
                    raise mistake(f"{{{blank}}} means nothing here. Use {allowed}", key) from None
        return self

    def maneuver(self, slug: str) -> Maneuver:
        recipe = self._recipe(slug)
        condition = self.own_condition(slug) or STANDARD.conditions.get(recipe.condition)
        return Maneuver(
            slug=slug,
            name=self.name,
            family=self.family,
            icon=self.icon,
            summary=self.summary,
            needs=self.needs,
            text=f"{self.text}\n\n{card_text.rule(recipe, condition)}".strip(),
            ability=self.ability if self.family == "combat" else "",
            against_hit_dice=self.against_hit_dice,
            recipe=recipe,
            house=True,
        )

    def own_condition(self, slug: str) -> Condition | None:
        entry = self.condition
        if entry is None or entry.standard:
            return None
        modifiers = {what: n for what in card_text.MODIFIED if (n := entry.modifiers.get(what))}
        return Condition(
            f"house-{slug}",
            entry.name or self.name,
            self.icon,
            sentences=f"{card_text.modifiers(modifiers, entry.on)} {verbatim(entry.text)}".strip(),
            ends=card_text.ending(_dice(entry.rounds), entry.until),
            modifiers=modifiers,
            house=True,
            ends_sooner=bool(entry.until),
        )

    def _recipe(self, slug: str) -> Recipe:
        entry, own = self.condition or ConditionEntry(), self.own_condition(slug)
        return Recipe(
            method="maneuver" if self.family == "combat" else self.settled_by,
            modifier=self.modifier,
            penalty=_dice(self.penalty) or Dice(),
            save_ability=self.ability if self.family == "martial" else "",
            damage="weapon" if self.damage == "weapon" else _dice(self.damage),
            condition=own.slug if own else entry.standard,
            on=entry.on,
            rounds=_dice(entry.rounds),
            success=self.success,
            failure=self.failure,
        )


class Rewording(Entry):
    """New words for a standard maneuver, which is rolled as before. What is left out stays."""

    name: Annotated[Title, GIVEN] | None = None
    summary: Sentence | None = None
    needs: Sentence | None = None
    text: Annotated[Text, GIVEN] | None = None

    def of(self, maneuver: Maneuver) -> Maneuver:
        words = self.model_dump(exclude_none=True)
        return replace(maneuver, **words, house=bool(words))
