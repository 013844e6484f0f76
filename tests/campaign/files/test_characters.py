import pytest

from characters.files.rosters import read_roster
from characters.files.spreadsheets import as_text
from characters.models import Character
from characters.operations.house_rules import amend
from maneuvers.rules.house.amendments import Amendments
from maneuvers.rules.standard import STANDARD
from tests import stage
from tests.characters.files import homebrew
from tests.characters.files.test_format import FILE
from tests.characters.files.test_rosters import CLEAN
from tests.characters.files.uploading import upload
from tests.tabs import Tab


def test_a_players_ranks_are_fitted_by_the_campaigns_rules_and_wait_for_the_referee(
    campaign, referee, player
):
    homebrew.adopt(campaign)
    campaign.members.create(user=player)
    tab = Tab(player).open("campaign", campaign).follow("Bring in")
    tab.press("Preview", name="Wat", ranks="Duelist 1, sand in the eyes skilled")
    tab.press("Save, and ask the referee")
    wat = player.characters.get()
    assert (wat.party, wat.admitted, stage.ranks(wat)) == (campaign.party, False, {})
    assert stage.ranks(stage.approve_all(wat, referee)) == {"sand": "skilled"}


def test_no_key_in_a_players_file_gets_it_past_the_referee(campaign, player):
    campaign.members.create(user=player)
    boons = {"admitted": True, "grants": [{"kind": "martial", "maneuver": "clashing"}]}
    upload(Tab(player).open("campaign-import-character", campaign), FILE | boons).press("Save")
    career = stage.career(player.characters.get())
    assert (career.character.admitted, career.approved.ranks(), career.martial) == (False, {}, [])


def test_a_referee_pastes_a_party_and_hands_a_character_to_its_player(campaign, referee, player):
    tab = Tab(referee).open("campaign", campaign).follow("Bring in a party")
    tab.press("Preview", cells=CLEAN)
    assert "Zoë for Pat" in tab.text
    assert not Character.objects.exists()
    tab.press("Save 2 characters").press("Make claim links")

    zoe = Character.objects.get(name="Zoë")
    Tab(player).post(tab.page.find(id=f"link-{zoe.pk}")["value"])
    assert stage.fresh(zoe).owner == player
    assert stage.ranks(zoe) == {"force-back": "skilled", "knock-out": "proficient"}


RETINUE = "Name,Class,Retainer of\nWat,Fighter 1,hild\nHild,Fighter 6,\n"


def test_a_pasted_retainer_serves_its_employer_and_is_exported_so(campaign, referee):
    tab = Tab(referee).open("import-roster", campaign).press("Preview", cells=RETINUE)
    assert "Hild’s retainer" in tab.text
    tab.press("Save 2 characters")
    assert Character.objects.get(name="Wat").serves.name == "Hild"

    content = Tab(referee).open("export-roster", campaign).response.content
    assert read_roster(as_text(content), STANDARD).employers == {1: 0}


@pytest.mark.parametrize("row", ["Nib,Thief 1,Hlid", "Nib,Thief 1,Nib", "Nib,Thief 1,Wat"])
def test_a_retainer_of_a_stranger_of_itself_or_of_a_retainer_serves_nobody(row):
    roster = read_roster(RETINUE + row, STANDARD)
    assert roster.employers == {0: 1}
    assert "Nib comes in as nobody’s retainer" in roster.remarks[0]


def test_a_files_faults_are_all_listed_and_its_cells_are_put_there_to_mend(campaign, referee):
    faulty = CLEAN.replace("Fighter", "Figther").replace(",17,", ",71,")
    tab = upload(Tab(referee).open("import-roster", campaign), faulty.encode("cp1252"))
    assert [fault[:5] for fault in tab.texts("main [role=alert] p")] == ["Row 2", "Row 3"]
    assert tab.value("cells") == faulty


def test_if_one_row_can_no_longer_be_saved_none_is(campaign, referee):
    tab = Tab(referee).open("import-roster", campaign).press("Preview", cells=CLEAN)
    amend(campaign.party, lambda rules: Amendments(off={"classes": ["magic-user"]}))
    assert "Nothing was saved. The Magic-User class is switched off" in tab.press("Save").text
    assert not Character.objects.exists()


def test_the_partys_csv_runs_no_formula_and_reads_back_as_the_same_party(running, referee):
    stage.kept(running, "=武蔵()", "@Kim")
    content = Tab(referee).open("export-roster", running).response.content
    assert "\n'=武蔵(),'@Kim,Fighter,1,".encode() in content

    read = read_roster(as_text(content), stage.fresh(running.party.present[0]).rulebook)
    party = running.party.characters.filter(is_npc=False)
    assert [(a.file.name, player, a.file.hp, a.build.ranks()) for a, player in read.characters] == [
        (each.name, each.player, each.hp, stage.career(each).approved.ranks()) for each in party
    ]


def test_a_number_moved_to_the_next_cell_after_the_preview_is_noticed(campaign, referee):
    header = "Name\tClass\tLevel\tXP\tMax HP\n"
    tab = Tab(referee).open("import-roster", campaign)
    tab.press("Preview", cells=f"{header}Wat\tFighter\t1\t7\t")
    assert "You changed something" in tab.press("Save", cells=f"{header}Wat\tFighter\t1\t\t7").text
    tab.press("Save")
    assert campaign.party.characters.get().max_hp == 7
