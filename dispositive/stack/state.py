"""What a home remembers of its stack: passwords, ports and process ids."""

import json
import os
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path

from dispositive.core import folders
from dispositive.core.errors import DispositiveError, Problem


def _password() -> str:
    return secrets.token_hex(24)


@dataclass
class State:
    """Kept across restarts, so that the key and, where they are free, the ports stay the same."""

    api_key: str = field(default_factory=_password)
    elasticsearch_password: str = field(default_factory=_password)
    redis_password: str = field(default_factory=_password)
    ports: dict[str, int] = field(default_factory=dict)
    services: list[str] = field(default_factory=list)  # in the order of starting; none when down

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.ports['api']}"

    @classmethod
    def read(cls, home: Path) -> "State":
        try:
            return cls(**json.loads(state_file(home).read_text()))
        except FileNotFoundError:
            return cls()

    def write(self, home: Path) -> None:
        _replace(state_file(home), json.dumps(asdict(self), indent=1))


def state_file(home: Path) -> Path:
    return home / "stack.json"


def log_file(home: Path, service: str) -> Path:
    return home / "logs" / f"{service}.log"


@dataclass(frozen=True)
class Running:
    """A service's latest process."""

    pid: int
    restarts: int = 0

    @classmethod
    def read(cls, home: Path, service: str) -> "Running | None":
        try:
            return cls(**json.loads(pid_file(home, service).read_text()))
        except FileNotFoundError:
            return None

    def write(self, home: Path, service: str) -> None:
        _replace(pid_file(home, service), json.dumps(asdict(self)))


def pid_file(home: Path, service: str) -> Path:
    return home / "run" / f"{service}.json"


def _replace(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(text)
    draft.replace(path)


def connection() -> tuple[str, str]:
    """The address and key that the command line uses.

    Reads the environment itself, since loading the settings would slow every command.
    """
    url, api_key = os.environ.get("DISPOSITIVE_URL"), os.environ.get("DISPOSITIVE_API_KEY")
    if url:
        if not api_key:  # The local key must never be sent to another server.
            raise DispositiveError(
                Problem.invalid_settings, "DISPOSITIVE_URL is set, so set DISPOSITIVE_API_KEY too."
            )
        return url, api_key
    home = folders.home()
    state = State.read(home)
    if not state.services:
        raise DispositiveError(
            Problem.unavailable,
            f"No stack is running in {home}. Run `dispositive up`, or set DISPOSITIVE_URL and "
            "DISPOSITIVE_API_KEY.",
        )
    return state.url, api_key or state.api_key
