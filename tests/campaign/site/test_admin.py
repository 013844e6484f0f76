import pytest
from django.urls import reverse

from campaign.site.accounts.models import User
from campaign.site.admin import site
from characters.models import Character
from tests import stage
from tests.tabs import Tab


@pytest.fixture
def host(db):
    return Tab(User.objects.create_superuser("Host", password=stage.PASSWORD))


def test_only_the_host_gets_in_and_by_the_sites_own_sign_in(player):
    assert Tab().open("admin:index").url.startswith(reverse("account_login"))
    assert Tab(player).open("admin:index").response.status_code == 403


def test_every_page_opens_with_no_inline_script_and_no_secret(host, campaign, player):
    stage.enlist(campaign, stage.character(player, notes="Is a werewolf"))
    stage.npc(campaign, "The Hidden Duke")
    for model in site._registry:
        route = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        row = model.objects.order_by("pk").first()
        for page in ((f"{route}_changelist",), (f"{route}_change", row)):
            assert host.open(*page).response.status_code == 200
            assert not host.page.select("script:not([src]), style, [style]")
            for secret in ("werewolf", "Hidden Duke", campaign.invitation):
                assert secret not in str(host.page)


def test_the_host_makes_an_account_and_resets_its_password(host):
    def twice(password):
        return {"password1": password, "password2": password, "usable_password": "true"}

    host.post(reverse("admin:accounts_user_add"), username="Old Tom", **twice("a first password"))
    tom = User.objects.get(username="Old Tom")
    host.post(reverse("admin:auth_user_password_change", args=[tom.pk]), **twice(stage.PASSWORD))
    signed_in = Tab().open("account_login").press("Sign in", login=tom, password=stage.PASSWORD)
    assert signed_in.url == "/"


def test_the_host_deletes_an_account_as_its_owner_would(host, campaign, player, maud):
    stage.enlist(campaign, maud)
    host.post(reverse("admin:accounts_user_delete", args=[player.pk]), post="yes")
    assert not User.objects.filter(pk=player.pk).exists()
    assert Character.objects.get().party == campaign.party
