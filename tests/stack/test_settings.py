import re
from pathlib import Path

import pytest

from dispositive.core.errors import DispositiveError
from dispositive.core.settings import Settings, load_settings


def test_the_manual_lists_every_setting_and_no_other():
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text()
    listed = re.findall(r"^\| `DISPOSITIVE_(\w+)`", manual, re.MULTILINE)
    assert sorted(name.lower() for name in listed) == sorted(Settings.model_fields)


def test_settings_reach_another_process_unchanged(monkeypatch):
    settings = Settings(home="~/law", redis_url="redis://:hush@127.0.0.1:1", lease_seconds=2.5)
    for name, value in settings.as_environment().items():
        monkeypatch.setenv(name, value)
    assert load_settings() == settings
    assert "hush" not in repr(settings)


@pytest.mark.parametrize(
    ("name", "value"),
    [("WORKERS", "many"), ("HEAP", "lots"), ("INDEX_PREFIX", "a*"), ("ADMIN_KEY", "guessable")],
)
def test_a_bad_setting_is_named_without_its_value(monkeypatch, name, value):
    monkeypatch.setenv(f"DISPOSITIVE_{name}", value)
    with pytest.raises(DispositiveError, match=f"invalid_settings: DISPOSITIVE_{name}") as raised:
        load_settings()
    assert value not in str(raised.value)
