from io import StringIO

import ifaddr
import pytest
import segno

from campaign.site.hosting.startup_message import startup_message


def with_addresses(monkeypatch, *addresses):
    adapters = [ifaddr.Adapter("if", "if", [ifaddr.IP(each, 24, "if")]) for each in addresses]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_a_laptop_shows_its_wifi_address_and_a_code_for_it(monkeypatch):
    with_addresses(monkeypatch, "127.0.0.1", "172.17.0.1", "169.254.1.1", "192.168.1.20")
    code = StringIO()
    segno.make_qr("http://192.168.1.20:8000/").terminal(code, compact=True)

    printed = startup_message("0.0.0.0", 8000)
    assert "Open http://192.168.1.20:8000/ on any phone" in printed
    assert code.getvalue() in printed
    assert "try http://172.17.0.1:8000/" in printed
    assert printed.count("http://") == 2


def test_a_laptop_on_no_network_says_so(monkeypatch):
    with_addresses(monkeypatch, "127.0.0.1")
    assert "on no network" in startup_message("0.0.0.0", 8000)


def test_a_public_site_shows_no_code_and_warns_of_its_open_port(settings):
    settings.PUBLIC_URL = "https://tiltyard.example.org"
    printed = startup_message("0.0.0.0", 8000)
    assert "Nothing but the proxy" in printed
    assert "█" not in printed


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_terminal_with_no_block_characters_still_gets_a_code(encoding, monkeypatch):
    with_addresses(monkeypatch, "192.168.1.20")
    code = StringIO()
    segno.make_qr("http://192.168.1.20:8000/").terminal(code)
    assert code.getvalue().encode() in startup_message("0.0.0.0", 8000, encoding).encode(encoding)
