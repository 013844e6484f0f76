import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
os.environ["TILTYARD_SERVING"] = "1"  # Tells the settings that this is no command.
application = get_wsgi_application()

# What is loaded by now stays for good, so the collector need never pause a request to look at it.
gc.freeze()
gc.set_threshold(10_000)
