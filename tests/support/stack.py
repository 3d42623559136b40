"""A real stack, driven as a user drives it."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from dispositive.core.settings import Settings
from dispositive.stack import control
from dispositive.stack.state import State
from dispositive_client import Client

COMMAND = Path(sys.executable).with_name("dispositive")
SABOTAGE = {"PYTHONPATH": str(Path(__file__).parent / "saboteur")}


@dataclass(frozen=True)
class Stack:
    settings: Settings
    variables: Mapping[str, str] = field(default_factory=dict)  # more of the environment

    @property
    def url(self) -> str:
        return State.read(self.settings.home).url

    @property
    def api_key(self) -> str:
        return State.read(self.settings.home).api_key

    @property
    def environment(self) -> dict[str, str]:
        return {**os.environ, **self.settings.as_environment(), "COLUMNS": "200", **self.variables}

    def client(self, api_key: str | None = None, retries: int = 3) -> Client:
        return Client(self.url, api_key or self.api_key, retries=retries)

    def run(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [COMMAND, *arguments], env=self.environment, capture_output=True, text=True, timeout=600
        )


@contextmanager
def running_stack(settings: Settings) -> Iterator[Stack]:
    try:
        control.up(settings)
        yield Stack(settings)
    finally:
        control.down(settings.home)
