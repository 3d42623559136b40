"""What a view can reach: the process's services, and the caller of this request."""

import contextlib
import threading
from typing import TYPE_CHECKING

import flask

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.settings import Settings
from dispositive.indexer.records.audit import AuditTrail
from dispositive.indexer.store.cluster import Cluster
from dispositive.search_api.callers import Caller
from dispositive.search_api.rates import Rates
from dispositive.workers.queues import Queues

if TYPE_CHECKING:
    from dispositive.models.analyzer import Analyzer


class Services:
    """Making these opens no connection and loads no model."""

    def __init__(self, settings: Settings) -> None:
        if not (settings.admin_key and settings.redis_url):
            raise DispositiveError(
                Problem.invalid_settings,
                "The API needs DISPOSITIVE_ADMIN_KEY and DISPOSITIVE_REDIS_URL. "
                "Set them, or run `dispositive up`, which makes them.",
            )
        self.settings = settings
        self.admin_key = settings.admin_key.get_secret_value()
        self.cluster = Cluster(settings)
        self.queues = Queues(settings)
        self.audit = AuditTrail(self.cluster)
        self.rates = Rates(settings.redis_url.get_secret_value(), settings.index_prefix)
        self._analyzer: Analyzer | None = None
        self._loading = threading.Lock()
        self._warming = threading.Lock()

    def warm(self) -> None:
        """Begin to load the model, once, so that the first search need not wait for it."""

        def load() -> None:
            with contextlib.suppress(DispositiveError):  # the search that needs it will say why
                self.analyzer.embed(["Affirmed."])

        if self._warming.acquire(blocking=False):
            threading.Thread(target=load).start()

    @property
    def analyzer(self) -> "Analyzer":
        with self._loading:
            if self._analyzer is None:
                from dispositive.models.analyzer import Analyzer

                self._analyzer = Analyzer(self.settings.model)
            return self._analyzer


def services() -> Services:
    found: Services = flask.current_app.extensions["dispositive"]
    return found


def caller() -> Caller:
    found: Caller = flask.g.caller
    return found
