"""Train a model on labelled cases, or reproduce one of the two papers."""

import hashlib
from pathlib import Path
from typing import Any

import click

from dispositive.cli.extras import training_extra
from dispositive.cli.terminal import console, table

EXISTING = click.Path(exists=True, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
COUNT = click.IntRange(min=1)
MINILM = "sentence-transformers/all-MiniLM-L6-v2"

out_option = click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Write here."
)
seed_option = click.option("--seed", type=click.IntRange(min=0), default=0)
corpus_option = click.option(
    "--corpus", type=EXISTING, help="JSON Lines of opinions, for labelled cases with no `text`."
)


@click.group(context_settings={"show_default": True})
def command() -> None:
    """Train a model. A run that is stopped goes on from where it was when it is run again."""


@command.command()
@click.argument("labels", nargs=-1, required=True, type=FILE)
@out_option
@corpus_option
@click.option("--disputes", type=FILE, help="Case-level labels that give the parties' kinds.")
@click.option("--name", default="custom", help="What the model calls itself.")
@click.option("--base", default=MINILM, help="A BERT-style sentence-transformers model.")
@click.option("--layers", type=COUNT, default=2, help="How many of its layers to keep.")
@click.option("--epochs", type=COUNT, default=2, help="Of the encoder.")
@click.option("--context-epochs", type=COUNT, default=10, help="Of the layer over the opinion.")
@click.option("--opposite-weight", type=click.FloatRange(min=0), help="Use the first paper's loss.")
@seed_option
def model(
    labels: tuple[Path, ...], out: Path, corpus: Path | None, disputes: Path | None, **recipe: Any
) -> None:
    """Train the sentence labels and search vectors on one or more labelled files.

    The search vectors also learn from the corpus's unlabelled opinions, except any whose `split`
    is not `train`.
    """
    from dispositive.models.training.labelled import read_labelled
    from dispositive.models.training.records import records

    rows = list(records(corpus)) if corpus else []
    cases = [case for path in labels for case in read_labelled(path, rows, disputes)]
    with training_extra():
        from dispositive.models.training.recipe import Recipe, train_model

    opinions = (r["text"] for r in rows if r.get("text") and r.get("split", "train") == "train")
    info = train_model(cases, opinions, Recipe(**recipe), out)
    console.print(f"Wrote {info.name} to {out}: {info.data}.", soft_wrap=True)
    console.print("To serve it, set DISPOSITIVE_MODEL, restart, and run `dispositive reindex`.")


@command.command()
@click.argument("data", type=EXISTING)
def outcomes(data: Path) -> None:
    """Rebuild the package's reader of parties and winners from a folder of corpus/ and labels/."""
    with training_extra():
        from dispositive.models.training.dispute import train_dispute

    console.print(table(("measure", "cross-validated"), train_dispute(data).items()))


@command.command("critical-sentences")
@click.argument("data", type=FILE)
@out_option
@click.option(
    "--weight",
    "weights",
    type=click.FloatRange(min=0),
    multiple=True,
    default=(0, 4),
    help="W of the opposite-class loss; 0 stands for cross-entropy. Repeat it for several runs.",
)
@click.option(
    "--split",
    "splits",
    type=click.Choice(["sentence", "case"]),
    multiple=True,
    default=("sentence", "case"),
    help="Hold out sentences, as the paper does, or whole cases.",
)
@click.option("--sampling", type=click.Choice(["over", "under"]), default="over")
@click.option("--encoder", default="google-bert/bert-base-cased")
@click.option("--epochs", type=COUNT, default=8)
@seed_option
def critical_sentences(
    data: Path, out: Path, weights: tuple[float, ...], splits: tuple[Any, ...], **run: Any
) -> None:
    """Reproduce Jayasinghe et al. on lines of `case`, `sentence` and `label`."""
    with training_extra():
        from dispositive.models.training.papers import critical_sentences as paper

    examples, rows = paper.read_examples(data), []
    out /= hashlib.sha256(data.read_bytes() + run["encoder"].encode()).hexdigest()[:12]
    for split in splits:
        for weight in weights:
            ours = paper.train(examples, paper.Run(split, weight or None, **run), out)
            same = split == "sentence" and run["sampling"] == "over"
            theirs = paper.PUBLISHED.get(weight) if same else None
            rows.append(
                (
                    split,
                    f"W={weight:g}" if weight else "cross-entropy",
                    f"{ours['accuracy']:.2f} / {ours['macro_f1']:.2f}",
                    "{:.2f} / {:.2f}".format(*theirs) if theirs else "",
                    f"{ours['largest_class']:.1f}",
                    f"{ours['confidence_sided']:.2f} / {ours['confidence_neutral']:.2f}",
                )
            )
    columns = "split", "loss", "accuracy / F1", "paper", "largest class", "sure: sided / neutral"
    console.print(table(columns, rows))


@command.command()
@click.argument("data", type=FILE)
@out_option
@corpus_option
@click.option("--test", type=FILE, help="Test on this file, and not on folds of DATA.")
@click.option("--folds", type=click.IntRange(1, 5), default=5)
@click.option("--transfer", is_flag=True, help="Train on federal courts and test on state courts.")
@click.option("--contrastive", is_flag=True, help="Add the supervised contrastive loss.")
@click.option("--prototypes", type=click.IntRange(min=0), default=0, help="Learn so many a label.")
@click.option("--full", is_flag=True, help="The full baseline, which reads BERT's tokens. Slow.")
@click.option("--encoder", help="The frozen encoder.  [default: MiniLM, or with --full BERT-base]")
@click.option("--epochs", type=COUNT, default=20)
@seed_option
def neighbours(
    data: Path,
    out: Path,
    corpus: Path | None,
    test: Path | None,
    folds: int,
    transfer: bool,
    encoder: str | None,
    **run: Any,
) -> None:
    """Reproduce Santosh et al. on a labelled file, or on lines of `sentences` and `labels`."""
    with training_extra():
        from dispositive.models.training.papers import neighbours as paper

    documents = paper.read_documents(data, corpus)
    tested = paper.read_documents(test, corpus) if test else []
    splits = paper.choose_splits(documents, tested, folds, transfer, run["seed"])
    out.mkdir(parents=True, exist_ok=True)
    encoder = encoder or (paper.FULL_ENCODER if run["full"] else MINILM)
    vectors = paper.embed(documents + tested, encoder, out, run["full"])
    results = paper.compare(documents + tested, vectors, splits, paper.Run(**run))
    rows = [(variant, f"{f1:.2f}", chosen) for variant, (f1, chosen) in results.items()]
    console.print(table(("variant", "macro-F1", "chosen on validation"), rows))
    console.print(f"The paper's baseline on the Paheli set is {paper.PUBLISHED_BASELINE}.")
