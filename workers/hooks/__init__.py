"""How other features take part in loading. Each module here may define any of these.

amend(cluster, analyzer, cases) -> list[Loaded]  after analysis, before indexing
written(cluster, cases)                          after indexing, at least once
deleted(cluster, collection, case_id)            at least once
swept(cluster)                                   every few seconds, in one worker
"""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

from dispositive.core.case import Case, Decision
from dispositive.core.scope import DEFAULT_FIRM
from dispositive.indexer.store.identity import case_key
from dispositive.indexer.store.originals import Change

if TYPE_CHECKING:
    from dispositive.models.analyzer import Analysis


@dataclass(frozen=True)
class Loaded:
    """A case on its way into the index. Loading an unchanged one calls no hook."""

    collection: str
    decision: Decision
    analysis: "Analysis"
    revision: int
    change: Change
    received: float
    firm: str = DEFAULT_FIRM  # whose key sent it
    copies: Mapping[str, Case | None] = field(default_factory=dict)  # corrected, by firm
    replaces: tuple[str, ...] = ()  # the ids of the earlier texts that it retires

    @property
    def key(self) -> str:
        return case_key(self.collection, self.analysis.case.id)


@cache
def hooks(name: str) -> list[Callable[..., Any]]:
    modules = [
        importlib.import_module(f"{__name__}.{module.name}")
        for module in pkgutil.iter_modules(__path__)
    ]
    return [getattr(module, name) for module in modules if hasattr(module, name)]
