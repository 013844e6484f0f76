import re

import pytest
from django.urls import reverse

from tests import stage
from tests.tabs import HTMX

MAUD, OGRE = 1, 2
# Numbers that no die here can show, to be looked for in what players are sent.
SECRET_OGRE = "Ogre: AC -18 [37], HD 43 (173hp)"


class Seat:
    """One person's browser at a fight, with no script."""

    def __init__(self, client, fight):
        self.client, self.fight = client, fight

    def url(self, name, *more):
        return reverse(name, args=[self.fight.campaign_id, self.fight.pk, *more])

    def page(self, name="fight", *more):
        return self.client.get(self.url(name, *more)).text

    def tap(self, do, headers=HTMX, **fields):
        """Gives the refusal, if any."""
        sent = self.client.post(self.url("move"), {"do": do, **fields}, headers=headers)
        return re.sub("<.*?>", "", sent.text).strip()

    def roll(self, who, offer, faces="", page="act", **fields):
        return self.client.post(self.url(page, who), {"offer": offer, "faces": faces, **fields})

    def poll(self, after="0.0"):
        address = reverse("poll", args=[self.fight.campaign_id])
        return self.client.get(address, {"after": after, "fight": self.fight.pk})

    def undo(self):
        form = re.search(r'id="undo".*?name="number" value="(\d+)"', self.page(), re.S)
        return self.tap("undo", number=form[1])

    @property
    def encounter(self):
        return self.fight.campaign.fights.get(pk=self.fight.pk).encounter


@pytest.fixture
def campaign(referee):
    return stage.campaign(referee, martial_attack="armor_class")


@pytest.fixture
def maud(maud, campaign):
    stage.pick(maud, "trip")
    return stage.enlist(campaign, maud)


@pytest.fixture
def fight(campaign, maud):
    return stage.fight(campaign, maud, declarations=False)


@pytest.fixture
def pat(signed_in, player, fight):
    return Seat(signed_in(player), fight)


@pytest.fixture
def robin(signed_in, referee, fight):
    return Seat(signed_in(referee), fight)
