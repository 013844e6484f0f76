"""Looking after the data folder, which holds temporary files too so that one disk needs room."""

import errno
import os
import time
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings
from django.db import connection

TEMPORARY_FILES_KEPT = timedelta(days=1)


def check_writable() -> None:
    """Raise OSError if the folder is read-only or full, or SQLite's file is read-only."""
    with TemporaryFile(dir=settings.DATA, buffering=0) as trial:
        trial.write(b"?")
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        if file.exists() and not os.access(file, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(file))


def hold_temporary_files() -> None:
    """Have the processes that start from now on keep their temporary files in the folder."""
    _temporary_folder().mkdir(exist_ok=True)
    os.environ["TMPDIR"] = str(_temporary_folder())


def clear_temporary_files() -> None:
    """Delete the uploads that a killed worker left behind."""
    for file in _temporary_folder().glob("*.upload*"):
        if time.time() - file.stat().st_mtime > TEMPORARY_FILES_KEPT.total_seconds():
            file.unlink()


def _temporary_folder() -> Path:
    return Path(settings.DATA, "tmp")
