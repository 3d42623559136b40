"""`make bench`: our speed as a ratio to each peer's."""

import os
from pathlib import Path

import click


@click.command()
@click.argument("shared", type=click.Path(exists=True, path_type=Path), default="../shared")
@click.option("--cases", default=400, show_default=True)
def main(shared: Path, cases: int) -> None:
    """Run on a quiet machine. SHARED holds corpus/ and labels/."""
    # One thread a process for both sides, set before the libraries load.
    os.environ.update(OMP_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
    from benchmarks.speed import compare

    compare(shared, cases)


if __name__ == "__main__":
    main()
