import json

import pytest

from characters.files.format import CharacterFile
from characters.files.reading import read
from maneuvers.rules.refusals import Refusal
from tests.characters.files.test_format import FILE

TEXT = json.dumps(FILE, ensure_ascii=False)


def changed(**changes):
    return json.dumps(FILE | changes).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_reads_the_same_however_an_editor_saved_it(encoding):
    assert read(CharacterFile, TEXT.encode(encoding)).name == "Źdźisław 武蔵"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.encode()[:-20], "stops before its end"),
        (b"[" * 1_000_000, "nested far more deeply"),
        (changed(**dict.fromkeys(map(str, range(200)), 1)), "200 keys at most"),
        (b"Name,Class\n", "not JSON: expected"),
        (b"PK\x03\x04", "ZIP archive"),
        (b'{"name": "Zo\xeb"}', "Save it as UTF-8"),
        (b"[]", "should be a JSON object"),
        (changed(notes="\0"), "null character"),
        (changed(notes="\ud800"), "not JSON"),
        (changed(version=2), "version 2, from a newer Tiltyard"),
        (changed(format="tiltyard-campaign"), "bring it in from the Campaigns page"),
        (changed(overrides={"save_death": 1}), "save_death runs from 2 to 20"),
        (changed(weapons=[{"name": "Axe", "damage": "big"}]), "weapons.0.damage: Write dice like"),
        (changed(homebrew={"rulings": {"gravity": "off"}}), "homebrew.rulings.gravity: This is"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal) as refused:
        read(CharacterFile, content)
    assert cause in refused.value.message


def test_notes_may_spell_out_the_escape_for_a_null():
    assert read(CharacterFile, changed(notes=r"\u0000")).notes == r"\u0000"


def test_every_fault_is_named_at_once():
    with pytest.raises(Refusal) as refused:
        read(CharacterFile, changed(level=0, xp=-1))
    assert [fault.message.partition(":")[0] for fault in refused.value.each] == ["level", "xp"]
