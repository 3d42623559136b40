import uuid
from collections.abc import Callable

import pytest

from dispositive.indexer.store.cluster import Cluster
from dispositive.models.info import Interpolation, ModelInfo
from tests.search.library import DIMENSIONS, Library


@pytest.fixture(scope="session")
def new_library(new_settings, tmp_path_factory) -> Callable[[], Library]:
    """Makes empty collections, all in one index."""
    model = tmp_path_factory.mktemp("words-only")
    ModelInfo(
        name="words-only",
        data="none",
        base="none",
        encoder_id="words-only",
        dimensions=DIMENSIONS,
        role=Interpolation(),
        side=Interpolation(),
    ).save(model)
    cluster = Cluster(new_settings(model=model))
    return lambda: Library(cluster, uuid.uuid4().hex)


@pytest.fixture
def library(new_library) -> Library:
    return new_library()
