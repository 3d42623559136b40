"""`python -m dispositive.workers` runs a worker with the settings in the environment."""

import sys

from dispositive.core.errors import DispositiveError
from dispositive.core.settings import load_settings
from dispositive.models.info import read_info
from dispositive.workers.worker import run_worker

try:
    settings = load_settings()
    read_info(settings.model)
    run_worker(settings)
except DispositiveError as error:
    sys.exit(f"error: {error}")
