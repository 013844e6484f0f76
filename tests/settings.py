"""The site's own settings, on a throwaway data folder and with nothing slow."""

import atexit
import gc
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("TILTYARD_")]:
    del os.environ[_name]
os.environ["TILTYARD_SECRET_KEY"] = "Fifty characters or more, and known to all who read the tests."
os.environ["TILTYARD_DATA"] = _folder = tempfile.mkdtemp(prefix="tiltyard-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from campaign.settings import *  # noqa: E402, F403
from campaign.settings import DATA, DATABASES, RATES, STORAGES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory: the tests of races and the browser tests need real connections.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0

RATES = dict.fromkeys(RATES, "")  # No limits, but in the tests of limits.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

gc.set_threshold(100_000)  # Collecting less often saves the suite seconds.
