"""Every setting, read from environment variables that begin with DISPOSITIVE_."""

import json
import os
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.folders import DEFAULT_CACHE, DEFAULT_HOME

ENV_PREFIX = "DISPOSITIVE_"

FullPath = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Settings(BaseSettings):
    """docs/settings.md describes each."""

    model_config = SettingsConfigDict(env_prefix=ENV_PREFIX, env_ignore_empty=True, frozen=True)

    home: FullPath = DEFAULT_HOME
    cache: FullPath = DEFAULT_CACHE
    url: str | None = None
    api_key: SecretStr | None = None

    admin_key: SecretStr | None = Field(default=None, min_length=20)
    port: int | None = Field(default=None, ge=1, le=65535)
    api_workers: int = Field(default_factory=lambda: min(_cores(), 4), ge=1)
    webhook_allowed_hosts: str = ""

    elasticsearch_url: SecretStr | None = None
    elasticsearch_api_key: SecretStr | None = None
    elasticsearch_ca: FullPath | None = None
    redis_url: SecretStr | None = None
    index_prefix: str = Field(default="dispositive", pattern=r"^[a-z0-9][a-z0-9_-]{0,63}$")
    shards: int = Field(default=1, ge=1)
    replicas: int = Field(default=1, ge=0)
    heap: str = Field(default="2g", pattern=r"^[1-9][0-9]*[mMgG]$")
    backup_folder: FullPath | None = None
    backup_repository: str | None = None

    model: FullPath | None = None
    workers: int = Field(default_factory=_cores, ge=1)
    queue_limit: int = Field(default_factory=lambda: 16 * _cores(), ge=2)
    lease_seconds: float = Field(default=20, gt=0)
    analysis_seconds: float = Field(default=120, gt=0)
    attempts: int = Field(default=4, ge=2)

    caselaw_url: str = "https://static.case.law"
    courtlistener_url: str = "https://www.courtlistener.com"
    courtlistener_token: SecretStr | None = None
    courtlistener_per_minute: int = Field(default=5, ge=1)
    courtlistener_per_hour: int = Field(default=50, ge=1)
    courtlistener_per_day: int = Field(default=125, ge=1)

    def as_environment(self) -> dict[str, str]:
        """The variables that give another process these same settings."""
        return {
            ENV_PREFIX + name.upper(): _as_text(value) for name, value in self if value is not None
        }


def _as_text(value: object) -> str:
    if isinstance(value, SecretStr):
        return value.get_secret_value()
    return json.dumps(value) if isinstance(value, list | tuple) else str(value)


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = "; ".join(
            f"{ENV_PREFIX}{str(fault['loc'][0]).upper()}: {fault['msg']}"
            for fault in error.errors()
        )
        raise DispositiveError(Problem.invalid_settings, f"{faults}. Fix or unset it.") from None
