import uuid
from collections.abc import Callable
from dataclasses import replace

import pytest

from dispositive.indexer.store.cluster import Cluster
from dispositive.models.info import DEFAULT_MODEL, read_info
from tests.search.library import DIMENSIONS, Library


@pytest.fixture(scope="session")
def new_library(new_settings, tmp_path_factory) -> Callable[[], Library]:
    """Makes empty collections, all in one index."""
    model = tmp_path_factory.mktemp("words-only")
    for file in DEFAULT_MODEL.glob("*.*"):
        if file.suffix != ".json":
            (model / file.name).symlink_to(file)
    replace(read_info(), encoder_id="words-only", dimensions=DIMENSIONS).save(model)
    cluster = Cluster(new_settings(model=model))
    return lambda: Library(cluster, uuid.uuid4().hex)


@pytest.fixture
def library(new_library) -> Library:
    return new_library()
