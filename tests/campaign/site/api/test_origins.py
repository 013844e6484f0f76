import pytest

TABLETOP = {"Origin": "https://tabletop.example.org"}
PREFLIGHT = TABLETOP | {
    "Access-Control-Request-Method": "POST",
    "Access-Control-Request-Headers": "content-type",
}


def test_any_page_may_post_json_to_the_api_but_never_with_cookies(client):
    response = client.options("/api/v1/rolls", headers=PREFLIGHT)
    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (200, "*")
    assert "POST" in response["Access-Control-Allow-Methods"]
    assert "content-type" in response["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in response


def test_that_page_can_read_a_refusal_and_how_long_to_wait(client, db, settings):
    settings.RATES = {"api": "2/m"}
    calls = ("maneuvers", "nothing", "rolls", "maneuvers")
    replies = [client.get(f"/api/v1/{call}", headers=TABLETOP) for call in calls]
    assert [reply.status_code for reply in replies] == [200, 404, 405, 429]
    assert {reply["Access-Control-Allow-Origin"] for reply in replies} == {"*"}
    assert "Retry-After" in replies[-1]["Access-Control-Expose-Headers"]


@pytest.mark.parametrize("address", ["/", "/account/sign-in/", "/characters/", "/healthz"])
def test_it_can_read_nothing_else(address, client, db):
    assert "Access-Control-Allow-Origin" not in client.get(address, headers=TABLETOP)
    assert "Access-Control-Allow-Origin" not in client.options(address, headers=PREFLIGHT)
