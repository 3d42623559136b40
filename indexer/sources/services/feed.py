"""A court's new and revised rulings on CourtListener, asked for within the account's limits."""

import re
import time
import zlib
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import Any

import httpx

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.settings import Settings
from dispositive.indexer.sources.courtlistener import as_piece, last_step, linked_id
from dispositive.indexer.sources.joining import join_pieces
from dispositive.indexer.sources.results import Piece, PieceKind, Read
from dispositive.indexer.sources.services.ledger import Ledger

Json = dict[str, Any]

_TRIES = 4
_BETWEEN_REVIEWS = 12 * 3600  # a look for revisions spends requests that new rulings need
_CLOCKS_DIFFER = 3600
_SLACK = 1  # seconds added to each window, for the time that a request takes to arrive


class Feed:
    """`wait` is called with the seconds that must pass before the next request."""

    def __init__(
        self,
        settings: Settings,
        ledger: Ledger,
        wait: Callable[[float], None],
        clock: Callable[[], float] = time.time,
    ) -> None:
        token = settings.courtlistener_token
        secret = token.get_secret_value().strip().removeprefix("Token ") if token else ""
        if not re.fullmatch(r"[!-~]+", secret):
            raise _bad_token("CourtListener needs a token.")
        self._http = httpx.Client(
            base_url=f"{settings.courtlistener_url.rstrip('/')}/api/rest/v4/",
            headers={"Authorization": f"Token {secret}", "Accept": "application/json"},
            timeout=120,
        )
        self._rates = {
            60 + _SLACK: settings.courtlistener_per_minute,
            3_600 + _SLACK: settings.courtlistener_per_hour,
            86_400 + _SLACK: settings.courtlistener_per_day,
        }
        self._ledger, self._wait, self._clock = ledger, wait, clock

    def close(self) -> None:
        self._http.close()

    def rulings(self, name: str, court: str, since: str) -> Iterator[list[Read]]:
        """What is new or revised among those filed from `since` on. `name` keeps the place.

        A ruling counts as stored only when the next is asked for. Ids give the place, not dates:
        a ruling can reach the service days after it was filed.
        """
        place = self._ledger.place(name)
        after = place[1] if place and place[0] == since else 0
        self._ledger.move(name, since, after)
        began = self._clock()
        reviewed = self._ledger.reviewed(name, began)
        for cluster in self._list("clusters/", after, docket__court=court, date_filed__gte=since):
            yield from self._ruling(name, cluster)
            self._ledger.move(name, since, cluster["id"])
        if began - reviewed >= _BETWEEN_REVIEWS:
            yield from self._revisions(name, court, since, reviewed)
            self._ledger.review(name, began)

    def _revisions(
        self, name: str, court: str, since: str, reviewed: float
    ) -> Iterator[list[Read]]:
        """The service also touches an opinion to link its citations, so its words are compared."""
        touched = self._list(
            "opinions/",
            0,
            cluster__docket__court=court,
            cluster__date_filed__gte=since,
            date_modified__gte=datetime.fromtimestamp(reviewed - _CLOCKS_DIFFER, UTC).isoformat(),
        )
        for record in touched:
            opinion = as_piece("", "", "opinion", record)
            if not self._ledger.has_text(name, *_wording(opinion)):
                for cluster in self._fetch("cluster", opinion.key):
                    yield from self._ruling(name, cluster)

    def _ruling(self, name: str, cluster: Json) -> Iterator[list[Read]]:
        origin = f"CourtListener cluster {cluster['id']}"

        def pieces(kind: PieceKind, number: str) -> list[Piece]:
            return [as_piece(origin, origin, kind, record) for record in self._fetch(kind, number)]

        links = cluster.get("sub_opinions", ())
        opinions = [piece for link in links for piece in pieces("opinion", last_step(link))]
        dockets = pieces("docket", linked_id(cluster, "docket")) if opinions else []
        yield list(join_pieces([as_piece(origin, origin, "cluster", cluster), *opinions, *dockets]))
        for opinion in opinions:
            self._ledger.keep_text(name, *_wording(opinion))

    def _list(self, path: str, after: int, **filters: str) -> Iterator[Json]:
        """The records whose id is above `after`, in that order."""
        while True:
            page = self._get(path, id__gt=after, order_by="id", **filters) or {}
            records = page.get("results")
            if not isinstance(records, list) or not all(_is_after(r, after) for r in records):
                raise _unavailable("its list of rulings is not the one asked for")
            yield from records
            if not records or not page.get("next"):
                return
            after = records[-1]["id"]

    def _fetch(self, kind: PieceKind, number: str) -> list[Json]:
        """Addresses are built from ids and never followed, so the token goes to one host only."""
        record = number.isdecimal() and self._get(f"{kind}s/{number}/")
        return [record] if record else []

    def _get(self, path: str, **params: str | int) -> Json | None:
        """The record, or None if the service has withdrawn it."""
        for attempt in range(_TRIES):
            while seconds := self._ledger.spend(self._clock(), self._rates):
                self._wait(seconds)
            pause = 2.0**attempt
            try:
                reply = self._http.get(path, params=params)
            except httpx.HTTPError as error:
                cause = str(error) or type(error).__name__
            else:
                if reply.status_code != httpx.codes.TOO_MANY_REQUESTS and not reply.is_server_error:
                    return _record(reply)
                cause = f"status {reply.status_code}"
                if "blocked" in reply.text.lower() and not reply.is_server_error:
                    raise _bad_token(
                        "CourtListener has blocked the account; waiting will not help."
                    )
                if (asked := reply.headers.get("Retry-After", "")).isdecimal():
                    pause = int(asked)
            self._ledger.pause(self._clock() + pause)
        raise _unavailable(cause)


def _wording(opinion: Piece) -> tuple[str, int]:
    """The opinion's id, and a digest of its words however they are laid out."""
    words = re.sub(r"\W", "", opinion.fields["text"])
    return str(opinion.fields.get("id")), zlib.crc32(words.encode())


def _is_after(record: object, after: int) -> bool:
    number = record.get("id") if isinstance(record, dict) else None
    return isinstance(number, int) and number > after


def _record(reply: httpx.Response) -> Json | None:
    if reply.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
        raise _bad_token("CourtListener refused the token.")
    if reply.status_code == httpx.codes.BAD_REQUEST:
        raise DispositiveError(
            Problem.invalid_request,
            f"CourtListener refused the request ({reply.text[:200]}). Check the court's id.",
        )
    if reply.status_code in (httpx.codes.NOT_FOUND, httpx.codes.GONE):
        return None
    try:
        return dict(reply.raise_for_status().json())
    except (httpx.HTTPStatusError, ValueError, TypeError) as error:
        raise _unavailable(f"status {reply.status_code}, with no record") from error


def _bad_token(cause: str) -> DispositiveError:
    return DispositiveError(
        Problem.invalid_settings,
        f"{cause} Set DISPOSITIVE_COURTLISTENER_TOKEN to the API token of a working account.",
    )


def _unavailable(cause: str) -> DispositiveError:
    return DispositiveError(
        Problem.source_unavailable,
        f"CourtListener did not answer as expected ({cause}). The next run goes on from here.",
    )
