"""A court's new rulings on CourtListener, asked for within the account's limits."""

import re
import time
from collections.abc import Callable, Iterator
from typing import Any

import httpx

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.settings import Settings
from dispositive.indexer.sources.courtlistener import as_piece, last_step, linked_id
from dispositive.indexer.sources.joining import join_pieces
from dispositive.indexer.sources.results import Piece, PieceKind, Read
from dispositive.indexer.sources.services.ledger import Ledger

_TRIES = 4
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

    def rulings(self, court: str, since: str, after: int) -> Iterator[tuple[int, list[Read]]]:
        """Each cluster filed from `since` on whose id is above `after`, in the order of arrival.

        Ids give the place, not dates: a ruling can reach the service days after it was filed.
        Addresses are built from ids and never followed, so the token goes to one host only.
        """
        while True:
            page = self._get(
                "clusters/", docket__court=court, date_filed__gte=since, id__gt=after, order_by="id"
            )
            clusters = (page or {}).get("results")
            if not isinstance(clusters, list) or not all(_is_after(c, after) for c in clusters):
                raise _unavailable("its list of rulings is not the one asked for")
            for cluster in clusters:
                after = cluster["id"]
                yield after, list(join_pieces(self._pieces(cluster)))
            if not clusters or not (page or {}).get("next"):
                return

    def _pieces(self, cluster: dict[str, Any]) -> list[Piece]:
        origin = f"CourtListener cluster {cluster['id']}"

        def fetch(kind: PieceKind, number: str) -> list[Piece]:
            record = number.isdecimal() and self._get(f"{kind}s/{number}/")
            return [as_piece(origin, origin, kind, record)] if record else []

        links = cluster.get("sub_opinions", ())
        opinions = [piece for link in links for piece in fetch("opinion", last_step(link))]
        dockets = fetch("docket", linked_id(cluster, "docket")) if opinions else []
        return [as_piece(origin, origin, "cluster", cluster), *opinions, *dockets]

    def _get(self, path: str, **params: str | int) -> dict[str, Any] | None:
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


def _is_after(cluster: object, after: int) -> bool:
    number = cluster.get("id") if isinstance(cluster, dict) else None
    return isinstance(number, int) and number > after


def _record(reply: httpx.Response) -> dict[str, Any] | None:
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
