"""`maintlex label`."""

import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from maintlex.cli import analysis_options, options
from maintlex.cli.progress import note, row_progress, show_notes
from maintlex.core.errors import InputError


def register(app: typer.Typer) -> None:
    app.command()(label)


def _show_taxonomy(name: str | None) -> None:
    if name:
        from maintlex.labels.taxonomy import taxonomy_path

        sys.stdout.buffer.write(taxonomy_path(name).read_bytes())
        raise typer.Exit


def label(
    source: options.Input,
    output: options.Output = None,
    columns: options.Columns = None,
    taxonomy: analysis_options.Taxonomy = "general",
    glossaries: options.Glossaries = None,
    learn: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN", help="Learn from the codes in this column, and give every row one."
        ),
    ] = None,
    model: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Take the fault from a model that --learn saved. With --learn: where to save it "
            "(default: beside the output).",
        ),
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME_OR_DIR",
            help="For --learn: minilm (the default; a 90 MB download, once), tfidf (no download), "
            "or a sentence-transformers model.",
        ),
    ] = None,
    seed: analysis_options.Seed = 0,
    clean_model: analysis_options.CleanModel = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
    formula_guard: options.FormulaGuard = True,
    workers: options.Workers = None,
    _: Annotated[
        str | None,
        typer.Option(
            "--show-taxonomy",
            metavar="NAME",
            help="Print a built-in taxonomy, to copy and edit, and exit.",
            callback=_show_taxonomy,
            is_eager=True,
        ),
    ] = None,
) -> None:
    """Name the fault and the action in each work order.

    Adds the columns fault, action, label_status (clear, ambiguous or none) and label_words (the
    words that decided).

    \b
    Examples:
      maintlex label orders.xlsx -o labelled.xlsx
      maintlex label orders.csv --learn "Damage code" --model site-codes -o labelled.csv
      maintlex label new.csv --model site-codes -o labelled.csv
    """
    from maintlex.core.extras import require_extra
    from maintlex.core.outputs import atomic_folder, refuse_overwrite
    from maintlex.labels import label_table as labelling
    from maintlex.labels.labeller import Labeller
    from maintlex.tables import open_table, write_table

    output = None if output == Path("-") else output
    if learn and output and not model:
        model = output.with_name(f"{output.stem}-model")
    if learn or model:
        require_extra("report", "sklearn")
        from maintlex.labels.classifier import MANIFEST, Classifier
        from maintlex.labels.learning import learn_classifier
        from maintlex.similarity.encoders import DEFAULT_ENCODER, load_encoder
    elif encoder:
        raise InputError("Keywords need no encoder. Leave --encoder out, or add --learn COLUMN.")
    refuse_overwrite([output, model], [source, Path(taxonomy), *map(Path, glossaries or ())])
    load = partial(Labeller.load, taxonomy, glossary=glossaries or (), clean_model=clean_model)
    labeller = load()

    with open_table(source, encoding=encoding, sheet=sheet) as table, ExitStack() as stack:
        texts = table.text_columns(columns)
        coded = table.column(learn) if learn else None
        if coded in texts:
            raise InputError(f"{coded!r} holds the text. Give --learn a column of codes.")
        added = labelling.MODEL_COLUMNS if learn or model else labelling.KEYWORD_COLUMNS
        # A column to learn that is already called "fault" is filled where it stands.
        filled = ["fault"] if coded == "fault" else []
        names = [name if name in filled else table.new_column(name) for name in added]
        folder = stack.enter_context(atomic_folder(model, MANIFEST)) if coded and model else None
        headings = list(dict.fromkeys([*table.columns, *names]))
        writing = write_table(
            output, headings, source=table, replaced=filled, formula_guard=formula_guard
        )
        # A bad file name stops the run before the slow part; standard output waits for a result.
        writer = stack.enter_context(writing) if output else None
        classifier = None
        if coded:
            examples = labelling.coded_rows(table, texts, coded)
            embedder = load_encoder(encoder or DEFAULT_ENCODER)
            note(f"Learning from {len(examples[0]):,} coded rows. Blank, NA and n/a are not codes.")
            classifier, validation = learn_classifier(*examples, labeller, embedder, seed)
            note(str(validation))
            if folder:
                classifier.write(folder)
        elif model:
            classifier = Classifier.load(model, clean_model, encoder)
        if classifier:
            labelled = labelling.label_by_model(table, texts, labeller, classifier, coded)
        else:
            labelled = labelling.label_by_keywords(table, texts, load, workers)
        writer = writer or stack.enter_context(writing)
        with row_progress("Labelling", table) as advance:
            summary = labelling.write_labels(labelled, names, writer.write, advance)
    show_notes(labeller.normaliser.glossary, table)
    note(summary)
    if coded:
        note(f"Saved the model in {model}." if model else "To keep the model, add --model DIR.")
