"""Taking timings, and printing them as Markdown tables."""

import json
from statistics import median, quantiles


def seeded(site, function):
    """Run a function of `seeding` inside the site, and give what it returns."""
    code = f"import json, benchmarks.seeding as s; print(json.dumps(s.{function}))"
    return json.loads(site.python(code))


def timed(reply, status=200):
    assert reply.status == status, f"{reply.status}: {reply.text}"
    return reply.seconds


def in_turn(runs, jobs, warm_up):
    """Run the jobs by turns, so that a busy moment falls on all alike. Gives each one's results."""
    turns = [[job() for job in jobs] for _ in range(warm_up + runs)]
    return list(zip(*turns[warm_up:], strict=True))


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def ms(seconds):
    return f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def met(is_met):
    return "met" if is_met else "**missed**"


def heading(*columns):
    """The last column, which has no name, is for the verdict."""
    print()
    row(*columns, "")
    print("|---" * (len(columns) + 1) + "|")


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def compared(times, others):
    """The ratio of the medians, and the cells for a median, a 95th, the other median and that."""
    ratio = median(times) / median(others)
    return ratio, (ms(median(times)), ms(p95(times)), ms(median(others)), f"{ratio:.2f}")
