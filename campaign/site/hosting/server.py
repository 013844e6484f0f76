"""The web server: waitress, in worker processes that share one socket.

Waitress gives a request to a thread only once all of it has come, and sends the reply without
one, so a phone that stalls holds up nobody. Workers import this module before Django is set up.
"""

import multiprocessing
import signal
import socket
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from threading import Thread
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler
from waitress.server import create_server

from maneuvers.rules import limits

SILENT_SECONDS = 30  # After which a connection is dropped, even in the middle of a request.
STOPPING_SECONDS = 10
# Enough over the largest file that one a little too large is refused by its form, in words.
BODY_BYTES = limits.CAMPAIGN_FILE_BYTES + 10_000_000
# For each worker. Windows can watch no more than 512 sockets.
CONNECTIONS = 500 if sys.platform == "win32" else 2_000


def listen(host: str, port: int) -> socket.socket:
    """The socket that the workers will share, or OSError if the address cannot be had."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    if sys.platform == "linux":
        # Waitress cannot drop a phone that has stopped reading. Each connection inherits this.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SILENT_SECONDS * 1000)
    return listener


def serve(listener: socket.socket, workers: int) -> None:
    """Keep that many workers running, until Ctrl+C or SIGTERM.

    SIGHUP is left alone, so closing the terminal ends this process unless `nohup` started it.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    running: list[BaseProcess] = []
    with suppress(KeyboardInterrupt):
        while True:
            running = [worker for worker in running if worker.is_alive()]
            while len(running) < workers:
                running.append(_start_worker(listener))
            wait([worker.sentinel for worker in running], timeout=1)  # Windows needs the timeout.
            time.sleep(0.5)  # So that a worker which cannot start is not tried without pause.
    for worker in running:
        worker.terminate()
    for worker in running:
        worker.join(STOPPING_SECONDS)
        worker.kill()


def _start_worker(listener: socket.socket) -> BaseProcess:
    # Spawned, because a fork would share this process's database connection.
    worker = multiprocessing.get_context("spawn").Process(target=_work, args=[listener])
    worker.start()
    return worker


def _work(listener: socket.socket) -> None:
    # Ctrl+C reaches the parent too, which sends SIGTERM. Waitress then finishes what it has begun.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    Thread(target=_stop_with_parent, daemon=True).start()
    _allow_open_files(3 * CONNECTIONS)  # A socket, and a file each way for large bodies.

    from django.conf import settings

    from campaign.wsgi import application

    create_server(
        partial(_without_body_for_head, application),
        sockets=[listener],
        threads=settings.THREADS_A_WORKER,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,  # select() stops at 1,024 files.
        channel_timeout=SILENT_SECONDS,
        cleanup_interval=1,
        channel_request_lookahead=1,  # So that a request is skipped if its sender has given up.
        max_request_body_size=BODY_BYTES,
        outbuf_high_watermark=sys.maxsize,  # Past it, a thread would wait for a slow reader.
        clear_untrusted_proxy_headers=False,  # The settings say which to trust.
    ).run()


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def _allow_open_files(wanted: int) -> None:
    """Raise this process's limit as far as it may be. On macOS it starts at 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        if now != resource.RLIM_INFINITY and now < allowed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))


def _without_body_for_head(
    application: WSGIHandler, environ: WSGIEnvironment, start_response: StartResponse
) -> Iterable[bytes]:
    """Django leaves it to the server to drop the body of a reply to HEAD, and waitress does not."""
    response = application(environ, start_response)
    if environ["REQUEST_METHOD"] != "HEAD":
        return response
    response.close()
    return []
