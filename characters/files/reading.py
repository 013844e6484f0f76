"""From the bytes of one of our own files to its checked content, or to what is wrong with it."""

import json
import re
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json

from characters.files.fields import problem, refusal_at
from maneuvers.rules import limits
from maneuvers.rules.refusals import Faults, Refusal
from maneuvers.rules.wording import as_slug

File = TypeVar("File", bound=BaseModel)

# Two bytes of "[]" take sixty of memory. A real log has one for every thirty bytes or more.
_MOST_CONTAINERS = limits.CAMPAIGN_FILE_BYTES // 20
_BROUGHT_IN_AT = {"tiltyard-character": "Characters", "tiltyard-campaign": "Campaigns"}


def read(kind: type[File], content: bytes) -> File:
    try:
        return kind.model_validate(_parsed(content))
    except ValidationError as invalid:
        errors = invalid.errors(include_input=False, include_url=False)
        raise Faults(refusal_at(error["loc"], error) for error in errors) from None


def write(file: BaseModel) -> bytes:
    return file.model_dump_json(indent=1, exclude_none=True).encode() + b"\n"


def check_heading(data: dict[str, Any], format_name: str, version: int) -> None:
    """Refuse a file of another format or version, before anything else is found wrong."""
    found, kind = as_slug(data.get("format")), format_name.removeprefix("tiltyard-")
    if found != format_name:
        message = f"A {kind} file has “format”: “{format_name}”"
        if page := _BROUGHT_IN_AT.get(str(found)):
            message += f". This is a {found} file: bring it in from the {page} page"
        raise problem("unknown_format", message)
    given = str(data.get("version")).strip().removesuffix(".0")
    if given == str(version):
        return
    if re.fullmatch("[1-9][0-9]{0,8}", given):
        message = f"This file is version {given}, from a newer Tiltyard"
    else:
        message = "This file’s version is missing or unknown"
    raise problem("unknown_version", f"{message}. This one reads version {version}")


def _check_text(text: str) -> None:
    if text.count("[") + text.count("{") > _MOST_CONTAINERS:
        raise Refusal("too_large", "This file has far more lists than any of Tiltyard’s.")
    if r"\u0000" in text.replace(r"\\", ""):
        raise Refusal("invalid", "This file has a null character (\\u0000), which cannot be kept.")


def _parsed(content: bytes) -> Any:
    if content.startswith(b"PK"):
        raise Refusal(
            "not_json", "This is a ZIP archive. Unpack it, and choose a file from inside."
        )
    try:
        text = content.decode(json.detect_encoding(content))
        _check_text(text)
        return from_json(text, allow_inf_nan=False)
    except UnicodeError:
        message = "This file is not UTF-8 text, or is cut short. Save it as UTF-8."
    except ValueError as error:
        if str(error).startswith("EOF"):
            message = "This file stops before its end. Download or copy it again."
        elif str(error).startswith("recursion"):
            message = "This file is nested far more deeply than any of Tiltyard’s."
        else:
            message = f"This file is not JSON: {error}."
    raise Refusal("not_json", message)
