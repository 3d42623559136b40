"""Follow a court's new rulings on CourtListener."""

import re
import time
from collections.abc import Iterable
from contextlib import closing
from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

import click

from dispositive.cli.terminal import errors, json_option, plain
from dispositive.core.errors import DispositiveError, Problem

if TYPE_CHECKING:
    from dispositive.indexer.sources import Read

_FIRST_DAYS = 7
_LONGEST_WAIT_ONCE = 300  # seconds
_PASSING = {"source_unavailable", "unavailable", "unreachable", "rate_limited"}


@click.command("follow")
@click.argument("court")
@click.option("--since", metavar="DATE", help="Start from this filing date. At first, a week ago.")
@click.option(
    "--every", type=click.IntRange(1, 10_080), default=60, metavar="MINUTES", show_default=True,
    help="How often to look.",
)  # fmt: skip
@click.option("--once", is_flag=True, help="Catch up and stop, as for cron.")
@click.option("--collection", "-c", help="Where the cases go. By default, the key's first.")
@json_option
def command(
    court: str, since: str | None, every: int, once: bool, collection: str | None, as_json: bool
) -> None:
    """Load the new and revised rulings of COURT (ca9, "9th Cir.", scotus) since the last run.

    It needs DISPOSITIVE_COURTLISTENER_TOKEN, and keeps within the account's rate limits.
    """
    from dispositive.core.settings import load_settings
    from dispositive.indexer.sources.services.feed import Feed
    from dispositive.indexer.sources.services.ledger import Ledger
    from dispositive_client import ApiError

    settings, court = load_settings(), _court_id(court)
    name = f"{settings.url or ''} {collection or ''} {court}"
    with (
        closing(Ledger(settings.home / "follow.sqlite")) as ledger,
        closing(Feed(settings, ledger, partial(_wait, once))) as feed,
    ):
        place = ledger.place(name)
        first = _first_day(since) if since or not place else place[0]
        while True:
            try:
                failures = _catch_up(feed.rulings(name, court, first), collection, as_json)
                errors.print(f"{court} is up to date, for rulings filed since {first}.")
                if once:
                    raise click.exceptions.Exit(min(failures, 1))
            except (DispositiveError, ApiError) as error:
                code = error.code if isinstance(error, ApiError) else error.problem.name
                if once or code not in _PASSING:
                    raise
                errors.print(plain(f"{error} Trying again in {every} min."), soft_wrap=True)
            time.sleep(every * 60)


def _catch_up(rulings: Iterable[list["Read"]], collection: str | None, as_json: bool) -> int:
    """Returns the number of failures."""
    from dispositive.cli.connection import connect
    from dispositive.cli.loading import report, submit

    failures = 0
    with connect() as client:
        for reads in rulings:
            job = submit(client, reads, collection)
            report(client, job, as_json)
            failures += job["counts"]["failed"]
    return failures


def _court_id(court: str) -> str:
    from dispositive.models.reading.courts import resolve_court

    if known := resolve_court(court):
        return known.id
    if re.fullmatch("[a-z0-9]{2,30}", court.lower()):  # the service may know more courts than we do
        return court.lower()
    detail = f"{court[:80]!r} names no one court. Give its CourtListener id, such as ca9 or nysd."
    raise DispositiveError(Problem.unknown_court, detail)


def _first_day(since: str | None) -> str:
    from dispositive.models.reading.dates import normalise_date

    if since is None:
        return (date.today() - timedelta(_FIRST_DAYS)).isoformat()
    return f"{normalise_date(since)}-01-01"[:10]


def _wait(once: bool, seconds: float) -> None:
    limit = f"CourtListener's rate limit allows the next request in {seconds / 60:.0f} min."
    if once and seconds > _LONGEST_WAIT_ONCE:
        raise DispositiveError(Problem.rate_limited, f"{limit} Run this again then, to go on.")
    if seconds > 30:
        errors.print(f"{limit} Waiting.")
    time.sleep(seconds)
