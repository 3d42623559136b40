"""`python -m dispositive.workers` runs a worker with the settings in the environment."""

import os
import sys

from dispositive.core.errors import DispositiveError
from dispositive.core.settings import load_settings
from dispositive.models.info import read_info

# There is a process a core, so NumPy, which reads this on import, must not also take every core.
os.environ.setdefault("OMP_NUM_THREADS", "1")

from dispositive.workers.worker import run_worker

try:
    settings = load_settings()
    read_info(settings.model)
    run_worker(settings)
except DispositiveError as error:
    sys.exit(f"error: {error}")
