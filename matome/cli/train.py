"""`matome train`: the card's roles, the parser and the paper's two SVMs, from one's own data."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from matome.cli.options import AsJson, Dictionary, dictionary_terms, expand_paths
from matome.cli.terminal import print_facts, print_json, progress_bars, say
from summarizer.errors import InputError

if TYPE_CHECKING:
    from summarizer.report.paper.labels import Example
    from summarizer.text.tokens import Tokenizer

app = typer.Typer(help="Train the card, the parser, the line filter or the compressor.", no_args_is_help=True)

Output = Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write the model.")]
_OUTPUT = Path("matome-models")
_HELD_OUT = re.compile("(?<![a-z])(dev|test)(?![a-z])")


@app.command()
def card(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE...]",
            help="JSON Lines of marked spans.",
            show_default="the store's labelled reports",
            callback=expand_paths,
        ),
    ] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the bundled model.")] = False,
    as_json: AsJson = False,
) -> None:
    """Teach the store what event, cause, action and prevention look like in your reports."""
    from indexer.store import existing, open_store
    from indexer.store.lessons import forget_lesson
    from summarizer.roles.examples import read_marked
    from worker.jobs.teaching import learn, teach_store

    store = existing(open_store())
    if reset:
        if files:
            raise InputError("--reset takes no file. Reset first, and then teach.")
        changed = forget_lesson(store)
        if as_json:
            print_json({"reset": changed})
        else:
            say("The bundled model is in force." + " `matome refresh` renews the reports." * changed)
        return
    examples = [example for path in files for example in read_marked(path)] if files else None
    with progress_bars() as stages:
        outcome = teach_store(store, examples, partial(learn, stages=stages), stages)
    if as_json:
        print_json(outcome.to_json())
        return
    facts = [("Learned from", f"{outcome.teaching.reports:,} reports")]
    for role, each in outcome.teaching.accuracy.items():
        scores = f"{each.before:.0%} before, {each.after:.0%} after, on {each.reports:,} kept aside"
        facts.append((role.capitalize(), f"{scores}: {'taught' if each.taught else 'left as it was'}"))
    print_facts(facts)
    if outcome.kept:
        say(f"The store has the new model. `matome refresh` renews its {outcome.pending:,} pending reports.")
    else:
        say("The store's model is unchanged.")


@app.command()
def parser(
    folder: Annotated[Path, typer.Argument(help="Treebank files, *.jsonl. Those named dev or test are held out.")],
    output: Output = _OUTPUT,
    as_json: AsJson = False,
) -> None:
    """Train the bunsetsu chunker and dependency parser, and measure them on the held-out files."""
    from summarizer.text.parser import Parser
    from summarizer.text.parser.training import EPOCHS, train_parser
    from summarizer.text.parser.treebank import measure, read_treebank

    files = sorted(folder.glob("*.jsonl"), reverse=True)
    training = [path for path in files if not _HELD_OUT.search(path.stem.lower())]
    if not training:
        raise InputError(f"{folder} has no treebank to train on: a .jsonl file with neither dev nor test in its name.")
    trees = [tree for path in training for tree in read_treebank(path)]
    held_out = {path.stem: read_treebank(path) for path in files if path not in training}
    with _writing(output), progress_bars() as begin:
        train_parser(trees, partial(begin("Training", EPOCHS), 1)).save(output)
    saved = Parser.load(output)
    scores = {name: measure(saved, each) for name, each in held_out.items()}
    if as_json:
        print_json({"output": str(output), "sentences": len(trees), "held_out": {n: asdict(scores[n]) for n in scores}})
    else:
        measured = [
            (n, f"bunsetsu F1 {s.bunsetsu_f1:.1f}, dependency F1 {s.dependency_f1:.1f}") for n, s in scores.items()
        ]
        print_facts([("Written to", str(output)), ("Sentences", f"{len(trees):,}"), *measured])


@app.command("filter")
def line_filter(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", callback=expand_paths, help="JSON Lines: labelled lines, or documents."),
    ],
    output: Output = _OUTPUT,
    dictionary: Dictionary = None,
    as_json: AsJson = False,
) -> None:
    """Train the SVM that tells sentences from list items and headings, with 8-fold cross-validation."""
    from summarizer.report.paper.labels import read_line_examples
    from summarizer.report.paper.models import LINE_FILTER_FILE
    from summarizer.report.paper.training import LINE_FILTER_COST

    tokenizer = _tokenizer(dictionary)
    examples = [document for path in files for document in read_line_examples(path, tokenizer)]
    _train_svm(examples, LINE_FILTER_COST, output / LINE_FILTER_FILE, as_json)


@app.command()
def compressor(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", callback=expand_paths, help="JSON Lines: reports and their references."),
    ],
    output: Output = _OUTPUT,
    dictionary: Dictionary = None,
    as_json: AsJson = False,
) -> None:
    """Train the SVM that tells which bunsetsu to keep, with 8-fold cross-validation."""
    from summarizer.evaluation.cases import read_cases
    from summarizer.report.paper.labels import compressor_examples
    from summarizer.report.paper.models import COMPRESSOR_FILE, bundled_models
    from summarizer.report.paper.training import COMPRESSOR_COST

    sets = [read_cases(path) for path in files]
    for path, each in zip(files, sets, strict=True):
        if each.task != "report":
            raise InputError(f"{path} holds topics. The compressor learns from rows of one document and no query.")
    cases = [case for each in sets for case in each.cases]
    tokenizer, models, examples = _tokenizer(dictionary), bundled_models(), []
    with progress_bars() as begin:
        advance = begin("Labelling", len(cases))
        for case in cases:
            examples.append(compressor_examples(case.documents[0], case.reference, case.max_chars, tokenizer, models))
            advance(1)
    _train_svm(examples, COMPRESSOR_COST, output / COMPRESSOR_FILE, as_json)


def _train_svm(examples: Sequence[Sequence["Example"]], cost: float, path: Path, as_json: bool) -> None:
    from summarizer.report.paper.training import FOLDS, train_svm

    model, result = train_svm(examples, cost)
    with _writing(path.parent):
        model.save(path)
    if as_json:
        print_json({"output": str(path), "folds": FOLDS, **asdict(result)})
    else:
        print_facts(
            [
                ("Written to", str(path)),
                ("Examples", f"{result.examples:,}, of which {result.kept:,} to keep"),
                (f"{FOLDS}-fold accuracy", f"{result.accuracy:.3f}"),
                (
                    "For those to keep",
                    f"precision {result.precision:.3f}, recall {result.recall:.3f}, F1 {result.f1:.3f}",
                ),
            ]
        )


def _tokenizer(dictionary: Path | None) -> "Tokenizer":
    from summarizer.text.tokens import tokenizer_for

    return tokenizer_for(dictionary_terms(dictionary))


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Name another folder with --output.") from error
