"""Fixtures for every area. Tests share the servers, each under an index prefix of its own."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from dispositive.core.settings import Settings
from dispositive.indexer.store.cluster import Cluster
from tests.support.servers import Servers, isolated_settings, running_servers
from tests.support.stack import Stack, running_stack

if TYPE_CHECKING:
    from dispositive.models.analyzer import Analyzer


def pytest_configure() -> None:
    # A run that is terminated must still take its servers down.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A developer's own settings must not point the tests at her data.
    for name in list(os.environ):
        if name.startswith("DISPOSITIVE_") and not name.startswith(
            ("DISPOSITIVE_TEST_", "DISPOSITIVE_CACHE")
        ):
            del os.environ[name]


@pytest.fixture(scope="session")
def servers() -> Iterator[Servers]:
    with running_servers() as running:
        yield running


@pytest.fixture(scope="session")
def new_settings(servers: Servers) -> Iterator[Callable[..., Settings]]:
    with ExitStack() as cleanup:

        def make(**overrides: Any) -> Settings:
            return cleanup.enter_context(isolated_settings(servers, **overrides))

        yield make


@pytest.fixture
def settings(servers: Servers) -> Iterator[Settings]:
    with isolated_settings(servers) as isolated:
        yield isolated


@pytest.fixture(scope="module")
def module_settings(servers: Servers) -> Iterator[Settings]:
    with isolated_settings(servers) as isolated:
        yield isolated


@pytest.fixture
def cluster(settings: Settings) -> Cluster:
    return Cluster(settings)


@pytest.fixture(scope="module")
def module_cluster(module_settings: Settings) -> Cluster:
    return Cluster(module_settings)


@pytest.fixture(scope="session")
def analyzer() -> "Analyzer":
    from dispositive.models.analyzer import Analyzer

    return Analyzer()


@pytest.fixture(scope="session")
def stack(new_settings: Callable[..., Settings]) -> Iterator[Stack]:
    """The API under gunicorn, and one Celery worker."""
    with running_stack(new_settings()) as running:
        yield running


@pytest.fixture(scope="session")
def shared() -> Path:
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder
