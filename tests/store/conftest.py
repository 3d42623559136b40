import secrets
from collections.abc import Callable

import pytest

from dispositive.core.case import Decision
from dispositive.workers.pipeline import load_now


@pytest.fixture
def collection() -> str:
    return f"c{secrets.token_hex(4)}"


@pytest.fixture
def load(module_cluster, analyzer, collection) -> Callable[..., dict[str, int]]:
    """Loads decisions as one job, and gives the job's counts other than nought."""

    def load(*decisions: Decision) -> dict[str, int]:
        counts = load_now(module_cluster, analyzer, decisions, collection).counts
        return {outcome: count for outcome, count in counts.items() if count}

    return load
