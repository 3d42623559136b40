"""How Redis, the workers and the API are started."""

import shutil
import sys
from pathlib import Path

from dispositive.core.settings import Settings
from dispositive.stack.downloads import Programs
from dispositive.stack.processes import LOOPBACK, Service

# One process a core does better than several that each take all the cores.
_ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}


def redis_service(programs: Programs, home: Path, port: int, password: str) -> Service:
    """Redis keeps nothing on disk: the sweeper queues again whatever it loses."""
    config = home / "redis.conf"
    config.touch(mode=0o600)
    config.write_text(
        f"bind {LOOPBACK}\nport {port}\nrequirepass {password}\n"
        'save ""\nappendonly no\nmaxmemory-policy noeviction\nloglevel warning\n'
    )
    return Service("redis", [programs.redis(), config], home, {"LC_ALL": "C"})


def worker_service(settings: Settings) -> Service:
    command = [sys.executable, "-Pm", "dispositive.workers"]
    return Service("worker", command, settings.home, settings.as_environment() | _ONE_THREAD)


def api_service(settings: Settings) -> Service:
    command = [
        *(sys.executable, "-Pm", "gunicorn", "dispositive.search_api.app:create_app()"),
        f"--bind={LOOPBACK}:{settings.port}",
        f"--workers={settings.api_workers}",
        "--threads=8",
        "--timeout=120",
        "--graceful-timeout=10",
        "--no-control-socket",
    ]
    # Where the API's processes pool their metrics.
    metrics = settings.home / "run" / "metrics"
    shutil.rmtree(metrics, ignore_errors=True)
    metrics.mkdir()
    environment = settings.as_environment() | {"PROMETHEUS_MULTIPROC_DIR": str(metrics)}
    return Service("api", command, settings.home, environment | _ONE_THREAD)
