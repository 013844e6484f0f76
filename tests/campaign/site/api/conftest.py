import pytest


@pytest.fixture
def post(client, db):
    """Send a body, check the status, and give the reply's JSON."""

    def send(call, body, status=200):
        response = client.post(f"/api/v1/{call}", body, content_type="application/json")
        assert response.status_code == status, response.content
        return response.json()

    return send


@pytest.fixture
def refusal(post):
    def send(call, body, status=422):
        reply = post(call, body, status)
        assert reply.keys() == {"problems"}
        [problem] = reply["problems"]
        assert problem.keys() == {"code", "message"}
        return problem

    return send
