from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connections

from campaign.site.hosting import backups, databases


class Command(BaseCommand):
    help = "Load a backup. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="Replace the database that is there."
        )

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        with databases.setting_up(connections["default"]):
            self.restore(file, overwrite)

    def restore(self, file: Path, overwrite: bool) -> None:
        live = connections["default"]
        try:
            occupied = databases.is_set_up(live)
        except DatabaseError as error:
            raise CommandError(
                f"{live.settings_dict['NAME']} cannot be read ({error}). Move it away first."
            ) from error
        if occupied and not overwrite:
            raise CommandError("There is a database here already. Add --overwrite to replace it.")
        if occupied:
            self.stdout.write(f"What was here is kept in {backups.back_up_before('restore')}")
        backups.restore(file)
        self.stdout.write(f"Restored {file}")
