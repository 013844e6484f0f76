"""What an evening's play adds to the database."""

from benchmarks.figures import heading, met, row, seeded

MOST_BYTES = 500_000


def measure(site):
    evening = seeded(site, "evening()")
    heading("An evening", "Stored", "Target")
    row(
        f"{evening['moves']} moves and {evening['rolls']} rolls, in fights that have ended",
        f"{evening['bytes'] / 10**6:.2f} MB",
        f"{MOST_BYTES / 10**6} MB",
        met(evening["bytes"] <= MOST_BYTES),
    )
