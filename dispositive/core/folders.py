"""Where data and downloads go by default. The command line reads this without the settings."""

import os
from pathlib import Path


def _folder(for_root: str, variable: str, for_user: str) -> Path:
    # Root runs Elasticsearch as `nobody`, who cannot enter root's home.
    base = for_root if os.geteuid() == 0 else os.environ.get(variable) or for_user
    return Path(base) / "dispositive"


DEFAULT_HOME = _folder("/var/lib", "XDG_DATA_HOME", "~/.local/share")
DEFAULT_CACHE = _folder("/var/cache", "XDG_CACHE_HOME", "~/.cache")


def home() -> Path:
    return Path(os.environ.get("DISPOSITIVE_HOME") or DEFAULT_HOME).expanduser().resolve()
