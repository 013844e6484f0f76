"""One request in a process of its own, which the system stops if it takes too much CPU or memory.

It uses the test's database, so the test must commit what it sets up: use `transactional_db`.
"""

import os
import pickle
import resource
import subprocess
import sys
from math import ceil
from pathlib import Path
from time import process_time

import django
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.test import Client

from tests.transactions import transactions

SECONDS, MEGABYTES, SECONDS_OF_LOCK = 3, 300, 1
# The proofs share their cores, and look for work that runs away. `pytest -rP` shows what each took.
SLACK = 3


def within_limits(tab, url, data=None, *, seconds=SECONDS, **options):
    """A tab of the answer to a GET or, with `data`, a POST. Bytes in `data` are sent as a file."""
    order = settings.DATABASES["default"]["NAME"], tab.client.cookies, url, data, seconds, options
    child = subprocess.run(
        [sys.executable, "-m", "tests.bounded"],
        input=pickle.dumps(order),
        capture_output=True,
        cwd=Path(__file__).parents[1],
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"},
    )
    assert child.returncode == 0, f"Ended with {child.returncode}: {child.stderr.decode()[-2000:]}"
    status, content, cpu, megabytes, lock = pickle.loads(child.stdout)
    print(f"{url}: {cpu:.1f} s of CPU, {megabytes} MB, {lock:.2f} s in one transaction")
    assert lock < SECONDS_OF_LOCK * SLACK
    tab.url = url
    return tab.showing(HttpResponse(content, status=status))


def _kilobytes(name):
    return int(Path("/proc/self/status").read_text().partition(f"{name}:")[2].split()[0])


def _answer(database, cookies, url, data, seconds, options):
    settings.DATABASES["default"]["NAME"] = database
    django.setup()
    client = Client()
    client.get("/credits/")  # A server has imported its views before any request comes.
    client.cookies = cookies
    if isinstance(data, dict):
        files = {k: SimpleUploadedFile("chosen", v) for k, v in data.items() if type(v) is bytes}
        data |= files

    began, before = process_time(), _kilobytes("VmRSS")
    allowed = {
        resource.RLIMIT_CPU: ceil(began + seconds * SLACK),
        resource.RLIMIT_DATA: 1024 * _kilobytes("VmData") + MEGABYTES * 10**6,
        resource.RLIMIT_CORE: 0,
    }
    for kind, most in allowed.items():
        resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))
    with transactions() as made:
        send = client.get if data is None else client.post
        response = send(url, data, **options)
        content = response.getvalue()
    cpu, megabytes = process_time() - began, (_kilobytes("VmHWM") - before) // 1000
    lock = max((each.seconds for each in made), default=0)
    return response.status_code, content, cpu, megabytes, lock


if __name__ == "__main__":
    sys.stdout.buffer.write(pickle.dumps(_answer(*pickle.load(sys.stdin.buffer))))
