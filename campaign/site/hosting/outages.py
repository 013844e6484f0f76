"""What a visitor is told when the database or the disk will not serve."""

import errno
import sys
from http import HTTPStatus

from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from campaign.site.api.problems import is_api_call, refuse
from maneuvers.rules.refusals import Refusal

RETRY_SECONDS = 5

BUSY = Refusal("database_busy", "The database is busy. Try again in a moment.")
FULL = Refusal("database_full", "The database has run out of room. Tell whoever hosts this site.")
AWAY = Refusal(
    "database_away", "The database cannot be reached. If that lasts, tell whoever hosts this site."
)
DISK_FULL = Refusal("disk_full", "The server has run out of room. Tell whoever hosts this site.")
READ_ONLY = Refusal("read_only", "The server cannot save anything. Tell whoever hosts this site.")
# SQLite's names for its errors, PostgreSQL's codes, and the system's names.
_CAUSES = {
    ("SQLITE_BUSY", "SQLITE_LOCKED", "40", "55P03", "57014", "53300"): BUSY,
    ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100"): FULL,
    ("ENOSPC", "EDQUOT"): DISK_FULL,
    ("SQLITE_READONLY", "25006", "EROFS", "EACCES"): READ_ONLY,
}


def server_error(request: HttpRequest) -> HttpResponse:
    return _outage(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The 400 page, or an outage's: Django blames the request when it cannot save a session."""
    return _outage(request, exception) or defaults.bad_request(request, exception)


def _outage(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    cause = None
    while error and not (cause := _cause(error)):
        error = error.__context__
    if cause is None:
        return None

    status = HTTPStatus.SERVICE_UNAVAILABLE
    if is_api_call(request):
        return refuse(status, cause, retry_after=RETRY_SECONDS)
    page = render_to_string("503.html", {"message": cause.message})
    return HttpResponse(page, status=status, headers={"Retry-After": RETRY_SECONDS})


def _cause(error: BaseException) -> Refusal | None:
    """What to say of an error, if it is an outage and no bug."""
    if isinstance(error, OSError):
        code = errno.errorcode.get(error.errno or 0, "")
    elif isinstance(error, OperationalError | InterfaceError | InternalError):
        driver = error.__cause__
        code = getattr(driver, "sqlite_errorname", None) or getattr(driver, "sqlstate", None) or ""
    else:
        return None
    otherwise = AWAY if isinstance(error, OperationalError | InterfaceError) else None
    return next((cause for codes, cause in _CAUSES.items() if code.startswith(codes)), otherwise)
