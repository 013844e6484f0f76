import socket
from argparse import ArgumentParser
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from campaign.site.cleanup import clean_up_daily
from campaign.site.hosting import backups, databases, static_files
from campaign.site.hosting.startup_message import startup_message

THREADS_A_WORKER = 4


class Command(BaseCommand):
    help = "Bring the database up to date, then serve Tiltyard."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in.")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1)

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        if settings.DEBUG:
            raise CommandError("Unset TILTYARD_DEBUG, or use `runserver` to debug.")
        address = _free_address(host, port)
        try:
            self.upgrade()
        except DatabaseError as error:
            raise CommandError(f"The database cannot be used: {error}") from error
        static_files.collect()
        connections.close_all()  # Workers are forked, and must not share a connection.

        server = Granian(
            "campaign.wsgi:application",
            interface=Interfaces.WSGI,
            address=address,
            port=port,
            workers=workers,
            blocking_threads=THREADS_A_WORKER,
            respawn_failed_workers=True,
            workers_kill_timeout=10,
            log_level=LogLevels.error,
        )
        self.stdout.write(startup_message(address, port))
        self.stdout.flush()
        Thread(target=clean_up_daily, daemon=True).start()
        server.serve()

    def upgrade(self) -> None:
        live = connections["default"]
        with databases.one_server_at_a_time(live):
            if live.vendor == "sqlite" and databases.is_set_up(live) and databases.is_behind(live):
                self.stdout.write(f"Backed up to {backups.back_up_before('upgrade')}")
            databases.migrate(live)


def _free_address(host: str, port: int) -> str:
    """The host's IP address, if the port is free. Granian takes no names, and shares ports."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not 0 < port < 2**16:
        raise CommandError("A port is a number from 1 to 65535.")
    try:
        with socket.create_server((host, port), family=family) as trial:
            return str(trial.getsockname()[0])
    except OSError as error:
        raise CommandError(f"{error.strerror}. Try another --port or --host.") from error
