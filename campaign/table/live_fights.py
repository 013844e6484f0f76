"""A fight as one member finds it: its state, the sheets behind it, and whom they control."""

from dataclasses import replace
from itertools import groupby
from typing import Self

from django.utils.functional import cached_property

from campaign.members.models import Member
from campaign.table.combatants import as_on_the_sheet
from campaign.table.models import Fight
from characters.models import Character
from maneuvers.rules.combatants import Combatant
from maneuvers.rules.encounters.state import Encounter
from maneuvers.rules.wording import listing


class LiveFight:
    def __init__(self, member: Member, fight: Fight, sheets: list[Character]) -> None:
        self.member, self.fight, self.party = member, fight, member.campaign.party
        self.rulebook = self.party.rulebook
        for sheet in sheets:
            sheet.party = self.party
        self.sheets = {sheet.pk: sheet for sheet in sheets}

    @classmethod
    def at(cls, member: Member, fight: Fight) -> Self:
        keys = [each.character for each in fight.encounter.combatants if each.character]
        sheets = Character.objects.filter(party=fight.campaign_id, pk__in=keys).order_by()
        sheets = sheets.defer("notes", "hp_by_level").prefetch_related("employer")
        return cls(member, fight, list(sheets))

    @cached_property
    def kept(self) -> Encounter:
        """As the last move left it."""
        return self.fight.encounter.under(self.rulebook)

    @cached_property
    def encounter(self) -> Encounter:
        """As it stands. A finished fight keeps the numbers that it ended with."""
        return self.kept if self.kept.phase == "over" else self.with_sheets

    @cached_property
    def with_sheets(self) -> Encounter:
        """A character who has left the campaign stays in the fight, as the referee's."""
        return replace(self.kept, combatants=tuple(map(self._as_it_stands, self.kept.combatants)))

    def _as_it_stands(self, combatant: Combatant) -> Combatant:
        if sheet := self.sheet_of(combatant):
            return as_on_the_sheet(combatant, sheet)
        return replace(combatant, character=None) if combatant.character else combatant

    def sheet_of(self, combatant: Combatant) -> Character | None:
        return self.sheets.get(combatant.character or 0)

    def controls(self, combatant: Combatant) -> bool:
        return self.member.is_referee or self.plays(combatant)

    def plays(self, combatant: Combatant) -> bool:
        """A referee can act for anyone, but plays only those whom nobody else does."""
        sheet = self.sheet_of(combatant)
        if sheet and sheet.player_ids:
            return self.member.user_id in sheet.player_ids
        return self.member.is_referee

    @cached_property
    def _now(self) -> Encounter:
        """With the sheets' hit points, which is enough to say whose move it is."""
        combatants = (
            replace(each, hp=sheet.hp) if (sheet := self.sheet_of(each)) else each
            for each in self.kept.combatants
        )
        return replace(self.kept, combatants=tuple(combatants))

    @property
    def is_my_move(self) -> bool:
        if self.kept.phase == "over":
            return False
        awaited = self._now.awaited
        return any(map(self.plays, awaited)) if awaited else self.member.is_referee

    @property
    def whose_move(self) -> str:
        kept = self._now
        if not kept.under_way:
            return "Not yet started" if kept.phase == "mustering" else "Over"
        names = [_names(list(band)) for _, band in groupby(kept.awaited, lambda c: c.band or c.id)]
        task = "answer" if kept.prompts else "declare" if kept.phase == "declaring" else "act"
        waiting = f"{listing(names)} to {task}" if names else "the referee’s move"
        return f"Round {kept.round}: {waiting}"


def _names(band: list[Combatant]) -> str:
    return f"{band[0].band} × {len(band)}" if band[1:] else band[0].name


def going_on(members: dict[int, Member]) -> list[LiveFight]:
    """The unfinished fights of some campaigns, in two queries however many they are."""
    fights = list(Fight.objects.filter(campaign__in=members, over=False))
    if not fights:
        return []
    sheets = Character.objects.filter(seat__fight__in=fights).select_related("employer")
    sheets = sheets.defer("notes")
    return [
        LiveFight(members[f.campaign_id], f, [s for s in sheets if s.party_id == f.campaign_id])
        for f in fights
        if members[f.campaign_id].is_referee or f.encounter.phase != "mustering"
    ]
