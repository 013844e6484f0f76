"""The `tiltyard` command, which is Django's `manage.py`."""

import os
import sys
from argparse import ArgumentParser
from importlib import import_module
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument(
        "--settings", default=os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
    )
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A folder's name can be in any script.
    try:
        _load_settings(parser.parse_known_args()[0].settings)
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as problem:
        sys.exit(str(problem))


def _load_settings(module: str) -> None:
    """Left to Django, settings that fail to load show up as "Unknown command"."""
    try:
        import_module(module)
    except OSError as problem:
        sys.exit(f"{problem}\nSet TILTYARD_DATA to a folder that this user can write to.")
