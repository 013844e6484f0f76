"""What `serve` prints: where to point a browser."""

from io import StringIO
from ipaddress import IPv4Address, ip_address

import ifaddr
import segno
from django.conf import settings


def startup_message(address: str, port: int, encoding: str | None = None) -> str:
    """The text, with a QR code that a terminal of that encoding can show."""

    def url(host: str) -> str:
        return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"

    database, place = settings.DATABASES["default"], str(settings.DATA)
    if database["ENGINE"].endswith("postgresql"):
        place = f"PostgreSQL, as {database['NAME']}"
    lines = [f"Tiltyard keeps its data in {place}"]
    bound = ip_address(address)
    if settings.PUBLIC_URL:
        lines.append(f"Serving {settings.PUBLIC_URL}/ to the proxy at {url(address)}")
        if not bound.is_loopback:
            lines.append("Nothing but the proxy should be able to reach that port.")
    elif bound.is_loopback:
        lines.append(f"Open {url(address)}")
    elif hosts := (network_addresses() if bound.is_unspecified else [address]):
        best, *others = map(url, hosts)
        lines.append(_qr_code(best, encoding or "utf-8"))
        lines.append(f"Open {best} on any phone on this network, or scan the code.")
        lines.append("Use that address on this computer too, so that invitations carry it.")
        lines += [f"If it does not answer, try {other}" for other in others]
    else:
        lines.append(f"Open {url('127.0.0.1')}")
        lines.append("This computer is on no network. For phones, join a Wi-Fi and start again.")
    return "\n".join([*lines, "Ctrl+C stops it."])


def _qr_code(address: str, encoding: str) -> str:
    # The compact code is drawn with blocks, and the other with spaces in reverse video.
    has_blocks = b"?" not in "▀▄█".encode(encoding, "replace")
    code = StringIO()
    segno.make(address, micro=False).terminal(code, compact=has_blocks)
    return code.getvalue()


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, likeliest first: homes use 192.168, and VPNs the rest."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [a for a in map(IPv4Address, found) if not (a.is_loopback or a.is_link_local)]
    usable.sort(key=lambda a: (not a.is_private, a.packed[0] != 192, a.packed[0] != 10))
    return [str(address) for address in usable]
