"""How a worker tells `dispositive up`, or a container's health check, that it is ready."""

from pathlib import Path

# Under the home. It appears once a worker process has loaded the model.
READY_FILE = Path("run") / "worker-ready"
