"""Optional parts of the installation."""

from collections.abc import Iterator
from contextlib import contextmanager

from dispositive.core.errors import DispositiveError, Problem


@contextmanager
def training_extra() -> Iterator[None]:
    """Around imports of the libraries that serving does without."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise DispositiveError(
            Problem.missing_extra,
            f"This needs {error.name}. In the checkout, run: .venv/bin/pip install -e '.[train]'",
        ) from error
