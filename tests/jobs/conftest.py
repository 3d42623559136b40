import secrets

import pytest


@pytest.fixture
def collection() -> str:
    return f"c{secrets.token_hex(4)}"
