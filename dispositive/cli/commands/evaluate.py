"""Measure a model on labelled cases, from their raw text."""

from pathlib import Path
from typing import Any

import click

from dispositive.cli.extras import training_extra
from dispositive.cli.terminal import console, errors, json_option, print_json, table

EXISTING = click.Path(exists=True, path_type=Path)
_BY_COURT = {
    "sentences": ("cases", "four_class_accuracy", "side_macro_f1", "critical_f1", "role_macro_f1"),
    "cases": ("cases", "winner", "flipped", "case_type", "disposition"),
}


@click.command()
@click.argument("data", type=EXISTING)
@click.option("--corpus", type=EXISTING, help="Opinions, for labelled cases that have no `text`.")
@click.option(
    "--model", type=EXISTING, envvar="DISPOSITIVE_MODEL", help="A trained model's folder."
)
@click.option(
    "--plot", type=click.Path(path_type=Path), help="Draw confusion and calibration here."
)
@json_option
def command(
    data: Path, corpus: Path | None, model: Path | None, plot: Path | None, as_json: bool
) -> None:
    """Measure a model on DATA: a labelled file, or a folder of corpus/, labels/ and public/.

    Of a folder, the `dev` cases are measured, and the reading of cases and sentences as well.
    """
    from rich.progress import track

    from dispositive.models.analyzer import Analyzer
    from dispositive.models.training.dispute_measures import measure_dispute
    from dispositive.models.training.labelled import read_labelled
    from dispositive.models.training.measure_reading import measure_reading
    from dispositive.models.training.records import records
    from dispositive.models.training.sentence_measures import judge, measure_sentences

    analyzer, whole = Analyzer(model), data.is_dir()
    if whole:
        dev = [row for row in records(data / "corpus") if row["split"] == "dev"]
        labelled = read_labelled(data / "labels" / "dev.jsonl.xz", dev)
    else:
        labelled = read_labelled(data, records(corpus) if corpus else ())
    cases = track(labelled, "Analysing", console=errors, transient=True)
    measures = {"sentences": measure_sentences([judge(analyzer, case) for case in cases])}
    if whole:
        disputes = records(data / "labels" / "disputes_dev.jsonl.xz")
        with errors.status("Reading cases"):
            measures |= {
                "cases": measure_dispute(dev, disputes, analyzer.dispute),
                "reading": measure_reading(
                    labelled, dev, data / "public" / "sentences_us.jsonl.xz"
                ),
            }
    if plot:
        with training_extra():
            from dispositive.models.training import plots
        plots.plot(measures["sentences"], plot)
    if as_json:
        print_json({"model": analyzer.info.name, **measures})
    else:
        for section, figures in measures.items():
            _show(section, figures)


def _figure(value: float | None) -> str:
    return (
        f"{100 * value:.1f}%" if isinstance(value, float) else "" if value is None else str(value)
    )


def _show(section: str, figures: dict[str, Any]) -> None:
    rows = [(name, _figure(v)) for name, v in figures.items() if not isinstance(v, dict | list)]
    console.print(table((section, ""), rows), "")
    if len(courts := figures.get("by_court", {})) > 1:
        names = _BY_COURT[section]
        by_court = [(court, *(_figure(of[name]) for name in names)) for court, of in courts.items()]
        console.print(table(("court", *(name.replace("_", " ") for name in names)), by_court), "")
