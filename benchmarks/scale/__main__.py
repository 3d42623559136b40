"""Load the corpus in stages, then time every feature on it. Run it on a quiet Linux machine.

    python -m benchmarks.scale ../shared --home /var/tmp/scale

It starts a stack of its own. Given the same --home again, it prints what is done and goes on.
The steps are growth, estimate, features, clients, alerts and starting.
"""

import os
import signal
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from benchmarks.scale.alerts import alerts
from benchmarks.scale.bench import Bench, Finding, seconds_of
from benchmarks.scale.clients import hold
from benchmarks.scale.estimate import estimate
from benchmarks.scale.features import features
from benchmarks.scale.growth import stages
from benchmarks.scale.starting import starting
from dispositive.stack import control

_ANOTHER_STACK = ("URL", "API_KEY", "ELASTICSEARCH_URL", "REDIS_URL")


def _take(bench: Bench, name: str, step: Callable[[Bench], None]) -> bool:
    """A step that fails is not recorded, and does not stop the next."""
    bench.finding = Finding()
    try:
        step(bench)
    except Exception:
        traceback.print_exc()
        return False
    bench.keep(name)
    return True


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, path_type=Path, resolve_path=True))
@click.option("--home", type=click.Path(path_type=Path), help="Kept afterwards.  [default: none]")
@click.option("--cases", type=click.IntRange(20), help="Fewer than all, for a trial.")
@click.option("--hold", "seconds", default=300, show_default=True, help="Seconds, of the clients.")
@click.option("--only", multiple=True, help="Take this step, even if it is done, and no other.")
def main(
    shared: Path, home: Path | None, cases: int | None, seconds: int, only: tuple[str, ...]
) -> None:
    for name in _ANOTHER_STACK:
        os.environ.pop(f"DISPOSITIVE_{name}", None)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the stack is ended too
    failed = []
    with ExitStack() as cleanup:
        home = (home or Path(cleanup.enter_context(tempfile.TemporaryDirectory()))).resolve()
        bench = Bench(shared, home, cases)
        cleanup.callback(control.down, home)
        click.echo(f"{len(os.sched_getaffinity(0))} cores, {len(bench.cases):,} cases, in {home}")
        click.echo(f"up: {seconds_of(lambda: bench.run('up')):.1f} s")
        steps: dict[str, Callable[[Bench], None]] = {
            **stages(bench),
            "estimate": estimate,
            "features": features,
            "clients": partial(hold, seconds=seconds),
            "alerts": alerts,
            "starting": starting,
        }
        for name, step in steps.items():
            done = name in bench.findings
            loaded = done and name.startswith("growth")  # which cannot be done twice
            if (name.startswith(only) and not loaded) if only else not done:
                click.echo(f"\n{name} ({time.strftime('%H:%M:%S')})")
                failed += [] if _take(bench, name, step) else [name]
            elif done:
                click.echo("\n  ".join([f"\n{name} (earlier)", *bench.findings[name].lines]))
    if failed:
        raise click.ClickException(f"These steps failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
