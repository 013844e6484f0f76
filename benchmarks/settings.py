"""The real site, with routes to measure the rest against, and a count of queries."""

from campaign.settings import *  # noqa: F403
from campaign.settings import MIDDLEWARE

ROOT_URLCONF = "benchmarks.urls"
MIDDLEWARE = ["benchmarks.queries.counted", *MIDDLEWARE]
