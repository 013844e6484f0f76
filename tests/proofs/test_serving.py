"""`tiltyard serve` with no proxy: slow phones, signals, and machines unlike ours."""

import os
import re
import select
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.servers import PATIENCE, ROOT, Site, Visitor, free_port, wait_until

pytestmark = pytest.mark.proof

TILTYARD = (sys.executable, str(ROOT / "manage.py"))
HALF_AN_UPLOAD = (
    b"POST /characters/import/ HTTP/1.1\r\nHost: laptop\r\nCookie: csrftoken=" + b"x" * 32 + b"\r\n"
    b"Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 1200000\r\n\r\n"
    b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n'
) + b" " * 600_000


def port_is_free(server):
    try:
        server.connect().close()
    except ConnectionRefusedError:
        return True
    return False


def workers_of(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [int(n) for n in children if "spawn_main" in Path(f"/proc/{n}/cmdline").read_text()]


def test_polls_are_answered_while_fifty_uploads_stall_and_those_are_then_dropped(new_site):
    with new_site().serving() as server, ExitStack() as sockets:
        phone = Visitor(server)
        fight = phone.go("/demo/")
        cursor = phone.get(fight).find(r'data-cursor="([\d.]+)"')
        poll = re.sub(r"fights/.*", f"table/poll/?after={cursor}", fight)

        stalled = [sockets.enter_context(server.connect()) for _ in range(55)]
        for line in stalled[:50]:
            line.sendall(HALF_AN_UPLOAD)
        for line in stalled[50:]:
            line.sendall(b"GET / HTTP/1.1\r\nHo")
        assert [phone.get(poll).status for _ in range(10)] == [204] * 10
        assert select.select(stalled, [], [], 0)[0] == []  # All were still waiting.

        assert [line.recv(1) for line in stalled] == [b""] * 55
        assert phone.get(poll).status == 204
    assert "Traceback" not in server.log.read_text()


def test_phones_that_stop_reading_hold_up_nobody_and_are_dropped(new_site):
    with new_site().serving() as server, ExitStack() as sockets:
        files = Path(f"/proc/{workers_of(server)[0]}/fd")
        at_rest = len(list(files.iterdir()))
        script = Visitor(server).get("/api/v1/docs").find(r'"(/static/[^"]*bundle[^"]*)"')
        for _ in range(6):
            line = sockets.enter_context(server.connect())
            line.sendall(f"GET {script} HTTP/1.1\r\nHost: laptop\r\n\r\n".encode() * 30)  # 40 MB
            assert line.recv(12) == b"HTTP/1.1 200"
        assert [Visitor(server).get("/").status for _ in range(10)] == [200] * 10
        assert len(list(files.iterdir())) > at_rest + 6
        wait_until(lambda: len(list(files.iterdir())) < at_rest + 6)


def test_a_head_gets_no_body_and_a_body_past_the_limit_is_refused_unread(new_site):
    with new_site().serving() as server:
        with server.connect() as line:
            line.sendall(b"HEAD / HTTP/1.1\r\nHost: laptop\r\nConnection: close\r\n\r\n")
            headers, body = line.makefile("rb").read().split(b"\r\n\r\n")
        assert (headers[:12], body) == (b"HTTP/1.1 200", b"")
        with server.connect() as line:
            line.sendall(b"POST / HTTP/1.1\r\nHost: laptop\r\nContent-Length: 60000001\r\n\r\n")
            assert line.recv(12) == b"HTTP/1.1 413"


def test_however_it_is_stopped_no_worker_keeps_the_port(new_site):
    site = new_site(command=("env", "--default-signal", *TILTYARD))  # We may be under nohup.
    for stop in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
        with site.serving("--workers", "2") as server:
            server.process.send_signal(stop)
            code = server.process.wait(PATIENCE)
            wait_until(lambda: port_is_free(server))
        assert code == (0 if stop in (signal.SIGINT, signal.SIGTERM) else -stop)
        assert "Traceback" not in server.log.read_text()


def test_under_nohup_it_outlives_its_terminal_and_replaces_a_worker_that_dies(new_site):
    with new_site(command=("nohup", *TILTYARD)).serving() as server:
        os.killpg(server.process.pid, signal.SIGHUP)
        [worker] = workers_of(server)
        os.kill(worker, signal.SIGKILL)
        assert Visitor(server).get("/healthz").text == "ok"
        assert workers_of(server) not in ([], [worker])


def test_first_starts_together_on_one_empty_folder_all_serve(new_site):
    site = new_site()
    with ExitStack() as running, ThreadPoolExecutor(2) as pool:
        servers = list(pool.map(running.enter_context, [site.serving() for _ in range(2)]))
        assert [Visitor(server).get("/").status for server in servers] == [200, 200]
    assert not (site.data / "backups").exists()  # Neither took the other's tables for old ones.


def test_a_folder_that_cannot_be_written_fails_the_health_check_and_the_next_start(new_site):
    # Permissions bind root only once it has given up the power to pass them.
    bound = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
    site = new_site(command=(*bound, *TILTYARD))
    with site.serving() as server:
        for place in (site.data / "tiltyard.sqlite3", site.data):
            place.chmod(0o500)
            reply = Visitor(server).get("/healthz")
            assert (reply.status, "cannot save" in reply.words) == (503, True)
            assert "can write to" in site.run("serve", "--port", free_port(), succeeds=False)
            place.chmod(0o700)
        assert Visitor(server).get("/healthz").text == "ok"


def test_an_upload_needs_no_room_outside_the_data_folder(new_site):
    site = new_site()
    with site.serving() as server, server.connect() as line:
        line.sendall(HALF_AN_UPLOAD)
        files = Path(f"/proc/{workers_of(server)[0]}/fd")
        wait_until(lambda: any(site.data / "tmp" == f.resolve().parent for f in files.iterdir()))


def test_a_terminal_that_lacks_the_letters_of_the_folder_is_no_obstacle(tmp_path):
    with Site(tmp_path / "Иван", PYTHONIOENCODING="cp1252").serving() as server:
        assert "Ctrl+C stops it" in server.log.read_text()


def test_smtps_speaks_tls_from_the_first_byte(new_site):
    with socket.create_server(("127.0.0.1", 0)) as mail, ThreadPoolExecutor(1) as pool:
        site = new_site(TILTYARD_EMAIL_URL=f"smtps://127.0.0.1:{mail.getsockname()[1]}")
        send = "from django.core import mail; mail.get_connection(fail_silently=True).open()"
        sending = pool.submit(site.python, send)
        mail.settimeout(PATIENCE)
        with mail.accept()[0] as line:
            assert line.recv(2) == b"\x16\x03"  # A TLS handshake, with no greeting awaited.
        sending.result()


def test_smtps_to_a_starttls_port_still_works(new_site):
    site = new_site(TILTYARD_EMAIL_URL="smtps://127.0.0.1:587")
    show = "from django.conf import settings as s; print(s.EMAIL_USE_TLS, s.EMAIL_USE_SSL)"
    assert site.python(show) == "True False\n"
