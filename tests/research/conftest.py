from tests.api.service import service  # noqa: F401
