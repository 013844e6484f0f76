"""Each field of a sheet is defined once, and these tests follow it everywhere from there."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from campaign.site.api.bodies import Combatant
from characters.files import reading
from characters.files.format import CharacterFile
from characters.forms.sheets import SheetForm
from characters.models import Character
from characters.operations.importing import bring_in
from characters.operations.sheets import revise
from maneuvers.rules.creatures import TRAITS
from maneuvers.rules.fields import Choice, Flag, Number
from maneuvers.rules.refusals import Refusal
from maneuvers.rules.sheets import FIELDS
from tests import stage

PLAYERS_FIELDS = [key for key, each in FIELDS.items() if each.only_for in (None, "character")]
NUMBERS = [key for key in PLAYERS_FIELDS if isinstance(FIELDS[key], Number)]


def another_value(character, key):
    definition, now = FIELDS[key], character.read(key)
    match definition:
        case Number():
            return definition.high if now is None else now + 1
        case Flag():
            return not now
        case Choice():
            return next(each for each in definition.options or ["thief"] if each != now)
    return "7"  # Which is Hit Dice too.


def form_with(character, key, value):
    shown = SheetForm(character).initial
    hidden = {f"initial-{name}": each for name, each in shown.items()}
    return SheetForm(character, {**shown, **hidden, key: value})


def edit(character, key, user):
    value = another_value(character, key)
    form = form_with(character, key, value)
    assert form.is_valid(), form.errors
    assert form.changes() == {key: value}
    revise(character, user, form.changes())
    return value


@pytest.mark.parametrize("key", FIELDS)
def test_a_field_reaches_the_form_the_history_and_the_campaign_file(campaign, referee, key):
    character = stage.npc(campaign) if FIELDS[key].only_for == "npc" else stage.kept(campaign)
    value = edit(character, key, referee)
    assert FIELDS[key].label.lower() in character.events.first().text.lower()
    twin = stage.imported(stage.exported(campaign), referee)
    assert twin.party.characters.get().read(key) == value


@pytest.mark.parametrize("key", PLAYERS_FIELDS)
def test_a_players_field_reaches_the_character_file(maud, player, key):
    value = edit(maud, key, player)
    content = reading.write(CharacterFile.of(stage.career(maud)))
    assert bring_in(reading.read(CharacterFile, content), player).read(key) == value


@pytest.mark.parametrize("key", PLAYERS_FIELDS)
def test_a_change_waits_for_the_referee_if_its_definition_says_so(campaign, maud, player, key):
    maud = stage.enlist(campaign, maud)
    value = edit(maud, key, player)
    assert (stage.fresh(maud).read(key) != value) == FIELDS[key].waits


@pytest.mark.parametrize("key", [key for key in NUMBERS if key in CharacterFile.model_fields])
def test_the_form_and_the_file_refuse_the_same_numbers(maud, key):
    written = json.loads(reading.write(CharacterFile.of(stage.career(maud))))
    for number in (FIELDS[key].low - 1, FIELDS[key].high + 1):
        assert form_with(maud, key, number).has_error(key)
        if key != "level" or number < 1:  # Too high a level is a matter for the class's rules.
            with pytest.raises(Refusal):
                reading.read(CharacterFile, json.dumps({**written, key: number}).encode())


@pytest.mark.parametrize("key", TRAITS)
def test_a_trait_reaches_a_fight_from_a_sheet_and_from_the_api(campaign, referee, key):
    assert getattr(Character(), key) == TRAITS[key].default
    ogre = stage.npc(campaign)
    value = edit(ogre, key, referee)
    assert getattr(stage.fresh(ogre).sheet().creature(), key) == value
    assert getattr(Combatant(**{key: value}).creature(), key) == value


def test_a_new_field_needs_only_its_definition_and_its_column():
    arguments = ["-p", "tests.characters.torches", "-k", "torches", "--no-migrations", __file__]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *arguments],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert "4 passed" in run.stdout, run.stdout + run.stderr
